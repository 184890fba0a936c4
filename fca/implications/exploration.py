"""Attribute exploration.

Reference: Ganter and Obiedkov, "Conceptual Exploration", 2016.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any

from fca.contexts.atoms import BinaryTable
from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.contexts.names import checked_names
from fca.contexts.vocabulary import Vocabulary
from fca.errors import InputError
from fca.implications import saving
from fca.implications.basis import implication_limits
from fca.implications.checking import Checker
from fca.implications.implication import Implication, ImplicationLike, as_names
from fca.implications.implication_set import ImplicationSet, masks_of, pairs_of
from fca.implications.record import Accepted, Example, Record
from fca.implications.walk import Walk
from fca.runtime.progress import Progress

__all__ = ["Exploration", "explore"]

Expert = Callable[[Implication], Any] | BaseContext


class Exploration:
    """Asks the fewest questions that settle all implications of a domain.

    Args:
        start: a context of the examples so far, or just the attribute names.
        background: implications that are known, and so are not asked about.
        path: a JSON file that is written after every answer. If it holds an exploration with the
            same start, that is resumed. Once another `Exploration` has changed the file, this one
            refuses to write it.

    >>> exploration = Exploration(["even", "prime"])
    >>> print(exploration.question)
    {} -> even, prime
    >>> exploration.reject("9", [])
    >>> print(exploration.question)
    prime -> even
    """

    def __init__(
        self,
        start: BaseContext | Iterable[Hashable],
        *,
        background: Iterable[ImplicationLike] | None = None,
        path: str | os.PathLike[str] | None = None,
    ) -> None:
        if isinstance(start, BaseContext):
            table = BinaryTable.of(start)
            vocabulary = table.vocabulary
            examples = tuple(map(Example, start.objects, map(table.row, range(len(start)))))
        else:
            names = as_names(start)
            vocabulary, examples = Vocabulary(checked_names(names, len(names), "attribute")), ()
        record = Record(vocabulary, tuple(pairs_of(vocabulary, background)), examples).checked()
        if path is not None and Path(path).exists():
            fresh, record = record, saving.read_record(path)
            if record.with_answers(()) != fresh:
                raise InputError(
                    f"{os.fspath(path)} holds an exploration with other attributes, examples or "
                    "background: resume that one by its own file, or save this one elsewhere"
                )
        self._hold(record, path)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Exploration:
        """Resume a saved exploration. Further answers are saved to the same file."""
        exploration = cls.__new__(cls)
        exploration._hold(saving.read_record(path), path)
        return exploration

    def _hold(self, record: Record, path: str | os.PathLike[str] | None) -> None:
        self._record = record
        self._path = None if path is None else Path(path).absolute()
        self._walk: Walk | None = None

    @property
    def attributes(self) -> tuple[Any, ...]:
        """The names of the attributes."""
        return self._record.vocabulary.names

    @property
    def question(self) -> Implication | None:
        """The implication to accept or reject next, or `None` when all is settled."""
        sides, names_of = self._open_sides(), self._record.vocabulary.names_of
        return None if sides is None else Implication(names_of(sides[0]), names_of(sides[1]))

    @property
    def n_answers(self) -> int:
        """The number of answers so far."""
        return len(self._record.answers)

    @property
    def implications(self) -> ImplicationSet:
        """The accepted implications. At the end they are the canonical basis of `context`."""
        record = self._record
        rows = [(item.premise, item.conclusion, None) for item in record.accepted]
        return ImplicationSet._of(record.vocabulary, rows, record.background)

    @property
    def context(self) -> Context:
        """All examples, of the start and of the answers, with what they are known to have."""
        return self._table(example.attributes for example in self._record.completed)

    @property
    def unknown(self) -> Context:
        """The examples of `context`, with a cross for each attribute that is still unknown."""
        return self._table(example.unknown for example in self._record.completed)

    def accept(self) -> None:
        """Answer that the question holds.

        Raises:
            InputError: if a partial counter-example would then have an attribute that it lacks.
        """
        self._answer(Accepted(*self._asked()))

    def reject(
        self,
        name: Hashable,
        attributes: Iterable[Hashable],
        lacks: Iterable[Hashable] | None = None,
    ) -> None:
        """Answer with a counter-example: a new name, or `None` for any, and its attributes.

        It lacks all the others. Given `lacks`, it lacks only those, and the rest are unknown.

        Raises:
            InputError: if it is no counter-example to the question, or contradicts an accepted or
                background implication. The message says which, and nothing is changed.
        """
        sides, lacks = self._asked(), None if lacks is None else as_names(lacks)
        self._answer(self._record.counter_example(sides, name, as_names(attributes), lacks))

    def undo(self) -> None:
        """Take back the last answer."""
        if not self._record.answers:
            raise InputError("there is no answer to undo")
        self._change(self._record.with_answers(self._record.answers[:-1]))
        self._walk = None

    def run(self, expert: Expert, *, max_implications: int | None = None) -> None:
        """Put every remaining question to an expert: see `explore`."""
        limits = implication_limits(max_implications, None)
        ask = self._oracle(expert) if isinstance(expert, BaseContext) else expert
        while (question := self.question) is not None:
            match ask(question):
                case None | True:
                    limits.check_rules(len(self._record.accepted) + 1, len(self.attributes))
                    self.accept()
                case (name, attributes):
                    self.reject(name, attributes)
                case (name, attributes, lacks):
                    self.reject(name, attributes, lacks)
                case answer:
                    raise InputError(
                        f"the expert answered {answer!r} to {question}: it must return True or "
                        "None to accept, or a counter-example as (name, attributes) or "
                        "(name, attributes, lacks)"
                    )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the start and all answers as JSON, for `load`."""
        self._write(self._record, Path(path))

    def __repr__(self) -> str:
        accepted, examples = len(self._record.accepted), len(self._record.examples)
        return f"<Exploration: {accepted} implications, {examples} examples>"

    def _open_sides(self) -> tuple[int, int] | None:
        """Walk on to the first set that is not an intent of the examples."""
        record = self._record
        walk, self._walk = self._walk, None  # an interrupted walk is not to be used again
        walk = walk or Walk(len(record.vocabulary), record.known)
        with Progress("Finding the next question") as progress:
            while (premise := walk.current) is not None:
                if (closure := record.intent_of(premise)) != premise:
                    self._walk = walk
                    return record.vocabulary.shortened(premise, closure, record.constant)
                walk.advance(premise)
                progress.update(None)
        self._walk = walk
        return None

    def _asked(self) -> tuple[int, int]:
        if (sides := self._open_sides()) is None:
            raise InputError("the exploration is complete: there is no question to answer")
        return sides

    def _answer(self, answer: Accepted | Example) -> None:
        walk, self._walk = self._walk, None
        record = self._record.with_answers((*self._record.answers, answer))
        record.check_partial()
        self._change(record)
        if isinstance(answer, Accepted) and walk and walk.current is not None:
            walk.advance(self._record.vocabulary.widened(walk.current | answer.conclusion))
        self._walk = walk

    def _change(self, record: Record) -> None:
        if self._path is not None:
            self._write(record, self._path)
        self._record = record

    def _write(self, record: Record, path: Path) -> None:
        if self._path is not None and path.resolve() == self._path.resolve():
            saving.require_unchanged(self._record, path)
        saving.write_text(path, saving.record_to_json(record))

    def _table(self, rows: Iterable[int]) -> Context:
        names = (example.name for example in self._record.examples)
        sets = zip(names, map(self._record.vocabulary.names_of, rows), strict=True)
        return Context.from_sets(dict(sets), self.attributes)

    def _oracle(self, context: BaseContext) -> Callable[[Implication], Any]:
        """An expert who knows the objects of a context, and no others."""
        vocabulary = self._record.vocabulary
        checker = Checker(context, vocabulary)

        def answer(question: Implication) -> Any:
            if (row := checker.first_failing(*masks_of(vocabulary, question))) is None:
                return None
            taken = any(context.objects[row] == other.name for other in self._record.examples)
            own = [name for at, name in enumerate(self.attributes) if checker.column(at) >> row & 1]
            return (None if taken else context.objects[row]), own

        return answer


def explore(
    start: BaseContext | Iterable[Hashable],
    expert: Expert,
    *,
    background: Iterable[ImplicationLike] | None = None,
    path: str | os.PathLike[str] | None = None,
    max_implications: int | None = None,
) -> Exploration:
    """Run an `Exploration` to its end.

    The expert is given each question as an `Implication`. It returns `True` or `None` to accept,
    or a counter-example as `(name, attributes)`, or a partial one as `(name, attributes, lacks)`.
    A context can be the expert, too.

    >>> from fca import Context
    >>> print(explore(["a", "b", "c"], Context.from_sets(["ab", "ac"])).implications)
    {} -> a
    """
    exploration = Exploration(start, background=background, path=path)
    exploration.run(expert, max_implications=max_implications)
    return exploration
