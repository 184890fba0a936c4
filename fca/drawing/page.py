"""A layout of a few nodes with long labels, which keeps to the width of a page.

Layers would set twenty such labels side by side. Here a node and its label move as one, anywhere
below its parents and above its children, by simulated annealing. Lengths are pixels, y grows
downwards, and the page's middle is at x = 0.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from fca.drawing.layouts.graph import Dice, Floats, Graph, Ints, crossing
from fca.drawing.placement import ANCHORS, Placement

MAX_NODES = 60
PAGE_WIDTH, _TALL = 940.0, 760.0

_LOOSENESS = 5.0  # the area of the page, in areas of labels
_START_HEIGHT, _STRETCH, _MOST_STRETCHES = 0.6, 1.06, 4
_GRID, _LEAST_RISE, _GAP = 8.0, 40.0, 4.0
_SWEEPS, _TRIES, _PRICED = 12, 160, 56
# Where a label lies from its node, right, left, below or above, and how much that is disliked.
_WAYS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)], np.float32)
_DISLIKES = np.array([0, 0.1, 0.1, 0.1])
# In crossings of two edges.
_THROUGH_NODE, _THROUGH_LABEL, _HEAT = 40.0, 5.0, 0.5
_LENGTH, _FLATNESS, _DEPTH, _OFF_CENTRE = 0.004, 0.12, 0.004, 0.05


def place_on_page(edges: Ints, radii: Floats, sizes: Floats, effort: float) -> Placement:
    """Each node has one label, of a (width, height) in `sizes`. None overlaps a label or a node."""
    page = _Page(Graph(len(radii), edges), radii, sizes)
    for heat in np.linspace(1, 0, max(round(_SWEEPS * effort), 2)):
        for node in range(len(radii)):
            page.move(node, heat)
    page.separate()
    for _ in range(_MOST_STRETCHES):
        if not (troubled := page.troubled()):
            break
        page.stretch()
        for node in troubled * 2:
            page.move(node, 0)
        page.separate()
    middles, halves = page.labels(slice(None), page.points, page.ways), sizes / 2
    anchors = [ANCHORS[int(side)] for side in _WAYS[page.ways, 0]]
    return Placement(
        page.points.astype(float), np.c_[middles - halves, middles + halves], anchors, 0
    )


class _Page:
    def __init__(self, graph: Graph, radii: Floats, sizes: Floats) -> None:
        self.graph, self.dice = graph, Dice()
        self.radii, self.halves = radii.astype(np.float32), (sizes / 2).astype(np.float32)
        self._discs = np.repeat(self.radii[:, None] + _GAP, 2, axis=1)
        area = _LOOSENESS * (sizes + 16).prod(axis=1).sum()
        self.width = max(min(PAGE_WIDTH, 1.4 * area**0.5), 2 * sizes[:, 0].max() + 120)
        self.points = self._fanned(min(_START_HEIGHT * area / self.width, _TALL))
        self.ways = (self.points[:, 0] < 0).astype(np.intp)

    def labels(self, nodes: Any, points: Floats, ways: Ints) -> Floats:
        """The middles of labels."""
        return points + _WAYS[ways] * (self.halves[nodes] + self.radii[nodes, None] + _GAP)

    def move(self, node: int, heat: float) -> None:
        """Let a node stay, or take one of many random places, most of them near its own."""
        graph, dice, here = self.graph, self.dice, self.points[node]
        reach = self.width * dice.uniform(_TRIES, 1) ** 2.5
        points = _snapped(here + reach * (2 * dice.uniform(_TRIES, 2) - 1))
        ways = dice.below(len(_WAYS), _TRIES)
        points[: len(_WAYS)], ways[: len(_WAYS)] = here, range(len(_WAYS))
        room = self.width / 2 - self.halves[node, 0]
        outside = (abs(x := self.labels(node, points, ways)[:, 0]) - room).clip(0) * np.sign(x)
        points[:, 0] -= np.sign(outside) * np.ceil(abs(outside) / _GRID) * _GRID
        highest = self.points[graph.parents[node], 1].max(initial=-_LEAST_RISE) + _LEAST_RISE
        lowest = self.points[graph.children[node], 1].min(initial=np.inf) - _LEAST_RISE
        points[:, 1] = points[:, 1].clip(highest, lowest)
        others = np.delete(np.arange(graph.size), node)
        overlaps = self._overlaps(node, points, ways, others)
        clear = np.flatnonzero(overlaps == overlaps.min())[:_PRICED]
        costs = self._costs(node, points[clear], ways[clear], others)
        best = clear[(costs + _HEAT * heat * dice.gumbel(len(clear))).argmin()]
        self.points[node], self.ways[node] = points[best], ways[best]

    def troubled(self) -> list[int]:
        """The nodes that an edge runs through, or whose label it does, and that edge's ends."""
        graph = self.graph
        tops, bottoms = self.points[graph.upper, None], self.points[graph.lower, None]
        hits = _through(tops, bottoms, self.points, self._discs)
        hits[np.arange(len(hits)), graph.edges.T] = False
        hits |= _through(
            tops, bottoms, self.labels(slice(None), self.points, self.ways), self.halves
        )
        edges, nodes = hits.nonzero()
        return sorted({*nodes.tolist(), *graph.edges[edges].ravel().tolist()})

    def stretch(self) -> None:
        """Make room, for as long as the picture is no taller than a page."""
        if np.ptp(self.points[:, 1]) < _TALL:
            self.points = _snapped(self.points * (1, _STRETCH))

    def separate(self) -> None:
        """Push down whatever still overlaps something higher, along with all that lies lower."""
        order = self.points[:, 1].argsort(kind="stable")
        for at, node in enumerate(order):
            while (
                at and self._overlaps(node, self.points[[node]], self.ways[[node]], order[:at])[0]
            ):
                self.points[order[at:], 1] += _GRID

    def _costs(self, node: int, points: Floats, ways: Ints, others: Ints) -> Floats:
        graph = self.graph
        ends = self.points[graph.parents[node] + graph.children[node]]
        is_far = (graph.edges != node).all(axis=1)
        tops, bottoms = self.points[graph.upper[is_far]], self.points[graph.lower[is_far]]
        middles, starts = self.labels(node, points, ways)[:, None], points[:, None]

        def hits(nodes: Ints, centres: Floats, halves: Floats) -> Ints:
            found = _through(starts[:, None], ends[:, None], centres[nodes], halves[nodes])
            return found.sum(axis=(1, 2))

        # An edge always touches the disc at its other end, which adds the same to every cost.
        nodes = hits(others, self.points, self._discs)
        nodes += _through(tops, bottoms, starts, self._discs[node]).sum(axis=1)
        labels = hits(others, self.labels(slice(None), self.points, self.ways), self.halves)
        labels += _through(tops, bottoms, middles, self.halves[node]).sum(axis=1)
        labels += _through(starts, ends, middles, self.halves[node]).sum(axis=1)
        crossings = crossing(starts[:, None], ends[:, None], tops, bottoms).sum(axis=(1, 2))
        runs, rises = abs(starts - ends).transpose(2, 0, 1)
        shape = _LENGTH * np.hypot(runs, rises) + _FLATNESS * (runs / rises - 1.5).clip(0) ** 2
        is_sole_top = not graph.parents[node] and graph.parents.count([]) == 1
        return (
            _THROUGH_NODE * nodes
            + _THROUGH_LABEL * labels
            + crossings
            + shape.sum(axis=1)
            + _DISLIKES[ways]
            + _DEPTH * points[:, 1]
            + _OFF_CENTRE * is_sole_top * abs(points[:, 0])
        )

    def _overlaps(self, node: int, points: Floats, ways: Ints, others: Ints) -> Ints:
        """How many of the others come too near. A node and its label take one box."""
        low, high = self._boxes(node, points, ways)
        lows, highs = self._boxes(others, self.points[others], self.ways[others])
        across = (low[:, :1] < highs[:, 0]) & (high[:, :1] > lows[:, 0])
        return (across & (low[:, 1:] < highs[:, 1]) & (high[:, 1:] > lows[:, 1])).sum(axis=1)

    def _boxes(self, nodes: Any, points: Floats, ways: Ints) -> tuple[Floats, Floats]:
        middles, halves = self.labels(nodes, points, ways), self.halves[nodes]
        radii = self.radii[nodes, None]
        low = np.minimum(middles - halves, points - radii)
        return low - 1.5 * _GAP, np.maximum(middles + halves, points + radii) + 1.5 * _GAP

    def _fanned(self, height: float) -> Floats:
        """A start: the leaves around a U, family by family, and parents on the way to them."""
        graph = self.graph
        paths: list[tuple[int, ...]] = []
        for node, parents in enumerate(graph.parents):
            paths.append((*(paths[parents[-1]] if parents else ()), node))
        leaves = [path[-1] for path in sorted(paths) if not graph.children[path[-1]]]
        along = (np.arange(len(leaves)) + 0.5) / len(leaves)
        points: Floats = np.zeros((graph.size, 2))
        points[leaves, 0] = np.interp(along, [0, 0.3, 0.7, 1], [-1, -0.8, 0.8, 1]) * self.width / 4
        points[leaves, 1] = np.interp(along, [0, 0.42, 0.58, 1], [0.1, 1, 1, 0.1]) * height
        for node in reversed(range(graph.size)):
            if below := graph.children[node]:
                share = 1 - 1 / len(paths[node])
                points[node] = share * points[below, 0].mean(), share * points[below, 1].min()
        points = _snapped(points)
        for upper, lower in graph.edges.tolist():
            points[lower, 1] = max(points[lower, 1], points[upper, 1] + _LEAST_RISE)
        return points


def _snapped(points: Floats) -> Floats:
    return (np.round(points / _GRID) * _GRID).astype(np.float32)


def _through(a: Floats, b: Floats, middles: Floats, halves: Floats) -> Any:
    """Whether lines from `a` to `b` meet boxes: they do unless an axis or the line parts them."""
    run, rise = (b[..., 0] - a[..., 0]) / 2, (b[..., 1] - a[..., 1]) / 2
    x, y = middles[..., 0] - (a[..., 0] + run), middles[..., 1] - (a[..., 1] + rise)
    wide, tall = halves[..., 0], halves[..., 1]
    near = (abs(x) < wide + abs(run)) & (abs(y) < tall + abs(rise))
    return near & (abs(x * rise - y * run) < wide * abs(rise) + tall * abs(run))
