"""A small picture of a pattern, as plain shapes that every output of a drawing can set."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

__all__ = ["HasSketch", "Sketch"]

Points = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Sketch:
    """Shapes of (x, y) points, with larger y higher.

    All sketches of a diagram get one scale and one frame, so that their sizes and places compare.

    Args:
        areas: polygons, which are filled.
        lines: lines, each through two or more points.
        dashed: more lines, which are dashed.
        dots: points, each an (x, y) or, to write a letter or two on it, an (x, y, text).
        unit: the pixels of one unit, for a sketch that is to have a frame of its own.
    """

    areas: Sequence[Points] = ()
    lines: Sequence[Points] = ()
    dashed: Sequence[Points] = ()
    dots: Sequence[Sequence[Any]] = ()
    unit: float | None = None


class HasSketch(Protocol):
    """A picture beside each node of a diagram, in place of the conditions."""

    def sketch(self, pattern: Any, /) -> Sketch | None:
        """The picture of a pattern, or `None` to have its conditions written."""
