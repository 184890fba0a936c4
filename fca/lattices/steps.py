"""The extents directly above and below one extent, found from the table alone.

A child is a largest part of the extent that has one more atom. A parent adds the objects that
keep most of the intent. Chains are never spelled out, so numbers cost what crosses do.

Reference: Lindig, "Fast Concept Analysis", 2000.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from bitarray import bitarray
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.bits.masks import mask_of, mask_of_flags
from fca.contexts import operations
from fca.contexts.fields import meet_of
from fca.engine.close_by_one import close_by_one
from fca.engine.listing.listed import maximal_masks
from fca.errors import LimitError
from fca.lattices.maximal import Places, maximal_rows
from fca.runtime.limits import MAX_GENERIC_CONCEPTS
from fca.runtime.progress import Progress
from patterns import Atom, Chain, Column, Described
from patterns.core.hooks import atoms_of_column, subsumes_all


@dataclass(frozen=True, eq=False)
class Steps:
    """All that can set an object apart: lone atoms, chains of them, and columns that list none."""

    lone: Incidence
    levels: tuple[NDArray[np.intp], ...] = ()
    opaque: tuple[Column, ...] = ()

    @classmethod
    def of(cls, described: Described) -> Steps:
        lone, levels, opaque = [], [], []
        for column in described.columns:
            atoms = atoms_of_column(column.structure, column.distinct, 1)
            if atoms is None:
                opaque.append(column)
                continue
            levels += [a.levels.take(column.codes) for a in atoms if isinstance(a, Chain)]
            if own := [atom for atom in atoms if isinstance(atom, Atom)]:
                lone.append(Incidence.from_atoms(own, len(column.distinct)).take(column.codes))
        return cls(_beside(lone, len(described)), tuple(levels), tuple(opaque))

    def child_masks(self, extent: int, rows: Places) -> list[int]:
        """`children` for a narrow table, where each step can have a mask."""
        size = self.lone.n_rows
        steps = list(map(self.lone.column_mask, range(self.lone.n_columns)))
        steps += [mask_of_flags(own > own.take(rows).min()) for own in self.levels]
        steps += [mask_of(rows[p], size) for c in self.opaque for p in _largest_parts(c, rows)]
        return maximal_masks({extent & step for step in steps} - {extent, 0})

    def children(self, rows: Places) -> list[NDArray[Any]]:
        """The objects of each child that has some, of an extent that has some."""
        table = self.lone if len(rows) == self.lone.n_rows else self.lone.take(rows)
        more = [np.flatnonzero(own > own.min()) for own in (c.take(rows) for c in self.levels)]
        more += [part for column in self.opaque for part in _largest_parts(column, rows)]
        if more:
            parts = Incidence.from_lengths(list(map(len, more)), np.concatenate(more), len(rows))
            table = operations.stack(table.transposed, parts).transposed
        parts = table.transposed
        sizes = np.diff(parts.indptr)
        found = maximal_rows(parts, table, np.flatnonzero((sizes > 0) & (sizes < len(rows))))
        chosen = parts.take(found)
        objects, ends = rows.take(chosen.indices), chosen.indptr.tolist()
        return [objects[start:stop] for start, stop in pairwise(ends)]

    def parents(self, rows: Places) -> list[NDArray[Any]]:
        """The objects that each parent adds to an extent."""
        n_rows = self.lone.n_rows
        outside = np.delete(np.arange(n_rows), rows)
        counts = np.bincount(self.lone.take(rows).indices, minlength=self.lone.n_columns)
        shared = self.lone.transposed.take(np.flatnonzero(counts == len(rows))).transposed
        kept = _beside([shared, *(_kept_of(column, rows) for column in self.opaque)], n_rows)
        levels = [np.minimum(c, c[rows].min()) if len(rows) else c for c in self.levels]
        if levels:
            return list(_undominated(kept, levels, outside))
        groups: dict[bytes, list[int]] = {}
        for row in outside.tolist():
            groups.setdefault(kept.row(row).tobytes(), []).append(row)
        if len(groups) > 1:
            groups.pop(b"", None)
        members = list(groups.values())
        if len(members) > 1:
            kinds = kept.take(np.array([group[0] for group in members]))
            found = maximal_rows(kinds, kinds.transposed, np.arange(len(members)))
            members = [members[place] for place in found.tolist()]
        return list(map(np.array, members))


def _beside(tables: list[Incidence], n_rows: int) -> Incidence:
    if len(tables) == 1:
        return tables[0]
    columns = Incidence(np.zeros(1), np.empty(0), n_rows)
    for table in tables:
        columns = operations.stack(columns, table.transposed)
    return columns.transposed


def _undominated(kept: Incidence, levels: list[Any], rows: Places) -> Iterator[Places]:
    """Each group of equal rows such that no other has all their atoms and their levels."""
    levels = sorted(levels, key=lambda own: -len(np.unique(own)))
    scores = np.diff(kept.indptr) + sum(levels)
    left, alive = rows[np.argsort(-scores[rows], kind="stable")], np.ones(kept.n_rows, bool)
    with Progress("Finding parents") as progress:
        while len(left):
            best, below = left[0], left
            for own in levels:
                below = below[own[below] <= own[best]]
            theirs, foreign = kept.take(below), np.ones(kept.n_columns, bool)
            foreign[kept.row(best)] = False
            below = np.delete(below, theirs.row_of_each_cross()[foreign[theirs.indices]])
            yield below[scores[below] == scores[best]]
            alive[below] = False
            left = left[alive[left]]
            progress.update(1 - len(left) / len(rows))


def _kept_of(column: Column, rows: Places) -> Incidence:
    """A table of what is left of an extent's intent when one object joins, and who has that."""
    patterns = column.distinct
    if len(rows):
        intent, meet = column.common(rows), meet_of(column)
        patterns = list(dict.fromkeys(meet(intent, other) for other in patterns))
    flags = subsumes_all(column.structure, patterns, column.distinct)
    return Incidence.from_dense(flags.T).take(column.codes)


def _largest_parts(column: Column, rows: Places) -> list[Places]:
    """Parts of an extent that share more in a column without atoms, the largest among them.

    Only a search upwards from the objects finds those. It skips whatever lies in a known part.
    """
    present, codes = np.unique(column.codes[rows], return_inverse=True)
    parts: list[bitarray] = []

    def is_new(objects: bitarray) -> bool:
        return all(objects & part != objects for part in parts)

    search = close_by_one([column.distinct[c] for c in present], meet_of(column), hopeful=is_new)
    with Progress("Finding children") as progress:
        for tried, (objects, _) in enumerate(search):
            if tried == MAX_GENERIC_CONCEPTS:
                raise LimitError(
                    f"the children lie above more than {tried:,} concepts, and only those lead to "
                    f"them: give {type(column.structure).__name__} a method atoms, as in "
                    "patterns.HasAtoms, or take a subcontext"
                )
            if not objects.all() and is_new(objects):
                parts = [*(part for part in parts if part & objects != part), objects.copy()]
            progress.update(None, f"{tried:,}")
    return [np.flatnonzero(np.array(part.tolist(), bool)[codes]) for part in parts]
