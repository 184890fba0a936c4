"""Positions that a user chose: checking them, and the file that keeps them."""

from __future__ import annotations

import json
import os
from collections import defaultdict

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


def save_positions(
    lattice: ConceptOrder | BaseContext, positions: ArrayLike, path: str | os.PathLike[str]
) -> None:
    """Write an (x, y) for each concept as JSON, in the form that the explorer saves.

    Concepts are named by their intents, so the file outlives a change in their order.
    """
    order = _order(lattice)
    points = checked_positions(order, positions).tolist()
    nodes = [
        {"intent": concept.conditions, "x": x, "y": y}
        for concept, (x, y) in zip(order, points, strict=True)
    ]
    with replacing(path) as file:
        file.write(json.dumps(ENVELOPE.around(nodes=nodes), indent=1).encode() + b"\n")


def load_positions(
    lattice: ConceptOrder | BaseContext, path: str | os.PathLike[str]
) -> NDArray[np.float64]:
    """The saved (x, y) of each concept. The file may hold more concepts, but not fewer.

    Raises:
        InputError: if it is not a file of positions, or they do not suit these concepts.
    """
    order, saved = _order(lattice), _read(path)
    points = []
    for concept in order:
        if not (matches := saved[frozenset(concept.conditions)]):
            raise InputError(f"{path} has no position for {concept!r}: it is of another lattice")
        points.append(matches.pop(0))
    return checked_positions(order, np.reshape(points, (-1, 2)))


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


def _read(path: str | os.PathLike[str]) -> dict[frozenset[str], list[tuple[float, float]]]:
    saved = defaultdict(list)
    with ENVELOPE.loaded(path) as document:
        for node in document["nodes"]:
            saved[frozenset(node["intent"])].append((float(node["x"]), float(node["y"])))
    return saved
