"""The atoms of a context, numbered and ready to be searched and to be tested on new rows."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import mask_of_flags
from fca.bits.words import Words, flags_of_words, transposed, words_of_flags
from fca.contexts.base import BaseContext
from fca.engine.best.binning import binned_atoms
from fca.engine.best.column_atoms import MAX_LABELS, ColumnAtoms, column_atoms
from fca.engine.kernels.binned_atoms import BinnedAtoms
from fca.errors import LimitError
from fca.runtime.arguments import support_count
from fca.runtime.limits import MAX_MEMORY
from patterns import Described

__all__ = ["AtomTable"]

MIXER = np.uint64(0x9E3779B97F4A7C15)


class AtomTable:
    """The conditions that a search may combine, numbered from 0, and which objects have each.

    Any set of atoms is a premise: the objects that have them all are the extent of a concept.
    Where a structure, or a column of a `Product`, lists no atoms, its intents serve. If those are
    too many to list, the meets of a fixed sample of objects do, and `complete` is false.

    Args:
        context: the objects.
        min_support: leave out the atoms of fewer objects.
        compact: also leave out what a greedy search can do without: atoms of all objects, repeats
            of an extent, all but 254 steps of a chain, and all but the 20,000 most frequent atoms
            of a column.
        max_labels: in a compact table, a column with more labels than this, any set of which is a
            pattern, has atoms only for this many: `x = a`, for the most frequent.

    >>> from fca import PatternContext
    >>> from patterns import Intervals
    >>> table = AtomTable(PatternContext([1, 2, 5], Intervals()), compact=True)
    >>> [table.context.conditions(table.pattern(atom)) for atom in range(len(table))]
    [['x >= 2'], ['x >= 5'], ['x <= 2'], ['x <= 1']]
    >>> table.having([0, 2]).tolist()
    [False, True, False]
    """

    complete: bool
    """Whether every extent of `min_support` objects is an intersection of these atoms' extents."""

    def __init__(
        self,
        context: BaseContext,
        min_support: float = 1,
        *,
        compact: bool = False,
        max_labels: int | None = MAX_LABELS,
    ) -> None:
        self.context = context
        self.min_support = max(support_count(min_support, len(context)), 1)
        self._described = Described.of(context.structure, context.descriptions)
        self._columns = [
            column_atoms(column, self.min_support, compact, max_labels)
            for column in self._described.columns
        ]
        self._starts = [0, *accumulate(len(column.patterns) for column in self._columns)]
        self._masks: dict[int, int] = {}
        self.complete = all(column.complete for column in self._columns)

    def __len__(self) -> int:
        return self._starts[-1]

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: item for name, item in vars(self).items() if name not in ("bits", "scales")}
        return kept | {"_masks": {}}

    def __repr__(self) -> str:
        return f"<AtomTable: {len(self.context)} objects, {len(self)} atoms>"

    def column(self, atom: int) -> int:
        """The position of the column that an atom speaks of; 0 if the structure is no product."""
        return bisect_left(self._starts, atom + 1) - 1

    def pattern(self, atom: int) -> Any:
        """An atom as a pattern of the context."""
        place, column, own = self._locate(atom)
        return self._described.lift(place, column.patterns[own])

    def having(self, atoms: Iterable[int]) -> NDArray[np.bool_]:
        """Which objects have all of some atoms."""
        flags = np.ones(len(self.context), bool)
        for atom in atoms:
            if "scales" in vars(self):  # comparing bytes is ten times as quick as a look-up
                flags &= self.scales.having(atom)
            else:
                _, column, own = self._locate(atom)
                flags &= column.flags(own).take(column.codes)
        return flags

    def shorten(self, atoms: Iterable[int]) -> list[int]:
        """Some of the atoms, in their order, with the same extent and none to spare."""
        masks = {int(atom): self._mask(atom) for atom in atoms}
        everything = (1 << len(self.context)) - 1
        before = list(accumulate(masks.values(), int.__and__, initial=everything))
        kept, after = [], everything
        for place, atom in reversed(list(enumerate(masks))):
            if before[place] & after != before[-1]:
                kept.append(atom)
                after &= masks[atom]
        return kept[::-1]

    def merge(self, atoms: Iterable[int]) -> list[int]:
        """The atoms, ascending, with one in place of a column's several if it has their extent.

        `x != a and x != b` may become `x = c`. That is the same of the objects, and of new
        descriptions it may be true of fewer.
        """
        merged = []
        for place, own in groupby(sorted(atoms), self.column):
            start = self._starts[place]
            merged += [start + a for a in self._columns[place].merged([a - start for a in own])]
        return merged

    @cached_property
    def bits(self) -> Words:
        """One row of 64-bit words for each atom. Bit i says whether object i has it."""
        return self._pack(self._columns, len(self.context))

    @cached_property
    def scales(self) -> BinnedAtoms:
        """The atoms as ranges of one-byte codes, for histograms. The table must be `compact`."""
        return binned_atoms(self._columns, len(self.context))

    def row_keys(self) -> NDArray[np.uint64]:
        """A hash of each object's atoms, wherever it stands. The table must be `compact`."""
        keys = np.ones(len(self.context), np.uint64)
        for codes in self.scales.codes:
            keys *= MIXER
            keys += codes
        return keys

    def bits_of(self, descriptions: Sequence[Any], *, widen: bool = False) -> Words:
        """`bits` for other descriptions.

        With `widen`, a description also has an atom if their meet has the atom's extent.
        """
        given = Described.of(self.context.structure, descriptions).columns
        tested = [own.on(other, widen) for own, other in zip(self._columns, given, strict=True)]
        return self._pack(tested, len(descriptions))

    def flags_of(
        self, descriptions: Sequence[Any], *, widen: bool = False
    ) -> Iterator[NDArray[np.bool_]]:
        """For each description, which atoms it has."""
        bits = transposed(self.bits_of(descriptions, widen=widen), len(descriptions))
        return (flags_of_words(words, len(self)) for words in bits)

    def widened(self, atom: int, description: Any) -> Any:
        """The meet of an atom and a description."""
        place, column, own = self._locate(atom)
        part = self._described.split(description)[place]
        return self._described.lift(place, column.widened(own, part))

    def _mask(self, atom: int) -> int:
        if atom not in self._masks:
            self._masks[atom] = mask_of_flags(self.having([atom]))
        return self._masks[atom]

    def _locate(self, atom: int) -> tuple[int, ColumnAtoms, int]:
        place = self.column(atom)
        return place, self._columns[place], atom - self._starts[place]

    def _pack(self, columns: list[ColumnAtoms], size: int) -> Words:
        if len(self) * size > 8 * MAX_MEMORY:
            raise LimitError(
                f"{len(self):,} atoms of {size:,} objects need more than {MAX_MEMORY:,} bytes. "
                "Raise min_support or use a projection"
            )
        bits = np.empty((len(self), -(-size // 64)), np.uint64)
        for start, column in zip(self._starts, columns, strict=False):
            step = 1 + (1 << 22) // (size + 1)
            for low in range(0, len(column.patterns), step):
                flags = column.flags(slice(low, low + step)).take(column.codes, axis=1)
                bits[start + low :][: len(flags)] = words_of_flags(flags)
        return bits
