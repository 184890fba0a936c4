"""A finished picture as plain shapes, which every output draws in its own language.

Lengths are CSS pixels, and y grows downwards.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from patterns.core.text import width_in_ems

FONT_SIZE = 12.0
LINE_HEIGHT = 14.5
ASCENT = 11.2
POINTS_PER_PIXEL = 0.75

PAPER = "#ffffff"
INK = "#1f2430"
EDGE = "#5b6372"
FAINT = "#c3c8d0"
HIGHLIGHT = "#d6332b"
BACKING_OPACITY = 0.85

Anchor = Literal["start", "middle", "end"]
Role = Literal["attribute", "object", "note", "legend", "symbol"]
Fills = tuple[tuple[str, float], ...]
Placed = TypeVar("Placed", "Node", "Text")

TEXT_COLOURS: dict[Role, str] = {
    "attribute": "#17509e",
    "object": INK,
    "note": "#8f3f00",
    "legend": INK,
    "symbol": INK,
}

_UNPRINTABLE = {
    code: " " if chr(code).isspace() else ascii(chr(code))[1:-1]
    for code in (*range(0x20), *range(0x7F, 0xA0), 0xFFFE, 0xFFFF)
}


def printable(text: str) -> str:
    """A text on one line: white space becomes a blank, and a control character its escape."""
    return text.translate(_UNPRINTABLE).encode(errors="backslashreplace").decode()


def text_width(text: str) -> float:
    return FONT_SIZE * width_in_ems(text)


def wrapped(text: str, width: float) -> list[str]:
    """A text in lines of at most `width`, broken at blanks. A longer word stays whole."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@dataclass(frozen=True)
class Text:
    """One line. `y` is its baseline. Objects are set in italics."""

    x: float
    y: float
    text: str
    role: Role
    anchor: Anchor = "start"


@dataclass(frozen=True)
class Node:
    """A disc, shared among (colour, share) fills clockwise from nine o'clock.

    Its `inset` is drawn over it or beside it: an inner diagram, or a sketch of its pattern.
    """

    x: float
    y: float
    radius: float
    fills: Fills
    highlighted: bool
    texts: tuple[Text, ...]
    tooltip: str
    inset: Scene | None = None
    faint: bool = False

    @property
    def outline(self) -> tuple[str, float]:
        """The colour and the width of the rim."""
        return (HIGHLIGHT, 2.6) if self.highlighted else (FAINT if self.faint else INK, 1.2)

    def wedges(self) -> Iterator[tuple[str, float, float]]:
        """The fills that lie over the first: a colour from one angle up to another, in degrees."""
        end = 180 - 360 * self.fills[0][1]
        for colour, share in self.fills[1:]:
            yield colour, end - 360 * share, end
            end -= 360 * share

    def rim(self, degrees: float) -> tuple[float, float]:
        """The point of the rim at an angle, counted anticlockwise from three o'clock."""
        angle = math.radians(degrees)
        return self.x + self.radius * math.cos(angle), self.y - self.radius * math.sin(angle)


@dataclass(frozen=True)
class Swatch:
    """A sample in the legend: a box from its top left corner, or a disc that fills that box."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    round: bool = False


@dataclass(frozen=True)
class Stroke:
    """A line through some points. One with a `fill` is closed."""

    points: tuple[tuple[float, float], ...]
    fill: str | None = None
    dashed: bool = False


@dataclass(frozen=True)
class Scene:
    """Nodes in the order of the concepts, (upper, lower) edges, and a legend in reading order.

    Scenes within it, which are its nodes' insets and its `key`, share its coordinates.
    """

    width: float
    height: float
    nodes: tuple[Node, ...]
    edges: tuple[tuple[int, int], ...]
    legend: tuple[Swatch | Text, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    key: Scene | None = None
    """The inner diagram of a nested one, with its labels."""
    title: str | None = None
    reduced: bool = False
    """Whether each name stands only where it is new, in lists of at most `max_names`."""
    max_names: int | None = None
    math: bool = False
    """Whether TeX is to set what stands between dollar signs as mathematics."""

    @property
    def swatches(self) -> list[Swatch]:
        return [item for item in self.legend if isinstance(item, Swatch)]

    @property
    def captions(self) -> list[Text]:
        return [item for item in self.legend if isinstance(item, Text)]

    def lines(self) -> Iterator[tuple[Node, Node, str, float]]:
        """Each edge's upper node, lower node, colour and width. A dense diagram has finer lines."""
        width = round(min(1.1, max(0.6, (200 / (len(self.edges) + 1)) ** 0.35)), 2)
        for a, b in self.edges:
            upper, lower = self.nodes[a], self.nodes[b]
            chosen = upper.highlighted and lower.highlighted
            colour = FAINT if upper.faint or lower.faint else EDGE
            yield (upper, lower, HIGHLIGHT, 2.2) if chosen else (upper, lower, colour, width)

    def texts(self) -> Iterator[Text]:
        """All labels, and the legend's captions."""
        for node in self.nodes:
            yield from node.texts
        yield from self.captions

    def layers(self) -> list[Scene]:
        """This scene and those within it, in the order of drawing."""
        return [self, *filter(None, [*(node.inset for node in self.nodes), self.key])]

    def shifted(self, right: float, down: float) -> Scene:
        """The nodes and strokes of an inset, moved to its place."""

        def moved(item: Placed) -> Placed:
            return replace(item, x=item.x + right, y=item.y + down)

        nodes = [replace(moved(node), texts=tuple(map(moved, node.texts))) for node in self.nodes]
        strokes = [
            replace(stroke, points=tuple((x + right, y + down) for x, y in stroke.points))
            for stroke in self.strokes
        ]
        return replace(self, nodes=tuple(nodes), strokes=tuple(strokes))
