"""Positions after an edit: the concepts that remain keep theirs, and new ones go between them."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence

import numpy as np

from fca.contexts.base import Concept
from fca.drawing.layouts.graph import Floats, Graph, crossing, line_distances
from fca.drawing.placement import pixels_per_unit
from fca.drawing.positions import read_positions
from fca.lattices.order import ConceptOrder

Earlier = (
    tuple[ConceptOrder, Floats]
    | Mapping[frozenset[str], Sequence[tuple[float, float]]]
    | str
    | os.PathLike[str]
)

_ROOM = 34.0
_PLACES = 41
# In crossings of two edges.
_TOUCH, _CROWDING, _RUN = 30.0, 8.0, 0.3


def positions_like(order: ConceptOrder, earlier: Earlier, radii: Floats) -> Floats | None:
    """An (x, y) in pixels for each concept, or `None` if none of them had one."""
    graph = Graph(len(order), np.asarray(order.edges, np.intp).reshape(-1, 2))
    points = np.full((len(order), 2), np.nan)
    below, taken = graph.at_or_below, set()
    for node, (x, y) in _matches(order, earlier):
        heights = points[:, 1]
        falls = (heights[below[node]] >= y).any() or (heights[below[:, node]] <= y).any()
        if np.isnan(heights[node]) and (x, y) not in taken and not falls:
            points[node] = x, y
            taken.add((x, y))
    if not taken:
        return None
    rises = points[graph.upper, 1] - points[graph.lower, 1]
    rises = np.sort(rises[~np.isnan(rises)])
    layer = float(rises[len(rises) // 2]) if len(rises) else 0
    scale = pixels_per_unit(layer, radii) if layer and not isinstance(earlier, tuple) else 1
    points *= scale
    for node in np.flatnonzero(np.isnan(points[:, 1])).tolist():
        points[node] = _new_place(graph, points, radii, node, scale * layer or 2 * _ROOM)
    return points


def _matches(order: ConceptOrder, earlier: Earlier) -> Iterator[tuple[int, tuple[float, float]]]:
    """Concepts with a place that each may have had, the surest first.

    An edit of objects leaves intents as they were, and an edit of attributes leaves extents.
    """
    if isinstance(earlier, tuple):
        old, points = earlier[0], list(map(tuple, earlier[1].tolist()))
        keys: list[Callable[[Concept], Hashable]] = [_intent, _extent]
        if old.context.objects == order.context.objects:
            keys[1] = lambda concept: concept.mask
        known = [dict(zip(map(key, old), points, strict=True)) for key in keys]
        found = [[at.get(key(c)) for key, at in zip(keys, known, strict=True)] for c in order]
        yield from ((node, a) for node, (a, b) in enumerate(found) if a and a == b)
        for side in sorted((0, 1), key=lambda side: -sum(bool(pair[side]) for pair in found)):
            yield from ((node, at) for node, pair in enumerate(found) if (at := pair[side]))
    else:
        saved = earlier if isinstance(earlier, Mapping) else read_positions(earlier)
        for node, concept in enumerate(order):
            yield from ((node, point) for point in saved.get(_intent(concept), ()))


def _intent(concept: Concept) -> frozenset[str]:
    return frozenset(concept.conditions)


def _extent(concept: Concept) -> frozenset[Hashable]:
    return frozenset(concept.extent)


def _new_place(graph: Graph, points: Floats, radii: Floats, node: int, layer: float) -> Floats:
    """A place between what is above and below, near its neighbours, and clear of the rest."""
    placed = ~np.isnan(points[:, 1])
    ends = points[[n for n in graph.parents[node] + graph.children[node] if placed[n]]]
    others, edges = points[placed], graph.edges[placed[graph.edges].all(axis=1)]
    middle = (ends if len(ends) else others)[:, 0].mean()
    reach = max(float(np.ptp(others[:, 0])) / 2, 2 * layer)
    xs = middle + reach * np.linspace(-1, 1, _PLACES) * abs(np.linspace(-1, 1, _PLACES)) ** 0.5
    xs = np.append(xs, [others[:, 0].min() - layer, others[:, 0].max() + layer])
    tried = np.c_[xs, np.full(len(xs), _height(graph, points[:, 1], node, layer))]
    starts, tops, bottoms = tried[:, None], points[edges[:, 0]], points[edges[:, 1]]

    gaps = np.linalg.norm(starts - others, axis=2) - radii[placed] - radii[node]
    touches = 10 * (gaps < 4).sum(axis=1)
    touches += (line_distances(tops, bottoms, starts) < radii[node] + 3).sum(axis=1)
    passed = line_distances(starts[:, None], ends[:, None], others) < radii[placed] + 3
    costs = (
        _TOUCH * (touches + passed.sum(axis=(1, 2)))
        + _CROWDING * (1 - gaps / _ROOM).clip(0).sum(axis=1)
        + _RUN * (((xs[:, None] - ends[:, 0]) / layer) ** 2).sum(axis=1)
        + crossing(starts[:, None], ends[:, None], tops, bottoms).sum(axis=(1, 2)) / 2
    )
    return tried[costs.argmin()]


def _height(graph: Graph, heights: Floats, node: int, layer: float) -> float:
    """An even step down from the parents, which leaves room for the new nodes below."""
    steps = np.full(graph.size, -np.inf)  # the most edges from the node down to each other
    steps[node] = 0
    for upper, lower in graph.edges[graph.at_or_below[node, graph.upper]].tolist():
        steps[lower] = max(steps[lower], steps[upper] + 1)
    lowers = (steps > 0) & ~np.isnan(heights)
    floors, counts = heights[lowers], steps[lowers]
    if not graph.parents[node]:
        return float((floors + counts * layer).max() if len(floors) else np.nanmax(heights))
    ceiling = heights[graph.parents[node]].min()
    return float(ceiling - ((ceiling - floors) / (counts + 1)).min(initial=layer))
