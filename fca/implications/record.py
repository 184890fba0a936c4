"""All that an exploration knows: its start and its answers."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from fca.contexts.names import checked_names
from fca.contexts.vocabulary import Vocabulary
from fca.errors import InputError
from fca.implications.closure import Pair
from fca.implications.implication import arrow, listing


class Accepted(NamedTuple):
    premise: int
    conclusion: int


class Example(NamedTuple):
    name: Hashable
    attributes: int


@dataclass(frozen=True)
class Record:
    """Sets of attributes are masks. No example contradicts an implication."""

    vocabulary: Vocabulary
    background: tuple[Pair, ...]
    start: tuple[Example, ...]
    answers: tuple[Accepted | Example, ...] = ()

    def with_answers(self, answers: tuple[Accepted | Example, ...]) -> Record:
        return replace(self, answers=answers)

    @cached_property
    def accepted(self) -> list[Accepted]:
        return [answer for answer in self.answers if isinstance(answer, Accepted)]

    @cached_property
    def examples(self) -> list[Example]:
        return [*self.start, *(answer for answer in self.answers if isinstance(answer, Example))]

    @property
    def known(self) -> list[Pair]:
        """Every implication that is settled."""
        return [*self.vocabulary.structure(), *self.background, *self.accepted]

    @cached_property
    def constant(self) -> int:
        """What everything is accepted to have."""
        given = [conclusion for premise, conclusion in self.accepted[:1] if not premise]
        return self.vocabulary.widened(sum(given))

    def intent_of(self, attributes: int) -> int:
        """What the examples that have some attributes have in common."""
        common = (1 << len(self.vocabulary)) - 1
        for _, own in self.examples:
            if own & attributes == attributes:
                common &= own
                if common == attributes:
                    break
        return common

    def checked(self) -> Record:
        """This record, if its examples have distinct names and respect its implications."""
        checked_names([example.name for example in self.examples], len(self.examples), "object")
        for example in self.examples:
            self._check_consistent(example)
        return self

    def check_new(self, example: Example) -> None:
        """Raise if an example cannot be added."""
        self._check_consistent(example)
        if not isinstance(example.name, Hashable):
            raise InputError(f"the object name {example.name!r} is not hashable")
        if any(example.name == name for name, _ in self.examples):
            raise InputError(f"there is an example {example.name!r} already: choose another name")

    def _check_consistent(self, example: Example) -> None:
        names_of = self.vocabulary.names_of
        for kind, pairs in (("background", self.background), ("accepted", self.accepted)):
            for premise, conclusion in pairs:
                if not premise & ~example.attributes and conclusion & ~example.attributes:
                    raise InputError(
                        f"{example.name!r} contradicts the {kind} implication "
                        f"{arrow(names_of(premise), names_of(conclusion))}: it lacks "
                        f"{listing(names_of(conclusion & ~example.attributes))}"
                    )
