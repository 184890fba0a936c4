"""All that an exploration knows: its start and its answers."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from fca.bits.masks import positions_of
from fca.contexts.names import Names, checked_names
from fca.contexts.vocabulary import Vocabulary
from fca.errors import InputError
from fca.implications.closure import Closure, Pair
from fca.implications.implication import arrow, listing


class Accepted(NamedTuple):
    premise: int
    conclusion: int


class Example(NamedTuple):
    """An object that has `attributes`, may have the `unknown` ones, and lacks the rest."""

    name: Hashable
    attributes: int
    unknown: int = 0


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

    @cached_property
    def completed(self) -> list[Example]:
        """The examples, with all that the implications settle of their unknown attributes."""
        return list(map(self.complete, self.examples))

    def complete(self, example: Example) -> Example:
        """An example has what follows from its attributes, and lacks what would contradict it."""
        name, own, unknown = example
        if not unknown:
            return example
        possible, own = own | unknown, self._closure(own)
        undecided = (1 << at for at in positions_of(possible & ~own))
        unknown = sum(one for one in undecided if not self._closure(own | one) & ~possible)
        return Example(name, own, unknown)

    def intent_of(self, attributes: int) -> int:
        """All that no example with some attributes is known to lack."""
        common = (1 << len(self.vocabulary)) - 1
        for _, own, unknown in self.completed:
            if own & attributes == attributes:
                common &= own | unknown
                if common == attributes:
                    break
        return common

    def checked(self) -> Record:
        """This record, if its examples have distinct names and respect its implications."""
        checked_names([example.name for example in self.examples], len(self.examples), "object")
        for example in self.examples:
            self._check_consistent(example)
        return self

    def check_partial(self) -> None:
        """Raise if no way is left to settle the unknown attributes of some example."""
        for example in self.examples:
            if example.unknown:
                self._check_consistent(example)

    def counter_example(
        self, question: Pair, name: Hashable, has: Names, lacks: Names | None
    ) -> Example:
        """An expert's answer as an example. Raise unless it is new, and refutes the question."""
        vocabulary, (premise, conclusion) = self.vocabulary, question
        name, own = self._new_name(name), vocabulary.widened(vocabulary.mask(has))
        absent = ~own if lacks is None else vocabulary.mask(lacks)
        if both := own & absent:
            raise InputError(f"{name!r} cannot both have and lack {self._listing(both)}")
        example = Example(name, own, (1 << len(vocabulary)) - 1 & ~(own | absent))
        self._check_consistent(example)
        _, own, unknown = self.complete(example)
        faults = (
            ("it lacks", premise & ~(own | unknown)),
            ("it is not known to have", premise & unknown),
            ("it has", 0 if conclusion & ~own else conclusion),
            ("it is not known to lack", 0 if conclusion & ~(own | unknown) else conclusion & ~own),
        )
        for fault, attributes in faults:
            if attributes:
                asked, names = arrow(*map(vocabulary.names_of, question)), self._listing(attributes)
                raise InputError(f"{name!r} is no counter-example to {asked}: {fault} {names}")
        return example

    def _new_name(self, name: Hashable) -> Hashable:
        taken = {example.name for example in self.examples}
        if not isinstance(name, Hashable):
            raise InputError(f"the object name {name!r} is not hashable")
        if name is None:
            return next(text for n in count(1) if (text := f"example {n}") not in taken)
        if name in taken:
            raise InputError(f"there is an example {name!r} already: choose another name")
        return name

    def _listing(self, attributes: int) -> str:
        return listing(self.vocabulary.names_of(attributes))

    @cached_property
    def _closure(self) -> Closure:
        return Closure(self.vocabulary, [*self.background, *self.accepted])

    def _check_consistent(self, example: Example) -> None:
        names_of, lacks = self.vocabulary.names_of, ~(example.attributes | example.unknown)
        own = self._closure(example.attributes) if example.unknown else example.attributes
        for kind, pairs in (("background", self.background), ("accepted", self.accepted)):
            for premise, conclusion in pairs:
                if not premise & ~own and (missing := self.vocabulary.widened(conclusion) & lacks):
                    raise InputError(
                        f"{example.name!r} contradicts the {kind} implication "
                        f"{arrow(names_of(premise), names_of(conclusion))}: it lacks "
                        f"{self._listing(missing & conclusion or missing)}"
                    )
