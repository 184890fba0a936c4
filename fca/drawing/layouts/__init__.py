"""Where the nodes go."""

from __future__ import annotations

from importlib import import_module
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from fca.contexts.base import BaseContext
from fca.drawing.limit import drawable
from fca.errors import InputError
from fca.lattices.order import ConceptOrder

__all__ = ["layout"]

# Each is a function of a connected graph, in a module of the same name.
METHODS = ("auto", "layered", "additive", "dot")
_PART_GAP = 1.5
_FLATNESS = 0.95


def layout(
    lattice: ConceptOrder | BaseContext,
    method: str = "auto",
    *,
    effort: float = 1,
    max_concepts: int | None = None,
    min_support: float = 0,
) -> NDArray[np.float64]:
    """An (x, y) for each concept, the same on every run. Larger y is higher.

    Args:
        lattice: a `Lattice`, any other `ConceptOrder`, or a context.
        method: `"layered"` has the fewest crossings. `"additive"` gives each attribute a vector
            and puts a concept at the sum of its attributes' vectors. `"dot"` asks the Graphviz
            program. `"auto"` refines layered and additive drawings, and takes the best by a
            measure of crossings, clearance, parallel edges, length and symmetry.
        effort: a factor on the number of steps of the search.
        max_concepts: the drawing limit, 3,000 by default.
        min_support: leave out the concepts of fewer objects.

    Raises:
        LimitError: past the limit. The message names a `min_support` that fits.
        FcaError: for `"dot"`, if Graphviz is not installed.

    >>> from fca import Context
    >>> layout(Context.from_sets({"duck": ["flies", "swims"], "owl": ["flies"]})).tolist()
    [[0.0, 1.0], [0.0, 0.0]]
    """
    from fca.drawing.layouts.graph import Graph

    if method not in METHODS:
        raise InputError(f"the layout method must be one of {', '.join(METHODS)}, not {method!r}")
    check_effort(effort)
    order = drawable(lattice, max_concepts, min_support)
    arrange = getattr(import_module(f"{__name__}.{method}"), method)
    graph = Graph(len(order), np.asarray(order.edges, np.intp).reshape(-1, 2))
    positions = np.zeros((len(order), 2))
    # Parts stand side by side with their tops level, in rows that keep the picture compact.
    row_width = max(12, 2.5 * len(order) ** 0.5)
    left = top = bottom = 0.0
    for nodes in graph.components():
        points = arrange(graph.part(nodes), effort) if len(nodes) > 1 else np.zeros((1, 2))
        if left > row_width:
            left, top = 0, bottom - _PART_GAP
        points += left - points[:, 0].min(), top - points[:, 1].max()
        positions[nodes] = points
        left, bottom = points[:, 0].max() + _PART_GAP, min(bottom, points[:, 1].min())
    return (positions - (0, bottom)) * _stretch(positions, graph.edges)


def check_effort(effort: float) -> None:
    if not (isinstance(effort, Real) and 0 < float(effort) < np.inf):
        raise InputError(f"effort must be a positive number, not {effort!r}")


def _stretch(positions: NDArray[np.float64], edges: NDArray[np.intp]) -> tuple[float, float]:
    """Factors for x and y that bring the typical edge towards 45 degrees, but make no tower."""
    runs, rises = abs(positions[edges[:, 0]] - positions[edges[:, 1]]).T
    if not runs.any():
        return 1, 1
    flatness = float(np.sqrt(np.mean((runs / rises) ** 2))) / _FLATNESS
    if flatness <= 1:
        return min(1 / flatness, 1.3), 1
    width, height = np.ptp(positions, axis=0)
    tallest = 1.1 if len(positions) <= 100 else 0.7
    return 1, max(1, min(flatness, 2, tallest * width / height))
