"""The single conditions that an overview combines, with their objects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from fca.bits.masks import mask_of_flags
from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.engine.best.column_atoms import MAX_LABELS, ColumnAtoms, column_atoms
from patterns import Column, Described, Interval

MAX_UNORDERED = 600
"""Of the attributes, labels and other atoms without an order, only the most frequent take part."""

_LEAST_SHARE = 0.002
_ROWS_PER_TWIN_VALUE = 10


class Condition(NamedTuple):
    """An atom, or a range between two atoms. Those of one `cell` speak of the same value."""

    mask: int
    column: int
    cell: int
    patterns: tuple[Any, ...]
    is_ordered: bool = False
    bounds: tuple[int, int] | None = None
    """For a range, the places of its two atoms among the conditions."""


class Conditions(list[Condition]):
    """The conditions of a context, column by column. A set of them is a tuple of their places.

    `exact` is the context before its numbers were rounded.
    """

    def __init__(self, context: BaseContext, exact: BaseContext) -> None:
        self.context = context
        self.everything = (1 << len(context)) - 1
        self._least = max(1, int(_LEAST_SHARE * len(context)))
        if isinstance(context, Context):
            table = context.incidence
            supports = np.bincount(table.indices, minlength=table.n_columns)
            for place in self._most_frequent(supports * (supports < len(context))):
                name = context.attributes[place]
                self.append(Condition(table.column_mask(place), 0, place, (name,)))
            return
        self._described = Described.of(context.structure, context.descriptions)
        columns = [column_atoms(c, self._least, True, MAX_LABELS) for c in self._described.columns]
        supports = np.concatenate([np.empty(0, int), *map(_plain_supports, columns)])
        wanted = iter(np.isin(np.arange(len(supports)), self._most_frequent(supports)).tolist())
        twins = _first_twins(Described.of(exact.structure, exact.descriptions).columns)
        for place, column in enumerate(columns):
            is_one_cell = len(column.chains) == 2 or twins.count(twins[place]) > 1
            self._add_column(place, column, wanted, ~twins[place] if is_one_cell else None)

    def extent(self, places: Iterable[int]) -> int:
        """The objects that meet some conditions."""
        return reduce(int.__and__, (self[place].mask for place in places), self.everything)

    def texts(self, places: Iterable[int]) -> list[str]:
        """Some conditions as they are printed, in the order of the columns."""
        return [text for place in sorted(places) for text in self._texts(self[place])]

    def _texts(self, condition: Condition) -> list[str]:
        if isinstance(self.context, Context):
            return self.context.conditions(condition.patterns)
        return [
            text
            for part in condition.patterns
            for text in self.context.conditions(self._described.lift(condition.column, part))
        ]

    def _add_column(
        self, place: int, column: ColumnAtoms, wanted: Iterator[bool], cell: int | None
    ) -> None:
        """With no `cell` for the whole column, each chain and each other atom has its own."""
        start, chains, atoms = len(self), [], iter(range(len(column.patterns)))

        def add(atom: int, own_cell: int) -> int:
            flags = column.flags(atom)
            patterns = _single_value(column, flags) or (column.patterns[atom],)
            mask, is_bound = mask_of_flags(flags[column.codes]), bool(column.chains)
            self.append(Condition(mask, place, cell or own_cell, patterns, is_bound))
            return len(self) - 1

        for chain in column.chains:
            first = len(self)
            chains.append([add(next(atoms), first) for _ in chain.patterns])
        for a, b in self._ranges(*chains) if len(chains) == 2 else ():
            low, high = self[a], self[b]
            flags = column.flags(a - start) & column.flags(b - start)
            patterns = _single_value(column, flags) or low.patterns + high.patterns
            self.append(low._replace(mask=low.mask & high.mask, patterns=patterns, bounds=(a, b)))
        for atom in atoms:
            if next(wanted):
                add(atom, len(self))

    def _ranges(self, lows: list[int], highs: list[int]) -> Iterator[tuple[int, int]]:
        """The pairs of bounds that both matter, and of which each known value meets one."""
        known = self[lows[0]].mask | self[highs[0]].mask
        for a, b in product(lows, highs):
            low, high = self[a].mask, self[b].mask
            if low | high == known and known not in (low, high) and low & high:
                yield a, b

    def _most_frequent(self, supports: Any) -> list[int]:
        """The places of the largest supports. Rare ones count only if there are no others."""
        places = np.argsort(-supports, kind="stable")[:MAX_UNORDERED]
        frequent = places[supports[places] >= self._least]
        return np.sort(frequent if len(frequent) else places[supports[places] > 0]).tolist()


def _first_twins(columns: Sequence[Column]) -> list[int]:
    """For each column, the first that says the same in other words, as a code does of a name."""
    firsts: dict[object, int] = {}
    twins = []
    for place, column in enumerate(columns):
        key: object = place
        if 2 < len(column.distinct) <= len(column.codes) / _ROWS_PER_TWIN_VALUE:
            first_rows = np.zeros(len(column.distinct), np.int32)
            first_rows[column.codes[::-1]] = np.arange(len(column.codes))[::-1]
            key = first_rows[column.codes].tobytes()
        twins.append(firsts.setdefault(key, place))
    return twins


def _single_value(column: ColumnAtoms, flags: Any) -> tuple[Any, ...]:
    """The one number that some bounds allow, so that they read `x = 3`, if there is but one."""
    if not column.chains or np.count_nonzero(flags) != 1:
        return ()
    value = column.column.distinct[flags.argmax()]
    return (value,) if isinstance(value, Interval) and value.low == value.high else ()


def _plain_supports(column: ColumnAtoms) -> Any:
    counts = np.bincount(column.codes)
    return np.array([counts[atom.rows].sum() for atom in column.plain], int)
