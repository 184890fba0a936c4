"""Best-first branch and bound over CloseByOne's tree of atoms.

The kernel lists the children of many concepts at once, and the score is then asked about all of
them in one call, so a score in plain numpy costs little. The most promising concepts are refined
first, so a budget cuts off the least promising part of the search.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import mask_of_bytes
from fca.bits.words import transposed, words_of_flags
from fca.engine.best.atoms import AtomTable
from fca.engine.best.scores import Entry, Keys, TopK, bounds_of, keys_of
from fca.runtime.progress import Progress

BUFFER_NUMBERS = 1 << 19
MAX_MERGED = 20_000
LEAST_WIDTH = 8
LEAST_TRIES = 512


class _Frontier(NamedTuple):
    """Concepts that wait to be refined."""

    paths: NDArray[np.intp]  # the places of their atoms in the order, latest first, then -1
    bounds: Keys
    promises: NDArray[np.float64]

    def part(self, rows: Any) -> _Frontier:
        return _Frontier(*(array.take(rows, axis=0) for array in self))

    def merged(self, other: _Frontier) -> _Frontier:
        size, depth = len(self.paths), max(self.paths.shape[1], other.paths.shape[1])
        paths = np.full((size + len(other.paths), depth), -1)
        paths[:size, : self.paths.shape[1]] = self.paths
        paths[size:, : other.paths.shape[1]] = other.paths
        return _Frontier(paths, *map(np.concatenate, zip(self[1:], other[1:], strict=True)))


class BranchAndBound:
    """Searches of one table."""

    def __init__(self, table: AtomTable, min_support: int, max_conditions: int | None) -> None:
        from fca.engine.kernels.refine import Data, Scratch

        self._max_conditions = max_conditions
        self._size = size = len(table.context)
        bits, top = table.bits, words_of_flags(np.ones(size, bool))
        # The canonical path to a concept need not be its shortest, so a depth limit tries all.
        atoms = words_of_flags(np.zeros(len(bits), bool))
        self._data = Data(top, bits, atoms[None][:0], min_support, max_conditions is None)
        live = np.empty(len(top), np.int64)
        self._scratch = Scratch(top.copy(), top.copy(), live, atoms.copy(), atoms.copy())
        supports = np.bitwise_count(bits).sum(axis=1, dtype=np.int64)
        self._order = np.argsort(supports, kind="stable")
        self._universal = supports == size

    def run(
        self,
        top_k: TopK,
        allowed: NDArray[np.bool_],
        closed: bool,
        budget: float,
        progress: Progress,
    ) -> tuple[int, bool]:
        """Fill `top_k` from the `allowed` atoms. If `closed`, a concept may have no others.

        Returns:
            The number of concepts that were scored, and whether the search came to its end.
        """
        from fca.engine.kernels.refine import Children, Weights, refine

        foreign = ~allowed & closed
        if (foreign & self._universal).any():
            return 0, True
        if (self._data.canonical or foreign.any()) and not len(self._data.by_object):
            self._data = self._data._replace(by_object=transposed(self._data.by_atom, self._size))
        order, barred = self._order[allowed[self._order]], words_of_flags(foreign)
        values = np.ascontiguousarray(top_k.score.weights.T)
        masks = words_of_flags(flags := values != 0)
        columns, words = np.divmod(np.flatnonzero(masks), masks.shape[1])
        starts = columns.searchsorted(np.arange(len(values) + 1))
        weights = Weights(values, masks, (values == flags).all(axis=1), starts, words)
        most = max(BUFFER_NUMBERS // (3 + len(values)) // (len(order) + 1), 1)
        room = most * len(order)
        parents, places, supports = np.empty((3, room), np.int64)
        out = Children(parents, places, supports, np.empty((room, len(values))))
        top = np.full((1, 1), -1), values.sum(axis=1)[None], np.array([self._size])
        stack, nodes = [self._judge(top_k, order, *top)], 1
        while stack:  # the rounds widen, so that they stay few
            width = min(most, max(LEAST_WIDTH, LEAST_TRIES // (len(order) + 1), nodes // 8))
            paths, rest = _most_promising(stack.pop(), top_k, width)
            found = refine(self._data, weights, order, barred, paths, self._scratch, out)
            count = int(min(found, budget - nodes))
            if count:
                paths = np.column_stack([out.places[:count], paths.take(out.parents[:count], 0)])
                paths = paths[:, :-1] if paths[:, -1].max() < 0 else paths
                children = self._judge(top_k, order, paths, out.sums[:count], out.supports[:count])
                nodes += count
                progress.update(nodes / budget or None, f"{nodes:,} concepts")
                if len(rest.paths) > MAX_MERGED:  # going deep first bounds the memory
                    stack.append(rest)
                    rest = children
                else:
                    rest = rest.merged(children)
            if count < found:
                return nodes, False
            if len(rest.paths):
                stack.append(rest)
        return nodes, True

    def _judge(self, top_k: TopK, order: Any, paths: Any, sums: Any, supports: Any) -> _Frontier:
        """Offer concepts to `top_k`, and return those whose subconcepts may yet reach it."""
        score = top_k.score
        keys = keys_of(score.value(sums, supports), supports)
        entries = []
        for contender in top_k.contenders(keys, are_distinct=self._data.canonical):
            atoms = order[[place for place in paths[contender].tolist() if place >= 0]]
            extent = np.bitwise_and.reduce(self._data.by_atom[atoms]) & self._data.top
            mask = mask_of_bytes(extent)
            entries.append(
                Entry(keys[contender].tolist(), mask, atoms.tolist(), sums[contender].tolist())
            )
        top_k.add(entries)
        bounds = bounds_of(score, sums, supports, keys.shape[1])
        bounds[:, -1] -= 1
        hopeful = top_k.admits(bounds) & (supports > self._data.min_support)
        if self._max_conditions:
            hopeful &= np.count_nonzero(paths >= 0, axis=1) < self._max_conditions
        promises = score.promise(sums, supports) if score.promise else keys[:, 0]
        return _Frontier(paths, bounds, np.asarray(promises)).part(np.flatnonzero(hopeful))


def _most_promising(frontier: _Frontier, top_k: TopK, width: int) -> tuple[Any, _Frontier]:
    """The paths to refine next, and the other concepts that still have hope."""
    hopeful = np.flatnonzero(top_k.admits(frontier.bounds))
    if len(hopeful) > width:
        hopeful = hopeful[np.argsort(-frontier.promises[hopeful], kind="stable")]
    return frontier.paths.take(hopeful[:width], axis=0), frontier.part(hopeful[width:])
