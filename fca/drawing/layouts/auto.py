"""The default layout: additive and layered drawings compete, and are refined, by one measure."""

from __future__ import annotations

import numpy as np

from fca.drawing.layouts.additive import additive_starts
from fca.drawing.layouts.graph import CAREFUL_NODES, Floats, Graph
from fca.drawing.layouts.layered import barycentre_orders, layer_height, layered
from fca.drawing.layouts.measure import MAX_EDGES, TOUCH
from fca.drawing.layouts.search import BATCH, Drawings, Search, on_grid
from fca.drawing.layouts.sifting import cleared

# Up to this size a drawing should take no longer than Python takes to start.
_TEXTBOOK_NODES, _TEXTBOOK_EDGES = 40, 80
_ADDITIVE_STAGES = ((16, 0), (8, 1), (4, 2))
_FREE_STAGES = ((4, 2), (2, 5), (1, TOUCH))
_MANY_ATOMS = 9
_LOPSIDED, _PRICE_OF_BALANCE, _BALANCING_STEPS = 0.03, 1.12, 45


def auto(graph: Graph, effort: float) -> Floats:
    if len(graph.edges) > MAX_EDGES or graph.size > CAREFUL_NODES:
        return layered(graph, effort)
    # A dense or a shallow order has no squares to show, and a search would only scatter it.
    if len(graph.edges) > 3 * graph.size or _is_shallow(graph):
        return layered(graph, effort, half_layers=False)
    search = Search(graph)
    small = graph.size <= _TEXTBOOK_NODES and len(graph.edges) <= _TEXTBOOK_EDGES
    steps = round(effort * (min(2 * graph.size, 26, 750 / len(graph.edges) + 2) if small else 100))
    hang = len(graph.parents[-1]) > 1 and _has_bottom(graph)

    orders = barycentre_orders(graph, BATCH, search.dice)
    starts = search.measured(*additive_starts(graph, orders, search.dice), hang)
    additives = search.improve(starts, graph.attribute_sets, _ADDITIVE_STAGES, steps * 2 // 5, hang)
    xs, ys = _quick_layers(graph, orders) if small and effort <= 1 else _annealed_layers(graph)
    layers = search.measured(on_grid(xs), on_grid(ys), hang and small)

    rivals = additives.best(2, 2).join(layers.best(2, 1))
    sets = np.concatenate([graph.attribute_sets, graph.object_sets, np.eye(graph.size, dtype=bool)])
    best = search.improve(rivals, sets, _FREE_STAGES, steps * 3 // 5).best(1)
    if _is_graded(graph):
        best = _balanced(search, best, orders)
    return cleared(graph, best.positions())


def _has_bottom(graph: Graph) -> bool:
    return bool(graph.at_or_below[:, -1].all())


def _is_graded(graph: Graph) -> bool:
    return bool((graph.levels[graph.lower] - graph.levels[graph.upper] == 1).all())


def _is_shallow(graph: Graph) -> bool:
    """Whether it has three layers and a bottom at most, or is as wide as a few nominal scales."""
    if _is_graded(graph) and _has_bottom(graph) and len(graph.parents[-1]) >= _MANY_ATOMS:
        return True
    return graph.size > 12 and graph.levels.max() <= 2 + _has_bottom(graph)


def _lopsidedness(graph: Graph, drawing: Drawings) -> float:
    """How far the middle of a layer is from that of the drawing, on average and in widths."""
    xs = drawing.xs[:, 0].astype(float)
    layers = [xs[graph.levels == level] for level in range(graph.levels.max() + 1)]
    middles = np.array([layer.min() + layer.max() for layer in layers])
    return float(abs(middles - xs.min() - xs.max()).mean() / (2 * np.ptp(xs) + 1))


def _balanced(search: Search, best: Drawings, orders: Floats) -> Drawings:
    """In place of a drawing that leans or has ragged layers, an upright one that is about as good.

    That starts from centred layers and moves single nodes, as shifting sets is what makes it lean.
    """
    graph = search.graph
    leans = _lopsidedness(graph, best) > _LOPSIDED
    if not leans and len(set(best.ys[:, 0].tolist())) == graph.levels.max() + 1:
        return best
    xs, ys = _quick_layers(graph, orders)
    starts, nodes = search.measured(on_grid(xs), on_grid(ys)), np.eye(graph.size, dtype=bool)
    upright = search.improve(starts, nodes, _FREE_STAGES, _BALANCING_STEPS).best(1)
    is_fair = upright.faults[0] < (_PRICE_OF_BALANCE if leans else 1) * best.faults[0]
    is_upright = not upright.touches[0] and _lopsidedness(graph, upright) <= _LOPSIDED
    return upright if is_fair and is_upright else best


def _quick_layers(graph: Graph, orders: Floats) -> tuple[Floats, Floats]:
    """The barycentre orders, narrow or wide, and low or tall."""
    heights = np.resize([1.0, 1.0, *[layer_height(graph, orders)] * 2], BATCH)
    return orders * np.resize([1, 1.5], BATCH), np.outer(graph.levels.astype(float), heights)


def _annealed_layers(graph: Graph) -> tuple[Floats, Floats]:
    """One good layered drawing, at many sizes: they fall on the grid in different ways."""
    (xs, ys), sizes = layered(graph, 1, half_layers=False).T, np.linspace(1, 1.5, BATCH)
    return np.outer(xs, sizes), np.outer(-ys, sizes)
