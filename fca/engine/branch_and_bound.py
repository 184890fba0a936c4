"""Branch and bound over CloseByOne's tree of atoms.

The kernel lists the children of many concepts at once, and the score is then asked about all of
them in one call, so a score in plain numpy costs little. The best children are refined first: the
search starts as a beam search, and a budget cuts off its least promising part.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.atoms import AtomTable, Bits, packed, unpacked
from fca.engine.scores import Entry, Keys, Podium, Score, at_least, best_first, keys_of

BUFFER_WORDS = 1 << 20
BEAM = 16


class _Batch(NamedTuple):
    """Concepts of one depth that wait to be refined, best first."""

    extents: Bits
    paths: NDArray[np.intp]  # the places of their atoms in the order
    bounds: Keys

    def part(self, rows: Any) -> _Batch:
        return _Batch(self.extents[rows], self.paths[rows], self.bounds[rows])


class BranchAndBound:
    """Searches of one table under one score."""

    def __init__(
        self, table: AtomTable, score: Score, min_support: int, max_conditions: int | None
    ) -> None:
        from fca.engine.kernels.refine import Children, Data, Scratch

        self._score = score
        self._max_conditions = max_conditions
        self._size = size = len(table.context)
        weights, words = score.weights, table.bits.shape[1]
        masks = packed(weights.T == 1)[: None if np.isin(weights, (0, 1)).all() else 0]
        # The canonical path to a concept need not be its shortest, so a depth limit tries all.
        canonical = max_conditions is None
        self._data = Data(
            table.bits, transposed(table.bits, size), weights, masks, min_support, canonical
        )
        atom_words = np.empty(self._data.by_object.shape[1], np.uint64)
        self._scratch = Scratch(np.empty(words, np.int64), atom_words, atom_words.copy())
        room = max(BUFFER_WORDS // (words + weights.shape[1]), len(table)) + 1
        self._out = Children(
            np.empty((room, words), np.uint64),
            *np.empty((3, room), np.int64),
            sums=np.empty((room, weights.shape[1])),
        )
        self._top = packed(np.ones((1, size), bool))
        supports = np.bitwise_count(table.bits).sum(axis=1, dtype=np.int64)
        self._order = np.argsort(supports, kind="stable")
        self._universal = supports == size

    def run(
        self, podium: Podium, allowed: NDArray[np.bool_], closed: bool, budget: float
    ) -> tuple[int, bool]:
        """Fill the podium from the `allowed` atoms. If `closed`, a concept may have no others.

        Returns:
            The number of concepts that were scored, and whether the search came to its end.
        """
        foreign = ~allowed & closed
        if (foreign & self._universal).any():
            return 0, True
        order, barred = self._order[allowed[self._order]], packed(foreign)
        sums = self._score.weights.sum(axis=0, keepdims=True)
        paths = np.empty((1, 0), np.intp)
        stack = [self._rank(podium, order, self._top, paths, sums, np.array([self._size]))]
        nodes, room = 1, (len(self._out.parents) - 1) // max(len(order), 1)
        while stack:
            batch = stack.pop()
            hopeful = np.flatnonzero(podium.admits(batch.bounds))
            if not len(hopeful) or batch.paths.shape[1] == self._max_conditions:
                continue
            width = min(room, max(BEAM, nodes // 64))
            if len(hopeful) > width:
                stack.append(batch.part(hopeful[width:]))
            batch = batch.part(hopeful[:width])
            found = self._refine(batch, order, barred)
            count, out = int(min(found, budget - nodes)), self._out
            if count:
                paths = np.column_stack([batch.paths[out.parents[:count]], out.places[:count]])
                children = out.extents[:count], paths, out.sums[:count], out.supports[:count]
                stack.append(self._rank(podium, order, *children))
                nodes += count
            if count < found:
                return nodes, False
        return nodes, True

    def _refine(self, batch: _Batch, order: NDArray[np.intp], barred: Bits) -> int:
        from fca.engine.kernels.refine import refine

        starts = batch.paths.max(axis=1, initial=-1) + 1
        return refine(self._data, order, barred, batch.extents, starts, self._scratch, self._out)

    def _rank(
        self, podium: Podium, order: Any, extents: Bits, paths: Any, sums: Any, supports: Any
    ) -> _Batch:
        """Offer concepts to the podium, and return those whose subconcepts may yet reach it."""
        keys = keys_of(self._score.value(sums, supports), supports)
        ranks = best_first(keys)
        rivals = ranks[podium.admits(keys)[ranks]]
        if len(rivals) > podium.k and self._data.canonical:
            rivals = rivals[at_least(keys[rivals], keys[rivals[podium.k - 1]])]
        if len(rivals):
            masks = (int.from_bytes(extent, "little") for extent in extents[rivals])
            podium.add(
                list(map(Entry, keys[rivals].tolist(), masks, order[paths[rivals]].tolist()))
            )
        bound = self._score.bound
        limits = bound(sums, supports) if bound else np.full(len(supports), np.inf)
        bounds = keys_of(limits, supports - 1)
        if bounds.shape != keys.shape:
            bounds = padded(bounds, keys.shape[1])
        hopeful = podium.admits(bounds) & (supports > self._data.min_support)
        return _Batch(extents, paths, bounds).part(ranks[hopeful[ranks]])


def padded(bounds: Keys, width: int) -> Keys:
    """Bounds that say nothing of the ties that they leave out."""
    return np.column_stack([bounds[:, :-1], np.full((len(bounds), width), np.inf)])[:, :width]


def transposed(bits: Bits, size: int) -> Bits:
    """One row of words for each of the `size` bits of a row."""
    step = 1 + (1 << 18) // (len(bits) + 1)
    blocks = (bits[:, low : low + step] for low in range(0, bits.shape[1], step))
    rows = [packed(unpacked(block.copy(), 64 * block.shape[1]).T) for block in blocks]
    return np.concatenate(rows)[:size]
