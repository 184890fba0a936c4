"""Concepts as the kernel reports them: each is its parent in the search, and one more column.

That takes 16 bytes a concept, whatever the size of the context. An extent is rebuilt when it is
asked for, by intersecting the columns on its path.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.bits.masks import mask_of, positions_of
from fca.engine.kernels.covers import find_parents
from fca.engine.kernels.frames import CLOSED, COLUMN, DEPTH, SUPPORT
from fca.engine.listing.covers import cover_pairs
from fca.engine.listing.harvest import Harvest
from fca.engine.listing.parallel import search, thread_count
from fca.engine.listing.spaces import ChainSpace, MatrixSpace, Space, suits_chains
from fca.runtime.limits import Limits
from patterns import Atom, Chain

Records = NDArray[np.int32]


@dataclass(frozen=True)
class Plan:
    """A space to search, and how its concepts map to the context's.

    The kernel finds only concepts that have rows. One without is `appended`. With `flipped`, the
    transposed matrix, the rows are the context's attributes and the first concept is the bottom.
    """

    space: Space
    flipped: Incidence | None
    appended: bool
    skips_first: bool

    @classmethod
    def of(cls, atoms: Incidence | Sequence[Atom | Chain], n_objects: int, least: int) -> Plan:
        space: Space
        if not isinstance(atoms, Incidence):
            if suits_chains(atoms, n_objects):
                space = ChainSpace(atoms, n_objects, least)
                return cls(space, None, not least and not space.has_full_row, False)
            atoms = Incidence.from_atoms(atoms, n_objects)
        if least <= 1 and atoms.n_columns > 1.25 * n_objects:
            space = MatrixSpace(atoms.transposed, 1)
            empty_bottom = not atoms.has_full_row
            return cls(space, atoms.transposed, not space.has_full_row, least == 1 and empty_bottom)
        space = MatrixSpace(atoms, least)
        return cls(space, None, not least and not space.has_full_row, False)

    def count(self, n_records: int) -> int:
        return n_records + self.appended - self.skips_first

    def extent_of(self, rows: int) -> int:
        """The objects of the concept that has these rows."""
        if self.flipped is None:
            return rows
        return mask_of(self.flipped.common_columns(rows), self.flipped.n_columns)

    def extents(self, blocks: Iterable[Records]) -> Iterator[int]:
        """The extents of a whole search, from its records in order."""
        rows = self._rows(blocks)
        if self.skips_first:
            next(rows)
        return map(self.extent_of, rows) if self.flipped else rows

    def _rows(self, blocks: Iterable[Records]) -> Iterator[int]:
        path, column_mask = {0: (1 << self.space.n_rows) - 1}, self.space.column_mask
        for block in blocks:
            for depth, column in zip(*block[:, [DEPTH, COLUMN]].T.tolist(), strict=True):
                if depth:
                    path[depth] = path[depth - 1] & column_mask(column)
                yield path[depth]
        if self.appended:
            yield 0


@dataclass(frozen=True)
class Tree:
    """The records of a whole search."""

    plan: Plan
    records: Records

    @cached_property
    def supports(self) -> NDArray[np.int32]:
        plan = self.plan
        supports = self.records[int(plan.skips_first) :, CLOSED if plan.flipped else SUPPORT]
        if not plan.appended:
            return supports
        return np.concatenate([supports, [plan.extent_of(0).bit_count()]], dtype=np.int32)

    def __len__(self) -> int:
        return self.plan.count(len(self.records))

    def extent(self, place: int) -> int:
        place += self.plan.skips_first
        if place == len(self.records):
            return self.plan.extent_of(0)
        rows = (1 << self.plan.space.n_rows) - 1
        while place:
            rows &= self.plan.space.column_mask(self.records.item(place, COLUMN))
            place = self._parents.item(place)
        return self.plan.extent_of(rows)

    def extents(self) -> Iterator[int]:
        starts = range(0, len(self.records), 1 << 14)
        return self.plan.extents(self.records[start : start + (1 << 14)] for start in starts)

    def covers(self, limits: Limits, n_jobs: int | None) -> NDArray[np.int32]:
        plan, size = self.plan, len(self.records)
        blocks = cover_pairs(
            plan.space, self.records, self._parents, thread_count(n_jobs), limits.check_memory
        )
        if plan.appended:
            lowest = np.ones(size, bool)
            for block in blocks:
                lowest[block[:, 0]] = False
            blocks.append(np.full((lowest.sum(), 2), size, np.int32))
            blocks[-1][:, 0] = np.flatnonzero(lowest)
        if plan.skips_first:
            blocks = [block[block[:, 0] > 0] - 1 for block in blocks]
        pairs = np.empty((sum(map(len, blocks)), 2), np.int32)
        return np.concatenate(
            [block[:, :: -1 if plan.flipped else 1] for block in blocks], out=pairs
        )

    @cached_property
    def _parents(self) -> NDArray[np.int32]:
        parents = np.empty(len(self.records), np.int32)
        find_parents(self.records, np.empty(self.records[:, DEPTH].max() + 2, np.int32), parents)
        return parents


def covers_of_extents(
    places: dict[int, int], irreducibles: list[int], limits: Limits, n_jobs: int | None
) -> NDArray[np.int32]:
    """The covers among numbered extents: those of the context of the irreducible ones."""
    atoms = [Atom(None, np.array(positions_of(mask), np.intp)) for mask in irreducibles]
    plan = Plan.of(atoms, max(places).bit_length(), min(map(int.bit_count, places)))
    search(plan.space, harvest := Harvest(Limits(len(places))), n_jobs, lambda: None)
    tree = Tree(plan, harvest.records())
    renumbered = np.fromiter(map(places.__getitem__, tree.extents()), np.int32)
    return renumbered[tree.covers(limits, n_jobs)]
