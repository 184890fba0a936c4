"""All frequent sets of attributes, size by size, in arrays.

Reference: Agrawal and Srikant, "Fast Algorithms for Mining Association Rules", 1994.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.contexts.atoms import BinaryTable
from fca.implications.extending import Block, Counter, Numbers


@dataclass(frozen=True)
class Level:
    """The frequent sets of one size, in lexical order. Attributes are given by their ranks."""

    members: Numbers  # one ascending row for each set
    supports: Numbers
    without: Numbers  # the place, one level down, of the set without each of its members
    keys: Numbers  # ascending: the place of the set without its last member, and that member

    def find(self, parents: Numbers, added: Numbers) -> Numbers:
        """The places of sets one level down with one more, later member; -1 where there is none."""
        wanted = parents << 32 | added
        places = self.keys.searchsorted(wanted).clip(max=len(self.keys) - 1)
        return np.where(self.keys[places] == wanted, places, -1)


class FrequentSets:
    """Sets in which no atom implies another.

    `attributes` lists by rank those that take part: the `wanted` ones first, and otherwise by
    rising support. A set without a wanted one may be left out, unless it is part of a set with one.
    """

    def __init__(
        self, table: BinaryTable, least: int, used: NDArray[np.bool_], wanted: NDArray[np.bool_]
    ) -> None:
        order = np.lexsort((table.supports, ~wanted))
        self.attributes = order[(used & (table.supports >= least))[order]]
        self.n_wanted = int(wanted[self.attributes].sum())
        self.levels: list[Level] = []
        self._table, self._counter = (
            table,
            Counter(_ranked(table.incidence, self.attributes), least),
        )

    def grow(self, largest: int, watch: Callable[[int], None]) -> Iterator[Level]:
        """Add each level of two or more members in turn. `watch` is told the bytes in use."""
        ranks = np.arange(len(self.attributes))
        supports = self._table.supports[self.attributes].astype(np.int64)
        self.levels = [level := Level(ranks[:, None], supports, 0 * ranks[:, None], ranks)]
        occurrences, held = None, 0
        while len(self.levels) < largest and len(level.keys) > 1:
            parents = level.without[:, -1]
            n_siblings = parents.searchsorted(parents, "right") - 1 - np.arange(len(parents))
            if not self._counter.rows_are_quicker(level.members, level.supports, n_siblings):
                occurrences = None
            elif len(self.levels) == 1:
                occurrences = self._counter.single_occurrences()
            blocks = []
            for block, without in self._extensions(level, n_siblings, occurrences):
                blocks.append((*block, without))
                held += 2 * sum(part.nbytes for part in blocks[-1] if part is not None)
                watch(held + 2 * without.nbytes)
            if not blocks:
                return
            *parts, found, subsets = zip(*blocks, strict=True)
            parents, added, supports, without = map(np.concatenate, (*parts, subsets))
            occurrences = None if occurrences is None else np.concatenate(found)
            members = np.column_stack([level.members[parents], added])
            self.levels.append(level := Level(members, supports, without, parents << 32 | added))
            yield level

    def _extensions(
        self, level: Level, n_siblings: Numbers, occurrences: Any
    ) -> Iterator[tuple[Block, Numbers]]:
        """First of the sets with a wanted attribute, and then of those that are parts of these."""
        leads, needed = level.members[:, 0] < self.n_wanted, np.zeros(len(level.keys), bool)
        for is_first in (True, False):
            sets = np.flatnonzero((leads if is_first else needed & ~leads) & (n_siblings > 0))
            if occurrences is None:
                blocks = self._counter.on_bits(level.members, sets, n_siblings[sets])
            else:
                blocks = self._counter.on_rows(sets, level.supports, occurrences)
            for block, without in (self._with_subsets(level, block) for block in blocks):
                needed[without[:, 0]] = True
                yield block, without

    def _with_subsets(self, level: Level, block: Block) -> tuple[Block, Numbers]:
        """The extensions that may stay, with the places of their subsets."""
        parents, added, supports, occurrences = block
        others = level.find(level.without[parents], added[:, None])
        kept = (others >= 0).all(axis=1)
        if level.members.shape[1] == 1 and self._table.vocabulary.implied:
            kept &= ~self._are_comparable(parents, added)
        if not kept.all():
            occurrences = None if occurrences is None else occurrences[kept.repeat(supports)]
            block = Block(parents[kept], added[kept], supports[kept], occurrences)
        return block, np.column_stack([others[kept], block.parents])

    def _are_comparable(self, first: Numbers, second: Numbers) -> NDArray[np.bool_]:
        implied = self._table.vocabulary.implied
        pairs = zip(self.attributes[first].tolist(), self.attributes[second].tolist(), strict=True)
        return np.array([(implied[a] >> b | implied[b] >> a) & 1 for a, b in pairs], bool)


def _ranked(table: Incidence, attributes: Numbers) -> Incidence:
    """The table of some columns, numbered in their order."""
    ranks = np.full(table.n_columns, -1, np.int32)
    ranks[attributes] = np.arange(len(attributes))
    columns = ranks.take(table.indices)
    kept = columns >= 0
    rows = table.row_of_each_cross()[kept]
    return Incidence.from_pairs(rows, columns[kept], table.n_rows, len(attributes))
