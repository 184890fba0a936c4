"""Improve drawings by shifting whole sets of nodes, which keeps parallel edges parallel."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fca.drawing.layouts.graph import Dice, Flags, Floats, Graph, Ints
from fca.drawing.layouts.measure import CELLS, TOUCH, Grid, Measure

Stages = tuple[tuple[int, float], ...]
"""For each stage of a search: how many drawings it keeps, and what a touch costs in it."""

BATCH = 256
_SIDEWAYS = [(1, 0)] * 4 + [(2, 0)] * 2 + [(3, 0), (4, 0)]
_OTHER_WAYS = [(0, 1), (0, 1), (0, 2), (1, 1), (1, -1), (2, 2), (2, -2), (1, 2), (1, -2)]
_SHIFTS = np.array([(s * x, s * y) for x, y in _SIDEWAYS + _OTHER_WAYS for s in (1, -1)], np.int16)
_PARTNERS = np.array([0, 0, 0, -1, -1, 1], np.int16)
_HEAT = 0.4


class Drawings(NamedTuple):
    """A batch of drawings on the grid, a column each, with their measures."""

    xs: Grid
    ys: Grid
    faults: Floats
    touches: Grid

    def take(self, columns: Ints) -> Drawings:
        return Drawings._make(np.take(array, columns, -1) for array in self)

    def join(self, other: Drawings) -> Drawings:
        return Drawings._make(np.concatenate(pair, -1) for pair in zip(self, other, strict=True))

    def best(self, count: int, touch: float = TOUCH) -> Drawings:
        """The best ones. Those of equal measure, such as mirror images, count once."""
        measures = (self.faults + touch * self.touches).round(3)
        order = measures.argsort(kind="stable")
        return self.take(order[np.diff(measures[order], prepend=-1) > 0][:count])

    def positions(self) -> Floats:
        """The best drawing, in units and with y upwards."""
        best = self.best(1)
        return np.stack([best.xs[:, 0], -best.ys[:, 0]], axis=1) / CELLS


class Search:
    """Anneals several drawings of a graph side by side, trying a batch of moves at each step."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.dice, self._measure = graph, Dice(), Measure(graph)

    def measured(self, xs: Grid, ys: Grid, hang: bool = False) -> Drawings:
        """With `hang`, the bottom is first put under the middle, as high as looks well."""
        if hang:
            parents = self.graph.parents[-1]
            xs[-1] = (xs[:-1].min(axis=0) + xs[:-1].max(axis=0)) // 2
            ys[-1] = (ys[parents] + np.maximum(abs(xs[parents] - xs[-1]) // 2, CELLS)).max(axis=0)
        return Drawings(xs, ys, *self._measure(xs, ys))

    def improve(
        self, drawings: Drawings, sets: Flags, stages: Stages, steps: int, hang: bool = False
    ) -> Drawings:
        """Shift the given sets of nodes, for `steps` steps shared among the stages."""
        members = np.ascontiguousarray(sets.T, np.int16)
        for stage, (count, touch) in enumerate(stages):
            drawings = drawings.best(count, touch)
            kept = len(drawings.faults)
            tries = BATCH // kept
            owners = np.minimum(np.arange(BATCH) // tries, kept - 1)
            firsts = tries * np.arange(kept)
            heat = _HEAT * (1 - (stage + 1) / len(stages))
            for _ in range((steps + stage) // len(stages)):
                across, down = self._moves(members)
                across[:, firsts] = down[:, firsts] = 0  # a drawing may also stay as it is
                current = drawings.take(owners)
                tried = self.measured(current.xs + across, current.ys + down, hang)
                prices = tried.faults + touch * tried.touches + heat * self.dice.gumbel(BATCH)
                drawings = tried.take(firsts + prices[: kept * tries].reshape(kept, -1).argmin(1))
        return drawings

    def _moves(self, members: Grid) -> tuple[Grid, Grid]:
        """One set is shifted, or two, together or against each other."""
        first, second = self.dice.below(members.shape[1], 2, BATCH)
        partner = _PARTNERS[self.dice.below(len(_PARTNERS), BATCH)]
        moved = members.take(first, 1) + members.take(second, 1) * partner
        across, down = _SHIFTS[self.dice.below(len(_SHIFTS), BATCH)].T.copy()
        return moved * across, moved * down


def on_grid(values: Floats) -> Grid:
    # The offset keeps exact halves, which rounding errors could tip either way, off the boundary.
    return np.floor(values * CELLS + 0.501).astype(np.int16, order="C")
