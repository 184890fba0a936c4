"""Graph patterns as sketches, to stand beside the nodes of a diagram."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from patterns.core.sketch import Sketch
from patterns.core.values import show
from patterns.structured.fragments import unrepeated
from patterns.structured.pictures import BONDS, layout

UNIT = 24  # the pixels of an edge
GAP = 1.2  # between fragments, in edges
MOST_FRAGMENTS = 3


def graph_sketch(fragments: Iterable[Any]) -> Sketch | None:
    """The largest fragments side by side, or `None` if plain lines would misstate them."""
    pairs = [unrepeated(fragment) for fragment in fragments][::-1]
    if not pairs or not all(_is_plain(graph) for graph, _ in pairs[:MOST_FRAGMENTS]):
        return None
    dots, lines, dashed, left = [], list[Any](), list[Any](), 0.0
    for graph, times in pairs[:MOST_FRAGMENTS]:
        points = layout(graph)
        points = points + left - points.real.min() - 1j * points.imag.mean()
        left = points.real.max() + GAP
        for point, label in zip(points.tolist(), graph.nodes, strict=True):
            dots.append((point.real, point.imag, "" if label is None else show(label)))
        for a, b, label in graph.edges:
            across = 1j * (points[b] - points[a]) / abs(points[b] - points[a]) / UNIT
            for offset, is_dashed in BONDS[label]:
                ends = (points[[a, b]] + offset * across).tolist()
                (dashed if is_dashed else lines).append([(end.real, end.imag) for end in ends])
        if times > 1:
            dots.append((left - GAP / 3, 0.0, f"×{times}"))
            left += GAP
    if len(pairs) > MOST_FRAGMENTS:
        dots.append((left, 0.0, f"+{len(pairs) - MOST_FRAGMENTS}"))
    return Sketch(lines=lines, dashed=dashed, dots=dots, unit=UNIT)


def _is_plain(graph: Any) -> bool:
    """Whether its edges are bonds, with no direction, loop or parallel."""
    links = {frozenset((a, b)) for a, b, label in graph.edges if a != b and label in BONDS}
    return not graph.directed and len(links) == len(graph.edges)
