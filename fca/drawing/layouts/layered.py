"""Nodes in layers, with few crossings of straight edges.

Barycentre sweeps order the layers from many random starts. The best is annealed by sifting, which
counts the crossings of the straight edges themselves: there are no dummy nodes to bend at. Then
the nodes settle on a grid, clear of each other and of the edges that pass by.

Reference: Sugiyama, Tagawa and Toda, "Methods for Visual Understanding of Hierarchical System
Structures", 1981; Matuszewski, Schönfeld and Molitor, "Using Sifting for k-Layer Straightline
Crossing Minimization", 1999.
"""

from __future__ import annotations

from functools import partial

import numpy as np

from fca.drawing.layouts.graph import CAREFUL_NODES, Dice, Floats, Graph, Ints
from fca.drawing.layouts.sifting import Row, cleared

# In crossings: for a node a layer away from its own, and for the top or bottom a unit off centre.
_DISCIPLINE = 1.0
_CENTRING = 1.0
# Comparing starts and sweeping both take time in the square of the edges. These bound that work.
_START_WORK, _SWEEP_WORK = 1e7, 8e6
_GRID, _WIDENING, _GAP = 0.25, 1.1, 0.75


def layered(graph: Graph, effort: float, half_layers: bool = True) -> Floats:
    """Where edges skip layers anyway, `half_layers` lets a node stop between two."""
    dice, edges = Dice(), len(graph.edges)
    starts = barycentre_orders(graph, int(np.clip(effort * _START_WORK / edges**2, 1, 64)), dice)
    starts *= _spacing(graph, np.bincount(graph.levels)[graph.levels, None])
    if starts.shape[1] > 1:
        crossings = [_crossings(graph, np.stack([xs, graph.levels], axis=1)) for xs in starts.T]
        if 0 in crossings and graph.size <= CAREFUL_NODES:  # annealing could only ruffle it
            xs = starts[:, crossings.index(0)]
            return cleared(graph, np.stack([xs, -layer_height(graph, xs) * graph.levels], axis=1))
        starts = starts[:, np.argsort(crossings, kind="stable")]
    # A small order is cheap, and one run of annealing is a matter of luck there.
    runs = int(np.clip(effort * 80 / graph.size, 1, 4))
    sweeps = int(effort * min(30, 4000 / graph.size, _SWEEP_WORK / edges**2))
    skips = (graph.levels[graph.lower] - graph.levels[graph.upper] > 1).any()
    stride = 0.5 if half_layers and skips else 1
    found = [_annealed(_Annealer(graph, xs, stride, dice), sweeps) for xs in starts.T[:runs]]
    return min(found, key=partial(_crossings, graph)) if len(found) > 1 else found[0]


def barycentre_orders(graph: Graph, count: int, dice: Dice) -> Floats:
    """A column of x for each of `count` starts: every layer centred, with its nodes 1 apart."""
    levels = graph.levels
    # Whole weights keep the sums exact, and so the same with any linear algebra library.
    weights = np.zeros((graph.size, graph.size), np.uint8)
    weights[graph.upper, graph.lower] = 60 // (levels[graph.lower] - levels[graph.upper]) + 1
    weights = weights + weights.T
    layers = [np.flatnonzero(levels == level) for level in range(levels.max() + 1)]
    wide = [(layer, weights[layer].astype(float)) for layer in layers if len(layer) > 1]
    xs = np.zeros((graph.size, count))
    for layer, _ in wide:
        xs[layer] = _ranks(dice.uniform(len(layer), count))
    for layer, pull in (wide + wide[::-1]) * (2 if graph.size < 50 else 10):
        xs[layer] = _ranks(pull @ xs / pull.sum(axis=1)[:, None] + xs[layer] / 64)
    return xs


def _ranks(keys: Floats) -> Floats:
    return keys.argsort(axis=0, kind="stable").argsort(axis=0) - (len(keys) - 1) / 2


def layer_height(graph: Graph, xs: Floats) -> float:
    """Tall for a wide diagram. It is a whole or half number, so that depths compare exactly."""
    return max(1.0, round(1.4 * np.ptp(xs) / graph.levels.max()) / 2)


def _spacing(graph: Graph, length: Ints | int) -> Floats | float:
    """In a large order the short layers are spread out, or their labels would find no room."""
    if graph.size <= CAREFUL_NODES:
        return 1.0
    return np.sqrt(np.maximum(np.bincount(graph.levels).max() / length, 1))


def _crossings(graph: Graph, positions: Floats) -> int:
    upper, lower, (xs, ys) = graph.upper, graph.lower, positions.T
    run, rise = xs[lower] - xs[upper], ys[lower] - ys[upper]
    aside = run * (ys[:, None] - ys[upper]) - rise * (xs[:, None] - xs[upper])
    sides = np.sign(aside).astype(np.int8)
    straddles = sides[upper] * sides[lower] < 0
    return int(np.count_nonzero(straddles & straddles.T)) // 2


def _annealed(annealer: _Annealer, sweeps: int) -> Floats:
    graph = annealer.graph
    careful = graph.size <= CAREFUL_NODES
    hottest = 1.6 * (len(graph.edges) / 100) ** 0.4
    for heat in np.linspace(0, hottest * min(1, sweeps / 20), sweeps)[::-1]:
        annealer.shuffle(heat)
    if graph.size <= 2 * CAREFUL_NODES:
        annealer.snap()
        for progress in np.linspace(1, 0, max(sweeps // 2, 2))[::-1]:
            strictness = 0.5 + (6 if careful else 1) * progress**2
            annealer.settle(0.3 * hottest * (1 - progress), strictness)
    positions = np.stack([annealer.xs, -annealer.ys], axis=1)
    return cleared(graph, positions) if careful else positions


class _Annealer:
    """Moves one node at a time, along its layer or `stride` layers up or down."""

    def __init__(self, graph: Graph, xs: Floats, stride: float, dice: Dice) -> None:
        self.graph, self.dice, self.xs = graph, dice, xs.copy()
        levels = graph.levels
        self.height = layer_height(graph, xs)
        self.ys = levels * self.height
        self.step = stride * self.height
        self.pull = 3.5 * self.height / (np.ptp(xs) + 2) ** 1.5
        self.discipline = _DISCIPLINE * (len(graph.edges) / 100) ** 0.5
        self.poles = [
            covers.index([]) for covers in (graph.parents, graph.children) if covers.count([]) == 1
        ]
        self.nodes = np.argsort(levels, kind="stable").tolist()

    def shuffle(self, heat: float) -> None:
        """Each node takes a cheap place, taken or not, and its layer makes room."""
        places = np.arange(self.xs.min() - 1.5, self.xs.max() + 1.5, 0.5)
        for node, offset in zip(self.nodes, self.dice.uniform(self.graph.size) / 2, strict=True):
            rows = self._rows(node, places + offset)
            self._move(node, rows, [self._cost(row) for row in rows], heat)
            layer = np.flatnonzero(self.ys == self.ys[node])
            layer = layer[self.xs[layer].argsort(kind="stable")]
            ranks = np.arange(len(layer)) * _spacing(self.graph, len(layer))
            slack = self.xs[layer] - ranks
            pushed = np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]
            self.xs[layer] = pushed / 2 + ranks

    def snap(self) -> None:
        """Put the nodes on the grid, with a little room to move in."""
        self.xs = np.floor(_WIDENING * self.xs / _GRID + 0.5) * _GRID

    def settle(self, heat: float, strictness: float) -> None:
        """Each node takes a cheap free place of the grid. A graze costs `strictness` crossings."""
        places = np.arange(self.xs.min() - 1, self.xs.max() + 1 + _GRID, _GRID)
        for node in self.nodes:
            rows = self._rows(node, places)
            costs = [
                self._cost(row) + strictness * row.grazes() + 1e6 * row.crowding(_GAP)
                for row in rows
            ]
            self._move(node, rows, costs, heat)

    def _rows(self, node: int, places: Floats) -> list[Row]:
        """The node's own layer, and one beside it if the order allows."""
        ys, parents, children = self.ys, self.graph.parents[node], self.graph.children[node]
        # The top and the bottom may step out by half a layer, to widen their fans.
        ceiling = ys[parents].max() if parents else -self.height
        floor = ys[children].min() if children else (self.graph.levels.max() + 1) * self.height
        others = [y for y in (ys[node] - self.step, ys[node] + self.step) if ceiling < y < floor]
        if len(others) == 2:
            del others[int(self.dice.below(2))]
        return [Row(self.graph, self.xs, ys, node, y, places) for y in (ys[node], *others)]

    def _cost(self, row: Row) -> Floats:
        node = row.node
        astray = abs(row.y / self.height - self.graph.levels[node]) + bool(row.y % self.height)
        costs = row.crossings() + self.pull * row.flatness() + self.discipline * astray
        if node in self.poles:
            costs += _CENTRING * abs(row.places - (self.xs.min() + self.xs.max()) / 2)
        return costs

    def _move(self, node: int, rows: list[Row], costs: list[Floats], heat: float) -> None:
        prices = np.concatenate(costs)
        prices += heat * self.dice.gumbel(len(prices))
        row, place = divmod(int(prices.argmin()), len(costs[0]))
        self.xs[node], self.ys[node] = rows[row].places[place], rows[row].y
