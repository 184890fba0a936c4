"""Nodes in layers, with few crossings of straight edges.

Barycentre sweeps order the layers from many random starts. The best is annealed by sifting, which
counts the crossings of the straight edges themselves: there are no dummy nodes to bend at. Last,
the nodes settle on a grid, clear of each other and of edges that pass by.

Reference: Sugiyama, Tagawa and Toda, "Methods for Visual Understanding of Hierarchical System
Structures", 1981; Matuszewski, Schönfeld and Molitor, "Using Sifting for k-Layer Straightline
Crossing Minimization", 1999.
"""

from __future__ import annotations

import numpy as np

from fca.drawing.layouts.graph import Dice, Floats, Graph, Ints
from fca.drawing.layouts.sifting import Row

_CLEARANCE = 0.2
_STRETCH = 0.02


def layered(graph: Graph, effort: float) -> Floats:
    dice, edges = Dice(), len(graph.edges)
    starts = barycentre_orders(graph, int(np.clip(effort * 6e7 / edges**2, 1, 48)), dice)
    ys = graph.levels.astype(float)
    xs = (
        min(starts.T, key=lambda xs: _crossings(graph, xs, ys))
        if starts.shape[1] > 1
        else starts[:, 0]
    )
    sweeps = int(effort * min(40, 6e7 / edges**2, 6000 / graph.size))
    for sweep in range(sweeps):
        heat = 0.9 * (edges / 100) ** 0.4 * (1 - (sweep + 1) / sweeps)
        _shuffle(graph, xs, ys, heat, dice)
    aspect = _aspect(xs, ys)
    xs = np.floor(2 * xs + 0.25) / 2
    if sweeps:
        settle(graph, xs, ys, aspect)
    return np.stack([xs, -aspect * ys], axis=1)


def barycentre_orders(graph: Graph, count: int, dice: Dice) -> Floats:
    """A column of x for each of `count` starts: every layer centred, with its nodes 1 apart."""
    levels = graph.levels
    weights = np.zeros((graph.size, graph.size), np.float32)
    weights[graph.upper, graph.lower] = 840 // (levels[graph.lower] - levels[graph.upper]) + 1
    weights += weights.T
    layers = [np.flatnonzero(levels == level) for level in range(levels.max() + 1)]
    wide = [(layer, weights[layer].astype(float)) for layer in layers if len(layer) > 1]
    xs = np.zeros((graph.size, count))
    for layer, _ in wide:
        xs[layer] = _ranks(dice.uniform(len(layer), count))
    for layer, pull in (wide + wide[::-1]) * (3 if graph.size < 50 else 10):
        xs[layer] = _ranks(pull @ xs / pull.sum(axis=1)[:, None] + xs[layer] / 64)
    return xs


def settle(graph: Graph, xs: Floats, ys: Floats, aspect: float) -> None:
    """Move nodes to free places nearby, first of all to where no edge grazes a node."""
    careful = graph.size <= 100
    step = 0.5
    for sweep in range(12 if careful else 2):
        moved = grazed = False
        for node in range(graph.size):
            reach = int((np.ptp(xs) / 2 + 2) / step)
            places = xs[node] + step * np.arange(-reach, reach + 1)
            row = Row(graph, xs, ys, node, ys[node], places + 1e-4)
            grazes = row.grazes(_CLEARANCE, aspect)
            costs = (
                row.crossings()
                + _pull(graph, xs) * row.lengths()
                + 1e6 * Row(graph, xs, ys, node, ys[node], places).taken(1 if step == 0.5 else 0.75)
            )
            costs += (4 * (sweep + 1) if careful else 0.5) * grazes
            costs[reach] -= 1e-3
            best = costs.argmin()
            xs[node] = places[best]
            moved, grazed = moved or best != reach, grazed or grazes[best] > 0
        if not (moved or grazed):
            return
        if grazed and sweep % 2:
            step = max(step / 2, 0.125)


def _ranks(keys: Floats) -> Floats:
    return keys.argsort(axis=0, kind="stable").argsort(axis=0) - (len(keys) - 1) / 2


def _pull(graph: Graph, xs: Floats) -> float:
    return 1.5 / (np.ptp(xs) + 2) ** 1.5


def _aspect(xs: Floats, ys: Floats) -> float:
    """The height of a layer, such that a wide diagram does not come out flat."""
    return float(max(1, 0.65 * np.ptp(xs) / np.ptp(ys)))


def _shuffle(graph: Graph, xs: Floats, ys: Floats, heat: float, dice: Dice) -> None:
    """Let each node take a cheap place in any layer open to it, and then make room for it."""
    pull = _pull(graph, xs)
    places = np.arange(xs.min() - 1.5, xs.max() + 1.5, 0.5)
    for node in np.argsort(ys, kind="stable").tolist():
        parents, children = graph.parents[node], graph.children[node]
        highest = ys[parents].max() + 1 if parents else ys[node]
        lowest = ys[children].min() - 1 if children else ys[node]
        depths = np.arange(max(highest, ys[node] - 1), min(lowest, ys[node] + 1) + 1)
        luck = dice.uniform(len(depths) * len(places) + 1)
        shifted = places + luck[-1] / 2
        rows = [Row(graph, xs, ys, node, y, shifted) for y in depths]
        costs = np.concatenate([row.crossings() + pull * row.lengths() for row in rows])
        depth, place = divmod((costs + heat * np.log(-np.log(luck[:-1]))).argmin(), len(places))
        xs[node], ys[node] = shifted[place], depths[depth]
        _spread(xs, np.flatnonzero(ys == ys[node]))


def _spread(xs: Floats, layer: Ints) -> None:
    """Push the nodes of a layer 1 apart, in their order."""
    layer = layer[xs[layer].argsort(kind="stable")]
    ranks = np.arange(len(layer))
    slack = xs[layer] - ranks
    xs[layer] = (
        np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]
    ) / 2 + ranks


def _crossings(graph: Graph, xs: Floats, ys: Floats) -> int:
    upper, lower = graph.upper, graph.lower
    run, rise = xs[lower] - xs[upper], ys[lower] - ys[upper]
    sides = np.sign(run * (ys[:, None] - ys[upper]) - rise * (xs[:, None] - xs[upper])).astype(
        np.int8
    )
    straddles = sides[upper] * sides[lower] < 0
    return np.count_nonzero(straddles & straddles.T) // 2
