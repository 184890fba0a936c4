"""Greedy descents for boosting: one compiled gain, and any set of labels as a condition."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, reduce
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.contexts.base import BaseContext
from fca.engine.best.atoms import MIXER, AtomTable
from fca.engine.best.descent import Allowed, Descent, positions_of
from fca.errors import InputError
from patterns import Column

__all__ = ["LeastSquaresTable"]

Flags = NDArray[np.bool_]

FEWEST_LABELS = 3  # with two, every set is a plain atom
LEAST_LABEL_WEIGHT = 3  # or sets would list the rows of an identifier
MAX_KEPT = 1 << 23  # bytes of atoms' extents
RARE, FIRST_LABEL = 1, 2  # as in the kernel, which is not imported before it is needed


class _LabelColumn(NamedTuple):
    place: int
    column: Column
    labels: list[int]  # positions in `column.distinct`, in an order that the rows' does not change
    codes: NDArray[np.uint32]  # of each object: 0, `RARE`, or `FIRST_LABEL` + its place in `labels`
    has_rare: bool


class LeastSquaresTable(AtomTable):
    """A compact `AtomTable` that descends under a least-squares gain, and finds sets of labels.

    Where a column's structure has `any_of`, as `LabelSets` has, a descent may take any set of its
    labels in one step. Each such set becomes an atom, numbered from `len(table)` upwards, which
    `pattern`, `column`, `having` and `shorten` take.

    Args:
        context: the objects.
        min_support: leave out the plain atoms of fewer objects.
        counts: how many objects each stands for. No set names a label of fewer than 3.

    >>> from fca import PatternContext
    >>> from patterns import LabelSets
    >>> table = LeastSquaresTable(PatternContext(list("abcde"), LabelSets()), counts=[9] * 5)
    >>> found = table.descend([[3, 1], [-1, 1], [3, 1], [-1, 1], [-1, 1]], ridge=1)
    >>> [table.context.conditions(table.pattern(atom)) for atom in found.atoms], found.score
    ([['x in {a, c}']], 12.0)
    """

    def __init__(self, context: BaseContext, min_support: float = 1, counts: Any = None) -> None:
        super().__init__(context, min_support, compact=True)
        found = (_label_column(*placed, counts) for placed in enumerate(self._described.columns))
        self._label_columns = {c.place: c for c in found if c and self._columns[c.place].patterns}
        self._sets: list[tuple[_LabelColumn, Flags]] = []
        self._numbers: dict[tuple[int, bytes], int] = {}
        self._widths: dict[int, int] = {}
        self._kept: dict[int, Flags] = {}

    def descend(
        self,
        weights: Any,
        *,
        ridge: float,
        rows: Any = None,
        side: int = 0,
        min_support: int = 1,
        max_conditions: int | None = None,
        min_gain: float = 0,
        condition_cost: float = 0,
        noise: float = 0,
        allowed: Allowed | None = None,
    ) -> Descent:
        """`fca.descend` under the gain (Σg)² / (Σh + `ridge`), summed over some outputs.

        Labels are ordered by Σg / (Σh + `ridge`), and the sets at each end of that order are tried.

        Args:
            weights: for each object, its g for each output and then its h for each.
            ridge: a number above 0.
            rows: the positions of the objects that count; by default, all.
            side: 1 or -1 to count only the Σg of that sign.
            min_support: the least number of those objects.
            max_conditions: the largest number of atoms.
            min_gain: the share of the gain by which each atom after the first must raise it.
            condition_cost: the amount by which each must raise it besides.
            noise: the gain that chance gives a condition. Each label of a set but the first costs
                as much, and sets are tried only where labels differ by more than chance allows.
            allowed: as in `fca.descend`. A column's first atom answers for its sets.
        """
        from fca.engine.kernels import least_squares as kernels
        from fca.engine.kernels.histograms import narrow

        chosen = positions_of(rows, len(self.context))
        given = np.asarray(weights, np.float64)
        if given.ndim != 2 or len(given) != len(self.context) or given.shape[1] % 2 or ridge <= 0:
            raise InputError(
                "a descent needs pairs of weights for each object, and a ridge above 0"
            )
        given = given.take(chosen, axis=0)
        binned, (features, labels, everything) = self.scales, self._prepared
        terms = kernels.Terms(float(ridge), float(side), float(min_support), float(noise))
        scratch = kernels.scratch(labels, given.shape[1] + 1)
        atoms: list[int] = []
        while max_conditions is None or len(atoms) < max_conditions:
            flags = allowed(atoms) if allowed else everything
            if flags.shape != everything.shape:
                raise InputError(f"allowed must give a flag for each of {len(self):,} atoms")
            floor = (1.0 + min_gain, float(condition_cost)) if atoms else (1.0, 0.0)
            kernels.choose(binned, features, labels, flags, chosen, given, terms, scratch, *floor)
            kind, number = scratch.choice.tolist()
            if kind == kernels.NOTHING:
                break
            if kind == kernels.ATOM:
                kept = narrow(binned, self._features[number], number, chosen, given)
            else:
                column = list(self._label_columns.values())[number]
                has = scratch.named[: FIRST_LABEL + len(column.labels)] == (kind == kernels.INSIDE)
                has[0] = False
                kept = kernels.narrow_to_labels(column.codes, has, chosen, given)
                number = self._set(column, has)
            atoms.append(number)
            chosen, given = chosen[:kept], given[:kept]
        return Descent(atoms, float(scratch.best[1]))

    def column(self, atom: int) -> int:
        return super().column(atom) if atom < len(self) else self._sets[atom - len(self)][0].place

    def pattern(self, atom: int) -> Any:
        if atom < len(self):
            return super().pattern(atom)
        (place, column, labels, _, _), has = self._sets[atom - len(self)]
        named = [column.distinct[label] for label in compress(labels, _named(has))]
        structure: Any = column.structure
        return self._described.lift(place, structure.any_of(named, bool(has[RARE])))

    def having(self, atoms: Iterable[int]) -> Flags:
        flags = [self._kept[atom] if atom in self._kept else self._having(atom) for atom in atoms]
        if len(flags) > 1:
            return reduce(np.logical_and, flags)
        return flags[0].copy() if flags else super().having([])

    def shorten(self, atoms: Iterable[int]) -> list[int]:
        """`AtomTable.shorten`, with one set in place of all that is said of a column's labels."""
        kept = super().shorten(atoms)
        for place, column in self._label_columns.items():
            own = [atom for atom in kept if self.column(atom) == place]
            if len(own) < 2:
                continue
            has, rows = np.zeros(FIRST_LABEL + len(column.labels), bool), self.having(own)
            has[column.codes[rows]] = True
            if np.array_equal(has[column.codes], rows):
                kept[kept.index(own[0])] = joint = self._set(column, has)
                kept = [atom for atom in kept if atom == joint or atom not in own]
        return kept

    def row_keys(self) -> NDArray[np.uint64]:
        """A hash of each object's atoms and labels, which the objects' order does not change."""
        binned, keys = self.scales, np.ones(len(self.context), np.uint64)
        for feature in self._prepared[0]:
            atoms = np.arange(binned.first[feature], binned.first[feature + 1])
            codes = np.arange(binned.sizes[feature])[:, None]
            has = ((binned.low[atoms] <= codes) & (codes <= binned.high[atoms])) != binned.negated[
                atoms
            ]
            marks = (has & (codes > 0)) @ (1 + atoms.astype(np.uint64)) ** 3
            keys = keys * MIXER + marks.take(binned.codes[feature])
        for column in self._label_columns.values():
            keys = keys * MIXER + column.codes
        return keys

    def width(self, atom: int) -> int:
        """The number of labels that a set names; 1 for any other atom."""
        return self._widths.get(atom, 1)

    def _having(self, atom: int) -> Flags:
        if atom < len(self):
            flags = self.scales.having(atom)
        else:
            column, has = self._sets[atom - len(self)]
            flags = has.take(column.codes)
        if len(self._kept) * len(flags) < MAX_KEPT:
            self._kept[atom] = flags
        return flags

    def _set(self, column: _LabelColumn, has: Flags) -> int:
        """The atom of some codes. Rare and new labels go with the larger side, if they may."""
        if not column.has_rare:
            has[RARE] = 2 * np.count_nonzero(has[FIRST_LABEL:]) > len(column.labels)
        key = column.place, has.tobytes()
        if key not in self._numbers:
            self._numbers[key] = atom = len(self) + len(self._sets)
            self._widths[atom] = max(int(np.count_nonzero(_named(has))), 1)
            self._sets.append((column, has))
        return self._numbers[key]

    @cached_property
    def _features(self) -> list[int]:
        first = self.scales.first
        return np.repeat(np.arange(len(first) - 1), np.diff(first)).tolist()

    @cached_property
    def _prepared(self) -> tuple[NDArray[np.intp], Any, Flags]:
        """The features that sets do not stand in for, the labels, and a flag for each atom."""
        from fca.engine.kernels.least_squares import Labels

        columns = list(self._label_columns.values())
        whole = [column.place for column in columns if column.codes.min() >= FIRST_LABEL]
        places = [self.column(atom) for atom in self.scales.first[:-1].tolist()]
        labels = Labels(
            np.array([c.codes for c in columns], np.uint32).reshape(
                len(columns), len(self.context)
            ),
            np.array([FIRST_LABEL + len(c.labels) for c in columns], np.intp),
            np.array([self._starts[c.place] for c in columns], np.intp),
        )
        return np.flatnonzero(~np.isin(places, whole)), labels, np.ones(len(self), bool)


def _named(has: Flags) -> Flags:
    """The labels of a set or, if it has the rare ones, those that it lacks."""
    return has[FIRST_LABEL:] != has[RARE]


def _label_column(place: int, column: Column, counts: Any) -> _LabelColumn | None:
    structure: Any = column.structure
    if not hasattr(structure, "any_of"):
        return None
    is_label = np.array([structure.is_label(each) for each in column.distinct], bool)
    is_common = np.bincount(column.codes, counts, len(is_label)) >= LEAST_LABEL_WEIGHT
    labels = np.flatnonzero(is_label & is_common).tolist()
    if len(labels) < FEWEST_LABELS:
        return None
    labels.sort(key=lambda code: repr(column.distinct[code]))
    codes = np.where(is_label, RARE, 0).astype(np.uint32)
    codes[labels] = FIRST_LABEL + np.arange(len(labels))
    return _LabelColumn(place, column, labels, codes.take(column.codes), RARE in codes)
