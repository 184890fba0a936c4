"""The measure of a drawing: a weighted sum of its faults. docs/drawing.md states it.

Drawings are measured in batches, on a grid with `CELLS` cells to the unit: `xs` and `ys` have a
row for each node and a column for each drawing, and `ys` grow downwards.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.drawing.layouts.graph import Flags, Floats, Graph
from fca.drawing.layouts.sifting import CLEARANCE

Grid = NDArray[np.signedinteger[Any]]

CELLS = 2
MAX_EDGES = 220
"""Past this, measuring takes too long for a search to get anywhere."""

TOUCH = 25.0
_CROSSING = 1.4
_CLOSE_EDGE, _CLOSE_DISTANCE = 1.2, 0.3
_CLOSE_NODES = 3.0
_BENT_SQUARE = 0.7
_SLOPE = 0.35
_ROW = 0.0012
_FLAT, _LONG, _SHORT = 0.14, 0.3, 0.25
_SPAN = 0.04
_UNMIRRORED, _LEAN = 0.12, 1.0
_INTO_FAN = 0.375
_FALLING = 1e6


class Measure:
    """Gives each drawing's faults and, apart from them, how often a node is touched.

    The measure is `faults + TOUCH * touches`. A search does better by minding touches only late.
    """

    def __init__(self, graph: Graph) -> None:
        self._upper, self._lower = graph.upper, graph.lower
        self._disjoint = (graph.edges[:, None, :, None] != graph.edges[:, None]).all(axis=(2, 3))
        self._squares = np.array(_squares(graph), np.intp).reshape(-1, 4).T
        # The edges that fan into the bottom cannot all be short or parallel.
        leniency = np.ones((graph.size, 1), np.float32)
        leniency[-1] = _INTO_FAN if len(graph.parents[-1]) > 2 else 1
        self._edge_weights, self._square_weights = leniency[graph.lower], leniency[self._squares[3]]
        self._scratches: dict[object, tuple[Grid, Flags, Flags, Flags]] = {}

    def __call__(self, xs: Grid, ys: Grid) -> tuple[Floats, Grid]:
        if max(np.ptp(xs), np.ptp(ys)) > 120:  # squared distances would overflow
            xs, ys = xs.astype(np.int32), ys.astype(np.int32)
        runs, rises = xs[self._lower] - xs[self._upper], ys[self._lower] - ys[self._upper]
        falling = _FALLING * (rises <= 0).any(axis=0)
        rises = np.maximum(rises, 1)
        node_faults, coinciding = self._nodes(xs, ys)
        edge_faults, grazed = self._edges(xs, ys, runs, rises)
        faults = falling + node_faults + edge_faults + self._regularity(xs, ys, runs, rises)
        return faults, coinciding + grazed

    def _nodes(self, xs: Grid, ys: Grid) -> tuple[Floats, Grid]:
        size, left, right = len(xs), xs.min(axis=0), xs.max(axis=0)
        across, down = xs[:, None] - xs, ys[:, None] - ys
        mirrored = _count((down == 0) & (xs[:, None] == left + right - xs))
        squared = np.square(across, across)
        squared += np.square(down, down)
        lean = abs(2 * xs[0] - left - right) + abs(2 * xs[-1] - left - right)
        faults = (
            _CLOSE_NODES / 2 * (_count(squared < CELLS**2) - size)
            + _UNMIRRORED * (size - mirrored)
            + _LEAN / (2 * CELLS) * lean
            + _SPAN / CELLS * size * (right - left + np.ptp(ys, axis=0))
        )
        return faults, _count(squared == 0) - size

    def _edges(self, xs: Grid, ys: Grid, runs: Grid, rises: Grid) -> tuple[Floats, Grid]:
        upper, lower = self._upper, self._lower
        (aside, along, spare), (flags, near), (straddles, other), disjoint = self._scratch(xs)
        # Both are distances times the edge's length: of a node from its line, and along it.
        for out, x_factor, y_factor in ((aside, rises, -runs), (along, runs, rises)):
            np.multiply(xs[:, None], x_factor, out)
            out += np.multiply(ys[:, None], y_factor, spare)
            out -= xs[upper] * x_factor + ys[upper] * y_factor
        np.greater(aside, 0, flags).take(upper, 0, straddles, "clip")
        straddles ^= flags.take(lower, 0, other, "clip")
        straddles &= disjoint
        crossings = _count(np.logical_and(straddles, straddles.swapaxes(0, 1), other)) / 2

        squared = runs * runs + rises * rises
        lengths = np.sqrt(squared, dtype=np.float32) * CELLS
        np.less(along, squared, near)
        near &= np.greater(along, 0, flags)
        np.abs(aside, aside)
        near &= np.less_equal(aside, (_CLOSE_DISTANCE * lengths).astype(xs.dtype), flags)
        faults = _CROSSING * crossings + _CLOSE_EDGE * _count(near)
        near &= np.less_equal(aside, (CLEARANCE * lengths).astype(xs.dtype), flags)
        return faults, _count(near)

    def _regularity(self, xs: Grid, ys: Grid, runs: Grid, rises: Grid) -> Floats:
        top, left, right, bottom = self._squares
        bent = xs[top] + xs[bottom] != xs[left] + xs[right]
        bent |= ys[top] + ys[bottom] != ys[left] + ys[right]
        slopes = runs.astype(np.float32) / rises
        lengths = _FLAT / CELLS * slopes * runs + np.float32(_SHORT) * (rises < CELLS)
        lengths += np.float32(_LONG / CELLS) * abs(rises - CELLS)
        return (
            _BENT_SQUARE * (self._square_weights * bent).sum(axis=0).astype(float)
            + _SLOPE * _distinct(slopes)
            + _ROW * len(xs) ** 2 * _distinct(ys)
            + (self._edge_weights * lengths).sum(axis=0)
        )

    def _scratch(self, xs: Grid) -> tuple[Grid, Flags, Flags, Flags]:
        """Arrays kept between calls: fresh memory costs more than the arithmetic done in it."""
        (nodes, batch), edges = xs.shape, len(self._upper)
        if (batch, xs.dtype) not in self._scratches:
            self._scratches[batch, xs.dtype] = (
                np.empty((3, nodes, edges, batch), xs.dtype),
                np.empty((2, nodes, edges, batch), bool),
                np.empty((2, edges, edges, batch), bool),
                self._disjoint[:, :, None].repeat(batch, 2),
            )
        return self._scratches[batch, xs.dtype]


def _squares(graph: Graph) -> list[tuple[int, ...]]:
    """The (top, left, right, bottom) of each interval of four nodes."""
    middles = defaultdict(list)
    for top, middle in graph.edges.tolist():
        for bottom in graph.children[middle]:
            middles[top, bottom].append(middle)
    return [(top, *pair, bottom) for (top, bottom), pair in middles.items() if len(pair) == 2]


def _count(flags: Flags) -> Grid:
    """The number of flags of each drawing. Bytes add up quickest, and `MAX_EDGES` fit in one."""
    return flags.view(np.uint8).sum(axis=0, dtype=np.uint8).sum(axis=0, dtype=np.int32)


def _distinct(values: NDArray[Any]) -> Grid:
    ordered = np.sort(values.T.astype(np.float32, order="C"))
    return (ordered[:, 1:] != ordered[:, :-1]).sum(axis=1)
