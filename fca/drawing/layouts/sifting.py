"""The cost of every place along a row for one node, with all edges straight.

Seen from a neighbour, each other edge casts a shadow on the row: the places from which the edge
to that neighbour would cross it. Nodes cast shadows too. Adding up the shadows prices the whole
row at once.
"""

from __future__ import annotations

import numpy as np

from fca.drawing.layouts.graph import Floats, Graph, Ints

_TINY = 1e-7


class Row:
    """The places `left`, `left + step`, ... at depth `y`, for `node`. Depth grows downwards."""

    def __init__(
        self, graph: Graph, xs: Floats, ys: Floats, node: int, y: float, places: Floats
    ) -> None:
        self.graph, self.xs, self.ys, self.node, self.y, self.places = (
            graph,
            xs,
            ys,
            node,
            y,
            places,
        )
        self.neighbours = np.array(graph.parents[node] + graph.children[node])
        self.from_x, self.from_y = xs[self.neighbours, None], ys[self.neighbours, None]
        tops, bottoms = ys[graph.upper], ys[graph.lower]
        near = (tops < max(y, self.from_y.max())) & (bottoms > min(y, self.from_y.min()))
        near = (near & (graph.upper != node) & (graph.lower != node)).nonzero()[0]
        self.upper, self.lower = graph.upper[near], graph.lower[near]
        self.tops, self.bottoms = tops[near], bottoms[near]
        self.slopes = (xs[self.lower] - xs[self.upper]) / (self.bottoms - self.tops)
        self.intercepts = xs[self.upper] - self.slopes * self.tops

    def crossings(self) -> Ints:
        """How many edges the node's edges would cross."""
        ends = self.neighbours[:, None]
        first = np.maximum(self.tops, np.minimum(self.from_y + _TINY, self.y))
        last = np.minimum(self.bottoms, np.maximum(self.from_y - _TINY, self.y))
        own, other = ((first < last) & (self.upper != ends) & (self.lower != ends)).nonzero()
        x, y, slope = self.from_x[own, 0], self.from_y[own, 0], self.slopes[other]
        offset = (self.intercepts[other] + slope * y - x) * (self.y - y)
        parallel = x + slope * (self.y - y)
        a = parallel + offset / (first[own, other] - y)
        b = parallel + offset / (last[own, other] - y)
        return self._covered(np.minimum(a, b), np.maximum(a, b))

    def grazes(self, clearance: float, aspect: float) -> Ints:
        """How many times an edge would pass a node within `clearance`, a layer being `aspect` high."""
        through = (self.tops < self.y) & (self.bottoms > self.y)
        slopes = self.slopes[through]
        centres = self.intercepts[through] + slopes * self.y
        margins = clearance * np.hypot(1, slopes / aspect)
        shares = (self.ys - self.from_y) / (self.y - self.from_y)
        shares[:, self.node] = 0
        own, other = ((shares > 0) & (shares < 1)).nonzero()
        x, shares = self.from_x[own, 0], shares[own, other]
        slopes = (self.xs[other] - x) / (self.ys[other] - self.from_y[own, 0])
        centres = np.concatenate([centres, x + (self.xs[other] - x) / shares])
        margins = np.concatenate([margins, clearance * np.hypot(1, slopes / aspect) / shares])
        return self._covered(centres - margins, centres + margins)

    def taken(self, gap: float) -> Ints:
        """How many other nodes of the row are nearer than `gap`."""
        beside = self.ys == self.y
        beside[self.node] = False
        return self._covered(self.xs[beside] - gap + _TINY, self.xs[beside] + gap - _TINY)

    def lengths(self) -> Floats:
        """The sum of the squared sideways runs of the node's edges, each divided by its rise."""
        return ((self.places - self.from_x) ** 2 / abs(self.y - self.from_y)).sum(axis=0)

    def _covered(self, starts: Floats, ends: Floats) -> Ints:
        """For each place, the number of intervals that hold it."""
        left, step, size = self.places[0], self.places[1] - self.places[0], len(self.places)
        cells = (np.concatenate([starts, ends]) - (left - step)) / step
        cells = np.minimum(np.maximum(cells, 0), size).astype(np.intp)
        opened = np.bincount(cells[: len(starts)], minlength=size + 1)
        return (opened - np.bincount(cells[len(starts) :], minlength=size + 1)).cumsum()[:-1]
