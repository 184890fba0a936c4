"""The pictures that a pattern structure makes of its own patterns, as insets."""

from __future__ import annotations

from typing import Any

import numpy as np

from fca.drawing.layouts.graph import CAREFUL_NODES, Floats
from fca.drawing.scene import INK, PAPER, Node, Scene, Stroke, Text, printable, text_width
from fca.errors import InputError
from fca.lattices.order import ConceptOrder
from patterns import ANY, BOTTOM, Sketch

_SIDE, _PADDING = 56.0, 4.0
_DOT, _LETTERED_DOT, _TO_BASELINE = 1.6, 8.0, 4.2
_AREA = "#cfe0f5"


def sketches(order: ConceptOrder) -> list[Scene | None]:
    """An inset for each concept whose pattern has a sketch. A large order has no room for any."""
    structure = order.context.structure
    method = getattr(structure, "sketch", None)
    if method is None or len(order) > CAREFUL_NODES:
        return [None] * len(order)
    made = [None if c.intent is ANY or c.intent is BOTTOM else method(c.intent) for c in order]
    points = [_points(sketch, type(structure).__name__) for sketch in made]
    shared = [own for sketch, own in zip(made, points, strict=True) if sketch and not sketch.unit]
    frame = np.concatenate([np.empty((0, 2)), *shared])
    return [
        _inset(sketch, own if sketch.unit else frame) if sketch and len(own) else None
        for sketch, own in zip(made, points, strict=True)
    ]


def _points(sketch: Any, owner: str) -> Floats:
    if sketch is None:
        return np.empty((0, 2))
    try:
        shapes = [*sketch.areas, *sketch.lines, *sketch.dashed, [dot[:2] for dot in sketch.dots]]
        points = np.array([(x, y) for shape in shapes for x, y in shape], float).reshape(-1, 2)
        if np.isfinite(points).all():
            return points
    except (AttributeError, TypeError, ValueError):
        pass
    raise InputError(f"{owner}.sketch must give a Sketch of (x, y) points, not {sketch!r:.200}")


def _inset(sketch: Sketch, frame: Floats) -> Scene:
    """The sketch from a top left corner at the origin, in a box around the points `frame`."""
    (left, bottom), (right, top) = frame.min(axis=0).tolist(), frame.max(axis=0).tolist()
    unit = sketch.unit or _SIDE / (max(right - left, top - bottom) or 1)
    texts = [printable(str(dot[2])) if len(dot) > 2 else "" for dot in sketch.dots]
    radii = [max(_LETTERED_DOT, text_width(text) / 2 + 1) if text else _DOT for text in texts]
    padding = max([_PADDING, *radii])
    width, height = (unit * side + 2 * padding for side in (right - left, top - bottom))

    def at(point: Any) -> tuple[float, float]:
        return padding + unit * (float(point[0]) - left), padding + unit * (top - float(point[1]))

    box = ((0.0, 0.0), (width, 0.0), (width, height), (0.0, height))
    strokes = [
        *([] if sketch.unit else [Stroke(box, PAPER)]),
        *(Stroke(tuple(map(at, area)), _AREA) for area in sketch.areas),
        *(Stroke(tuple(map(at, line))) for line in sketch.lines),
        *(Stroke(tuple(map(at, line)), dashed=True) for line in sketch.dashed),
    ]
    dots = []
    for (x, y), text, radius in zip(map(at, sketch.dots), texts, radii, strict=True):
        written = (Text(x, y + _TO_BASELINE, text, "symbol", "middle"),) if text else ()
        fills = ((PAPER if text else INK, 1.0),)
        dots.append(Node(x, y, radius, fills, False, written, "", faint=bool(text)))
    return Scene(width, height, tuple(dots), (), strokes=tuple(s for s in strokes if s.points))
