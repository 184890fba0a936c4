"""A set of implications as a value."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from fca.contexts.base import BaseContext
from fca.contexts.names import Names, checked_names
from fca.contexts.vocabulary import Vocabulary
from fca.formats.source import Source
from fca.implications import saving
from fca.implications.checking import Checker
from fca.implications.closure import Closure, Pair
from fca.implications.implication import Implication, ImplicationLike, as_implication, as_names
from fca.runtime.progress import Progress

if TYPE_CHECKING:
    import pandas

__all__ = ["CounterExample", "ImplicationSet"]

Row = tuple[int, int, Any]
"""A premise and a conclusion, as masks, and the support or `None`."""

SHOWN = 20


class CounterExample(NamedTuple):
    """An object that has the premise of an implication, and not all of its conclusion."""

    object: Any
    implication: Implication


class ImplicationSet(Sequence[Implication]):
    """A read-only sequence of implications, which reasons with them.

    Args:
        implications: each an `Implication`, a (premise, conclusion) pair or a text.
        attributes: all names, in the order for results. By default, those that occur.
        background: further implications, which are used in reasoning but are not members.

    >>> rules = ImplicationSet(["owl -> bird", "bird -> animal"])
    >>> rules.closure(["owl"]), rules.entails("owl -> animal")
    (('owl', 'bird', 'animal'), True)
    """

    def __init__(
        self,
        implications: Iterable[ImplicationLike] = (),
        attributes: Iterable[Hashable] | None = None,
        *,
        background: Iterable[ImplicationLike] | None = None,
    ) -> None:
        members, known = _listed(implications), _listed(background)
        if attributes is None:
            attributes = dict.fromkeys(n for item in members + known for side in item for n in side)
        names = tuple(attributes)
        self._vocabulary = vocabulary = Vocabulary(checked_names(names, len(names), "attribute"))
        self._rows: list[Row] = [(*masks_of(vocabulary, item), item.support) for item in members]
        self._background = pairs_of(vocabulary, known)

    @classmethod
    def _of(
        cls, vocabulary: Vocabulary, rows: list[Row], background: Iterable[Pair] = ()
    ) -> ImplicationSet:
        made = cls.__new__(cls)
        made._vocabulary, made._rows, made._background = vocabulary, rows, list(background)
        return made

    @property
    def attributes(self) -> Names:
        """The names of all attributes or, for a pattern context, the texts of all conditions."""
        return self._vocabulary.names

    @property
    def background(self) -> ImplicationSet:
        """The implications that these are relative to."""
        return self._of(self._vocabulary, [(*pair, None) for pair in self._background])

    def closure(self, attributes: Iterable[Hashable]) -> Names:
        """Some attributes with all that follow, also by the background or the pattern structure."""
        return self._vocabulary.names_of(self._closure(self._vocabulary.mask(as_names(attributes))))

    def entails(self, implication: ImplicationLike | ImplicationSet) -> bool:
        """Whether an implication, or each of a set, follows from these."""
        items = implication if isinstance(implication, ImplicationSet) else [implication]
        return all(
            not conclusion & ~self._closure(premise)
            for premise, conclusion in pairs_of(self._vocabulary, items)
        )

    def minimal_cover(self) -> ImplicationSet:
        """The fewest implications that say the same: the canonical basis of these.

        Reference: Day, "The Lattice Theory of Functional Dependencies and Normal Decompositions",
        1992.
        """
        vocabulary, constant, full, kept = self._vocabulary, self._closure(0), [], []
        with Progress("Reducing implications") as progress:
            for premise, _, _ in self._rows:
                full.append((premise, self._closure(premise)))
                progress.update(len(full) / len(self) / 2)
            others = Closure(vocabulary, full + self._background)
            for place, (premise, closure) in enumerate(full):
                others.active ^= 1 << place
                if (saturated := others(premise)) != closure:
                    others.active ^= 1 << place
                    pair = vocabulary.shortened(saturated, closure, constant)
                    kept.append((*pair, self._rows[place][2]))
                progress.update((1 + place / len(self)) / 2)
        return self._of(vocabulary, in_order(kept), self._background)

    def counter_example(self, context: BaseContext) -> CounterExample | None:
        """The first implication that fails in a context with its first such object, or `None`."""
        checker = Checker(context, self._vocabulary)
        for row in self._rows:
            if (place := checker.first_failing(*row[:2])) is not None:
                return CounterExample(context.objects[place], self._item(row))
        return None

    def to_frame(self) -> pandas.DataFrame:
        """One row for each implication, with its `premise`, `conclusion` and `support`."""
        import pandas

        rows = [(*item, item.support) for item in self]
        return pandas.DataFrame(rows, columns=["premise", "conclusion", "support"])

    def to_text(self) -> str:
        """One line for each implication, as in `a, b -> c  [5]`, where 5 is the support."""
        return "".join(line + "\n" for line in self._lines())

    def to_json(self) -> str:
        """The implications, attributes and background as JSON."""
        return saving.implications_to_json(self._vocabulary, self._rows, self._background)

    @classmethod
    def from_json(cls, text: str) -> ImplicationSet:
        """The inverse of `to_json`."""
        return cls._of(*saving.implications_from_json(saving.text_source(text)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `to_json` to a path that ends in `.json`, and `to_text` to any other."""
        saving.write_text(path, self.to_json() if saving.is_json(path) else self.to_text())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> ImplicationSet:
        """Read a file of `save`, or lines typed as `a, b -> c`. A line from `#` is a comment."""
        if saving.is_json(path):
            return cls._of(*saving.implications_from_json(Source(path, {})))
        return cls(saving.parse_lines(Source(path, {})))

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Implication: ...

    @overload
    def __getitem__(self, index: slice) -> ImplicationSet: ...

    def __getitem__(self, index: int | slice) -> Implication | ImplicationSet:
        if isinstance(index, slice):
            return self._of(self._vocabulary, self._rows[index], self._background)
        return self._item(self._rows[index])

    def __iter__(self) -> Iterator[Implication]:
        return map(self._item, self._rows)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ImplicationSet):
            return NotImplemented
        return set(self) == set(other) and set(self.background) == set(other.background)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __str__(self) -> str:
        return "\n".join(self._lines()) or "# no implications"

    def __repr__(self) -> str:
        return preview(f"<ImplicationSet: {len(self):,} implications>", self._lines())

    @cached_property
    def _closure(self) -> Closure:
        return Closure(self._vocabulary, [row[:2] for row in self._rows] + self._background)

    def _item(self, row: Row) -> Implication:
        names_of = self._vocabulary.names_of
        return Implication(names_of(row[0]), names_of(row[1]), row[2])

    def _lines(self) -> Iterator[str]:
        return (str(item) if item.support is None else f"{item}  [{item.support}]" for item in self)


def masks_of(vocabulary: Vocabulary, implication: Implication) -> Pair:
    return vocabulary.mask(implication.premise), vocabulary.mask(implication.conclusion)


def pairs_of(vocabulary: Vocabulary, implications: Iterable[ImplicationLike] | None) -> list[Pair]:
    return [masks_of(vocabulary, item) for item in _listed(implications)]


def in_order(rows: list[Row]) -> list[Row]:
    """By falling support, then by the size of the premise, then by its last attributes."""
    return sorted(rows, key=lambda row: (-(row[2] or 0), row[0].bit_count(), row[0]))


def preview(title: str, lines: Iterable[str]) -> str:
    """A title over the first of some lines."""
    shown = list(islice(lines, SHOWN + 1))
    return "\n".join([title, *shown[:SHOWN], *["..."] * (len(shown) > SHOWN)])


def _listed(implications: Iterable[ImplicationLike] | None) -> list[Implication]:
    if isinstance(implications, str):
        return saving.parse_lines(saving.text_source(implications))
    return [as_implication(item) for item in implications or ()]
