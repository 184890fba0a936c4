"""The default layout: additive and layered drawings compete, and are refined, by one measure."""

from __future__ import annotations

import numpy as np

from fca.drawing.layouts.additive import additive_starts
from fca.drawing.layouts.graph import CAREFUL_NODES, Floats, Graph
from fca.drawing.layouts.layered import barycentre_orders, layer_height, layered
from fca.drawing.layouts.measure import MAX_EDGES, TOUCH
from fca.drawing.layouts.search import BATCH, Search, on_grid
from fca.drawing.layouts.sifting import cleared

# Up to this size a drawing should take no longer than Python takes to start.
_TEXTBOOK_NODES, _TEXTBOOK_EDGES = 40, 80
_ADDITIVE_STAGES = ((16, 0), (8, 1), (4, 2))
_FREE_STAGES = ((4, 2), (2, 5), (1, TOUCH))


def auto(graph: Graph, effort: float) -> Floats:
    if len(graph.edges) > MAX_EDGES or graph.size > CAREFUL_NODES:
        return layered(graph, effort)
    # A dense or a shallow order has no squares to show, and a search would only scatter it.
    if len(graph.edges) > 3 * graph.size or (graph.levels.max() <= 2 and graph.size > 12):
        return layered(graph, effort, half_layers=False)
    search = Search(graph)
    small = graph.size <= _TEXTBOOK_NODES and len(graph.edges) <= _TEXTBOOK_EDGES
    steps = round(effort * (min(2 * graph.size, 26, 750 / len(graph.edges) + 2) if small else 100))
    hang = len(graph.parents[-1]) > 1 and bool(graph.at_or_below[:, -1].all())

    orders = barycentre_orders(graph, BATCH, search.dice)
    starts = search.measured(*additive_starts(graph, orders, search.dice), hang)
    additives = search.improve(starts, graph.attribute_sets, _ADDITIVE_STAGES, steps * 2 // 5, hang)
    xs, ys = _quick_layers(graph, orders) if small and effort <= 1 else _annealed_layers(graph)
    layers = search.measured(on_grid(xs), on_grid(ys), hang and small)

    rivals = additives.best(2, 2).join(layers.best(2, 1))
    sets = np.concatenate([graph.attribute_sets, graph.object_sets, np.eye(graph.size, dtype=bool)])
    return cleared(graph, search.improve(rivals, sets, _FREE_STAGES, steps * 3 // 5).positions())


def _quick_layers(graph: Graph, orders: Floats) -> tuple[Floats, Floats]:
    """The barycentre orders, narrow or wide, and low or tall."""
    heights = np.resize([1.0, 1.0, *[layer_height(graph, orders)] * 2], BATCH)
    return orders * np.resize([1, 1.5], BATCH), np.outer(graph.levels.astype(float), heights)


def _annealed_layers(graph: Graph) -> tuple[Floats, Floats]:
    """One good layered drawing, at many sizes: they fall on the grid in different ways."""
    (xs, ys), sizes = layered(graph, 1, half_layers=False).T, np.linspace(1, 1.5, BATCH)
    return np.outer(xs, sizes), np.outer(-ys, sizes)
