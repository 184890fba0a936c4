"""Positions that a user chose: checking them, and the file that keeps them."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fca.contexts.base import BaseContext
from fca.drawing.limit import drawable
from fca.errors import InputError
from fca.lattices.order import ConceptOrder
from fca.runtime.envelope import Envelope
from fca.runtime.files import replacing

__all__ = ["load_positions", "save_positions"]

ENVELOPE = Envelope("fca-positions", 1, "a file of saved positions")

Nodes = list[dict[str, Any]]
"""Places that outlive an order: each concept's `intent` as texts, with its `x` and `y`."""


def save_positions(
    lattice: ConceptOrder | BaseContext, positions: ArrayLike, path: str | os.PathLike[str]
) -> None:
    """Write an (x, y) for each concept as JSON, in the form that the explorer saves.

    Concepts are named by their intents, so the file outlives a change in their order.
    """
    order = _order(lattice)
    write_nodes(nodes_of(order, checked_positions(order, positions)), path)


def load_positions(
    lattice: ConceptOrder | BaseContext, path: str | os.PathLike[str]
) -> NDArray[np.float64]:
    """The saved (x, y) of each concept. The file may hold more concepts, but not fewer.

    It is one that `save_positions` or the explorer wrote, or a `.cex` with a diagram of ConExp.

    Raises:
        InputError: if it is not a file of positions, or they do not suit these concepts.
    """
    return points_for(_order(lattice), read_nodes(path), path)


def arranged(
    order: ConceptOrder, path: str | os.PathLike[str], sheet: str | None = None
) -> NDArray[np.float64] | None:
    """The positions that a context's own file has for an order, if it has any that suit it."""
    with suppress(InputError):
        return points_for(order, arranged_nodes(path, sheet), path)
    return None


def arranged_nodes(path: str | os.PathLike[str], sheet: str | None = None) -> Nodes:
    """The nodes that a context's own file holds: those of a diagram of ConExp, or none."""
    with suppress(InputError):
        return read_nodes(path, sheet) if _is_conexp(path) else []
    return []


def nodes_of(order: ConceptOrder, points: NDArray[np.float64]) -> Nodes:
    pairs = zip(order, points.tolist(), strict=True)
    return [{"intent": concept.conditions, "x": x, "y": y} for concept, (x, y) in pairs]


def points_for(order: ConceptOrder, nodes: Nodes, origin: object) -> NDArray[np.float64]:
    """The inverse of `nodes_of`."""
    saved, points = by_intent(nodes), []
    for concept in order:
        if not (matches := saved[frozenset(concept.conditions)]):
            raise InputError(f"{origin} has no position for {concept!r}: it is of another lattice")
        points.append(matches.pop(0))
    return checked_positions(order, np.reshape(points, (-1, 2)))


def by_intent(nodes: Nodes) -> dict[frozenset[str], list[tuple[float, float]]]:
    saved = defaultdict(list)
    for node in nodes:
        saved[frozenset(node["intent"])].append((node["x"], node["y"]))
    return saved


def read_positions(path: str | os.PathLike[str]) -> dict[frozenset[str], list[tuple[float, float]]]:
    return by_intent(read_nodes(path))


def read_nodes(path: str | os.PathLike[str], sheet: str | None = None) -> Nodes:
    if _is_conexp(path):
        from fca.formats import conexp
        from fca.formats.source import Source

        source = Source(path, {"sheet": sheet})
        with source.blamed():
            return [{"intent": i, "x": x, "y": -y} for i, x, y in conexp.read_figures(source)]
    with ENVELOPE.loaded(path) as document:
        return checked_nodes(document["nodes"])


def checked_nodes(nodes: Any) -> Nodes:
    return [
        {"intent": list(map(str, node["intent"])), "x": float(node["x"]), "y": float(node["y"])}
        for node in nodes
    ]


def write_nodes(nodes: Nodes, path: str | os.PathLike[str]) -> None:
    with replacing(path) as file:
        file.write(json.dumps(ENVELOPE.around(nodes=nodes), indent=1).encode() + b"\n")


def checked_positions(order: ConceptOrder, positions: ArrayLike) -> NDArray[np.float64]:
    """Positions as an array. Raise unless they make a line diagram of the order."""
    try:
        points = np.array(positions, float)
    except (TypeError, ValueError):
        points = np.empty(0)
    if points.shape != (len(order), 2) or not np.isfinite(points).all():
        raise InputError(f"positions must be a finite (x, y) for each of {len(order):,} concepts")
    for upper, lower in order.edges:
        if points[upper, 1] <= points[lower, 1]:
            raise InputError(f"{order[upper]!r} must lie higher (larger y) than {order[lower]!r}")
    taken: dict[tuple[float, ...], int] = {}
    for place, point in enumerate(map(tuple, points.tolist())):
        if taken.setdefault(point, place) != place:
            raise InputError(f"{order[taken[point]]!r} and {order[place]!r} have the same position")
    return points


def _order(lattice: ConceptOrder | BaseContext) -> ConceptOrder:
    return lattice if isinstance(lattice, ConceptOrder) else drawable(lattice)


def _is_conexp(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().removesuffix(".gz").endswith(".cex")
