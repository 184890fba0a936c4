"""Attribute-additive diagrams: a concept lies at the sum of its attributes' vectors.

Reference: Ganter and Wille, "Formal Concept Analysis: Mathematical Foundations", 1999.
"""

from __future__ import annotations

from itertools import count

import numpy as np

from fca.drawing.layouts.graph import Dice, Floats, Graph
from fca.drawing.layouts.layered import barycentre_orders
from fca.drawing.layouts.measure import CELLS, MAX_EDGES, TOUCH, Grid
from fca.drawing.layouts.search import BATCH, Search, on_grid

_STAGES = ((16, 0.5), (8, 2), (4, 5), (2, TOUCH))
_HALVINGS = 4


def additive(graph: Graph, effort: float) -> Floats:
    """Search for vectors on a grid, which is made finer for as long as a node is touched."""
    if len(graph.edges) > MAX_EDGES:
        return _unsearched(graph)
    search, sets = Search(graph), graph.attribute_sets
    steps = int(effort * min(80, 4 * graph.size))
    orders = barycentre_orders(graph, BATCH, search.dice)
    starts = search.measured(*additive_starts(graph, orders, search.dice))
    best = search.improve(starts, sets, _STAGES, steps).best(1)
    for halvings in range(_HALVINGS + 1):
        if not best.touches[0]:
            return best.positions() / 2**halvings
        finer = search.measured(2 * best.xs, 2 * best.ys)
        best = search.improve(finer, sets, ((1, 1000 * TOUCH),), 6)
    return _unsearched(graph)


def additive_starts(graph: Graph, orders: Floats, dice: Dice) -> tuple[Grid, Grid]:
    """For each layered drawing, an additive one that comes close to it, at a random width."""
    runs = _fitted_runs(graph, orders) * (0.8 + 0.6 * dice.uniform(orders.shape[1]))
    runs += (dice.uniform(*runs.shape) - 0.5) / CELLS
    rises = 1 + (abs(runs) - 1).clip(0) * (1.2 * dice.uniform(orders.shape[1]) - 0.3).clip(0)
    has = graph.attribute_sets.T / CELLS
    return on_grid(has @ on_grid(runs)), on_grid(has @ on_grid(rises))


def _fitted_runs(graph: Graph, orders: Floats) -> Floats:
    """The x of each attribute's vector, by least squares. The bottom would only distort the fit."""
    has = graph.attribute_sets.T[:-1].astype(float)
    has -= has.mean(axis=0)
    return np.linalg.solve(has.T @ has + 0.05 * np.eye(has.shape[1]), has.T @ orders[:-1])


def _unsearched(graph: Graph) -> Floats:
    """Fitted vectors on a grid, each moved just as far as keeps different concepts apart."""
    runs = _fitted_runs(graph, barycentre_orders(graph, 1, Dice()))[:, 0]
    rise = max(1, round(float(np.abs(runs).mean())))
    points = np.zeros(graph.size, complex)
    for has, run in zip(graph.attribute_sets, runs.round(6).round().tolist(), strict=True):
        staying = set(points[~has].tolist())
        nearby = (run + (tried + 1) // 2 * (-1) ** tried - 1j * rise for tried in count())
        points[has] += next(v for v in nearby if staying.isdisjoint((points[has] + v).tolist()))
    return np.stack([points.real, points.imag], axis=1)
