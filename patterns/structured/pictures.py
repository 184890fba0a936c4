"""Graph patterns as small SVG pictures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from patterns.core.text import width_in_ems
from patterns.core.values import show, sort_key
from patterns.errors import PatternError
from patterns.structured.canonical import Edge
from patterns.structured.fragments import unrepeated

__all__ = ["graph_svg"]

RADIUS, MARGIN, LINE, FONT_SIZE = 12, 14, 16, 12
INK = "#333"
FILLS = ("#e8e8e8", "#bcd7f5", "#f7c1b8", "#c5e6bd", "#f7e3a1", "#dcc8ee", "#b7e6e3", "#f5cde3")
BONDS: dict[Hashable, list[tuple[float, bool]]] = {  # the offset of each line, and if it is dashed
    None: [(0, False)],
    "-": [(0, False)],
    "=": [(-2, False), (2, False)],
    "#": [(-3.5, False), (0, False), (3.5, False)],
    ":": [(-2, False), (2, True)],
}


@runtime_checkable
class _Graph(Protocol):
    """What a picture needs of a `Subgraph`."""

    nodes: tuple[Hashable, ...]
    edges: tuple[Edge, ...]
    directed: bool


class _Tile(NamedTuple):
    """One subgraph, drawn around the origin."""

    body: str
    width: float
    height: float


def graph_svg(
    fragments: Iterable[Any], *, captions: Sequence[str] | None = None, columns: int = 4
) -> str:
    """Draw subgraphs side by side, and return the text of an SVG file.

    Edges labelled `-`, `=`, `#` and `:` are drawn as single, double, triple and aromatic bonds.
    Any other label is written on its edge.

    Args:
        fragments: a pattern of `Graphs`, or any list of fragments from such patterns.
        captions: a text to put under each fragment.
        columns: how many stand in a row.

    >>> import networkx as nx
    >>> from patterns import Graphs
    >>> graph_svg(Graphs().describe(nx.cycle_graph(3))).count("<path")
    3
    """
    pairs = [unrepeated(fragment) for fragment in fragments]
    if not all(isinstance(graph, _Graph) for graph, _ in pairs):
        raise PatternError(f"graph_svg draws a pattern of Graphs or its fragments, not {fragments}")
    captions = [""] * len(pairs) if captions is None else captions
    if len(captions) != len(pairs) or columns < 1:
        raise PatternError(f"give at least 1 column, and a caption for each of {len(pairs)} graphs")
    uses = Counter(label for graph, _ in pairs for label in graph.nodes)
    labels = sorted(uses, key=lambda label: (-uses[label], sort_key(label)))
    fills = {label: FILLS[place % len(FILLS)] for place, label in enumerate(labels)}
    tiles = [_tile(graph, fills) for graph, _ in pairs]
    notes = [
        [f"{times}+ times"] * (times > 1) + str(caption).splitlines()
        for (_, times), caption in zip(pairs, captions, strict=True)
    ]
    return _sheet(tiles, notes, columns)


def _sheet(tiles: list[_Tile], notes: list[list[str]], columns: int) -> str:
    widths = [tile.width for tile in tiles] + [_width(line) for note in notes for line in note]
    width = max(widths, default=0) + 2 * MARGIN
    parts, top = [], float(MARGIN)
    for start in range(0, len(tiles), columns):
        row = list(zip(tiles, notes, strict=True))[start : start + columns]
        height = max(tile.height for tile, _ in row)
        for place, (tile, note) in enumerate(row):
            centre = complex(width * (place + 0.5), top + height / 2)
            lines = [_text(1j * (height / 2 + LINE * n), text) for n, text in enumerate(note, 1)]
            parts.append(f'<g transform="translate({_xy(centre)})">{tile.body}{"".join(lines)}</g>')
        top += height + LINE * max(len(note) for _, note in row) + 2 * MARGIN
    across = width * max(1, min(columns, len(tiles)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across:.0f}" height="{top:.0f}" '
        f'viewBox="0 0 {across:.0f} {top:.0f}" font-family="sans-serif" '
        f'font-size="{FONT_SIZE}" text-anchor="middle">\n'
        '<rect width="100%" height="100%" fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def _tile(graph: _Graph, fills: dict[Hashable, str]) -> _Tile:
    names = ["" if label is None else show(label) for label in graph.nodes]
    halves = [max(RADIUS, _width(name) / 2 + 3) for name in names]
    written = [_width(show(label)) for _, _, label in graph.edges if label not in BONDS]
    points = layout(graph) * (2 * max(halves) + max(written, default=0) + 20)
    parts: list[str] = []
    extremes = [
        point + sign * complex(half, RADIUS)
        for point, half in zip(points, halves, strict=True)
        for sign in (-1, 1)
    ]
    earlier: Counter[frozenset[int]] = Counter()
    for a, b, label in graph.edges:
        curve = _curve(points[a], points[b], earlier[frozenset((a, b))], flip=a > b)
        earlier[frozenset((a, b))] += 1
        middle = _along(curve, 0.5)
        reach = complex(0 if label in BONDS else _width(show(label)) / 2, LINE / 2)
        extremes += [middle - reach, middle + reach]
        parts += _edge(curve, label)
        if graph.directed:
            parts.append(_arrow(curve, halves[b]))
    for point, half, name, label in zip(points, halves, names, graph.nodes, strict=True):
        parts += [_box(point, half, RADIUS, fills[label], INK), _text(point, name)]
    low = complex(np.real(extremes).min(), np.imag(extremes).min())
    size = complex(np.real(extremes).max(), np.imag(extremes).max()) - low
    body = f'<g transform="translate({_xy(-low - size / 2)})">{"".join(parts)}</g>'
    return _Tile(body, size.real, size.imag)


def layout(graph: _Graph) -> Any:
    """A complex number for each node: edges have about length 1, and the long axis lies flat."""
    import networkx as nx

    if len(graph.nodes) == 1:
        return np.zeros(1, complex)
    simple = nx.Graph([(a, b) for a, b, _ in graph.edges if a != b])
    start = nx.circular_layout(list(nx.dfs_preorder_nodes(simple)))
    found = nx.kamada_kawai_layout(simple, pos=start)
    points = np.array([complex(*found[node]) for node in range(len(graph.nodes))])
    points *= np.exp(-0.5j * np.angle((points**2).sum()))
    return points / np.mean([abs(points[a] - points[b]) for a, b in simple.edges])


def _curve(start: complex, end: complex, earlier: int, flip: bool) -> list[complex]:
    """The four points of a Bézier curve that avoids the earlier edges between the same nodes."""
    if start == end:
        size = 45 + 25 * earlier
        return [start, start + size * (-0.7 - 1j), start + size * (0.7 - 1j), end]
    step = (end - start) / 3
    bend = 22j * step / abs(step) * ((earlier + 1) // 2) * (-1) ** (earlier + flip)
    return [start, start + step + bend, end - step + bend, end]


def _along(curve: list[complex], share: float) -> complex:
    weights = (1, 3, 3, 1)
    return sum(weights[k] * share**k * (1 - share) ** (3 - k) * p for k, p in enumerate(curve))


def _edge(curve: list[complex], label: Hashable) -> Iterator[str]:
    direction = curve[2] - curve[1]
    for offset, dashed in BONDS.get(label, BONDS[None]):
        start, *rest = (_xy(point + offset * 1j * direction / abs(direction)) for point in curve)
        dashes = ' stroke-dasharray="3 3"' if dashed else ""
        yield f'<path d="M{start} C{" ".join(rest)}" fill="none" stroke="{INK}"{dashes}/>'
    if label not in BONDS:
        yield _box(_along(curve, 0.5), _width(show(label)) / 2, LINE / 2 - 1, "white", "none")
        yield _text(_along(curve, 0.5), show(label))


def _arrow(curve: list[complex], half: float) -> str:
    """An arrowhead where the curve enters the box of its last node."""
    points = [_along(curve, step / 100) for step in range(100, 0, -1)]
    gaps = [point - curve[-1] for point in points]
    outside = (n for n, gap in enumerate(gaps) if abs(gap.real) > half or abs(gap.imag) > RADIUS)
    place = min(next(outside, 0), len(points) - 2)
    tip, back = points[place], points[place + 1] - points[place]
    corners = [tip, *(tip + back / abs(back) * wing for wing in (8 + 3.5j, 8 - 3.5j))]
    return f'<polygon points="{" ".join(map(_xy, corners))}" fill="{INK}"/>'


def _box(centre: complex, across: float, up: float, fill: str, stroke: str) -> str:
    return (
        f'<rect x="{centre.real - across:.1f}" y="{centre.imag - up:.1f}" width="{2 * across:.1f}" '
        f'height="{2 * up:.1f}" rx="{up}" fill="{fill}" stroke="{stroke}"/>'
    )


def _text(centre: complex, text: str) -> str:
    printable = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
    return f'<text x="{centre.real:.1f}" y="{centre.imag + 4:.1f}">{escape(printable)}</text>'


def _width(text: str) -> float:
    return FONT_SIZE * width_in_ems(text)


def _xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
