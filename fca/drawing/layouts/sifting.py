"""The cost of every place along a row for one node, with all edges straight.

Seen from a neighbour, each other edge casts a shadow on the row: the places from which the edge
to that neighbour would cross it. Nodes cast shadows too. Adding up the shadows prices the whole
row at once. Here `ys` are depths, which grow downwards.
"""

from __future__ import annotations

import numpy as np

from fca.drawing.layouts.graph import Floats, Graph, Ints, edge_distances

CLEARANCE = 0.16
_TINY = 1e-7


class Row:
    """Evenly spaced `places` at depth `y`, for `node`."""

    def __init__(
        self, graph: Graph, xs: Floats, ys: Floats, node: int, y: float, places: Floats
    ) -> None:
        self.xs, self.ys, self.node, self.y, self.places = xs, ys, node, y, places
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
        sharing = (first < last) & (self.upper != ends) & (self.lower != ends)
        own, other = sharing.nonzero()
        x, y, slope = self.from_x.take(own), self.from_y.take(own), self.slopes[other]
        offset = (self.intercepts[other] + slope * y - x) * (self.y - y)
        parallel = x + slope * (self.y - y)
        a, b = parallel + offset / (first[sharing] - y), parallel + offset / (last[sharing] - y)
        return self._covered(np.minimum(a, b), np.maximum(a, b))

    def grazes(self) -> Ints:
        """How often an edge would pass this node, or its edges another, within `CLEARANCE`."""
        through = (self.tops <= self.y) & (self.bottoms >= self.y)
        slopes = self.slopes[through]
        centres = self.intercepts[through] + slopes * self.y
        margins = CLEARANCE * np.hypot(1, slopes)
        shares = (self.ys - self.from_y) / (self.y - self.from_y)
        shares[:, self.node] = 0
        own, other = ((shares > 0) & (shares <= 1)).nonzero()
        x, shares = self.from_x.take(own), shares[own, other]
        slopes = (self.xs[other] - x) / (self.ys[other] - self.from_y.take(own))
        centres = np.concatenate([centres, x + (self.xs[other] - x) / shares])
        margins = np.concatenate([margins, CLEARANCE * np.hypot(1, slopes) / shares])
        return self._covered(centres - margins, centres + margins)

    def crowding(self, gap: float) -> Ints:
        """How many other nodes would be nearer than `gap`."""
        room = gap**2 - (self.ys - self.y) ** 2 - _TINY
        room[self.node] = 0
        centres, margins = self.xs[room > 0], np.sqrt(room[room > 0])
        return self._covered(centres - margins, centres + margins)

    def flatness(self) -> Floats:
        """The sum, over the node's edges, of the squared run divided by the rise."""
        return ((self.places - self.from_x) ** 2 / abs(self.y - self.from_y)).sum(axis=0)

    def _covered(self, starts: Floats, ends: Floats) -> Ints:
        """For each place, the number of intervals that hold it."""
        left, step, size = self.places[0], self.places[1] - self.places[0], len(self.places)
        cells = (np.concatenate([starts, ends]) - (left - step)) / step
        cells = np.minimum(np.maximum(cells, 0), size).astype(np.intp)
        opened = np.bincount(cells[: len(starts)], minlength=size + 1)
        return (opened - np.bincount(cells[len(starts) :], minlength=size + 1)).cumsum()[:-1]


def cleared(graph: Graph, positions: Floats) -> Floats:
    """Nudge sideways the nodes that an edge grazes, and failing that the ends of that edge."""
    xs, ys = positions[:, 0].copy(), -positions[:, 1]
    for attempt in range(12):
        positions = np.stack([xs, -ys], axis=1)
        grazed, grazing = (edge_distances(positions, graph.edges) < 0.9 * CLEARANCE).nonzero()
        if not len(grazed):
            break
        ends = graph.edges[grazing].ravel().tolist() if attempt else []
        if attempt % 3 == 2:
            xs, ys = xs * 1.25, ys * 1.25
        shifts = np.arange(-24, 25) / 8
        for node in dict.fromkeys(grazed.tolist() + ends):
            row = Row(graph, xs, ys, node, ys[node], xs[node] + shifts)
            costs = 8 * row.grazes() + 30 * row.crowding(0.6) + abs(shifts) + row.crossings() / 2
            xs[node] = row.places[costs.argmin()]
    return np.stack([xs, -ys], axis=1)
