"""DOT: a node for each concept, pinned to its place, and an edge for each cover."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from itertools import pairwise

import graphviz

from fca.drawing.scene import (
    FONT_SIZE,
    INK,
    LINE_HEIGHT,
    POINTS_PER_PIXEL,
    TEXT_COLOURS,
    Node,
    Scene,
    Swatch,
    Text,
    text_width,
)

_TABLE = '<<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="0">{}</TABLE>>'


def to_dot(scene: Scene) -> str:
    return to_graph(scene).source


def to_graph(scene: Scene) -> graphviz.Digraph:
    font = {"fontname": "Arial", "fontsize": _points(FONT_SIZE)}
    graph = graphviz.Digraph(
        "lattice",
        graph_attr={"layout": "neato", "inputscale": "72", "outputorder": "edgesfirst", **font},
        node_attr={"shape": "circle", "fixedsize": "shape", "margin": "0", **font},
        edge_attr={"dir": "none"},
    )
    if scene.captions:
        graph.attr(label=_legend(scene), labeljust="l")
    for at, layer in enumerate(scene.layers()):
        _add_layer(graph, layer, f"inset{at}_" if at else "c", scene.height)
    return graph


def _add_layer(graph: graphviz.Digraph, scene: Scene, prefix: str, height: float) -> None:
    def pinned(x: float, y: float) -> str:
        return f"{_points(x)},{_points(height - y)}!"

    for place, node in enumerate(scene.nodes):
        (rim, width), pie = node.outline, len(node.fills) > 1
        # The last wedge takes what is left, so that rounding cannot make the shares exceed 1.
        wedges = [f"{colour};{int(share * 1e4) / 1e4:.4f}" for colour, share in node.fills[:-1]]
        # Graphviz draws all edges first, so a filled circle would hide its inner diagram's.
        is_hollow = node.inset is not None and bool(node.inset.edges)
        graph.node(
            f"{prefix}{place}",
            _label(node),
            pos=pinned(node.x, node.y),
            width=f"{2 * node.radius * POINTS_PER_PIXEL / 72:.3f}",
            style="solid" if is_hollow else "wedged" if pie else "filled",
            fillcolor=":".join([*wedges, node.fills[-1][0]]),
            color=rim,
            penwidth=_points(width),
            tooltip=_literal(node.tooltip).replace("\n", "&#10;"),
        )
    for (a, b), (*_, colour, width) in zip(scene.edges, scene.lines(), strict=True):
        graph.edge(f"{prefix}{a}", f"{prefix}{b}", color=colour, penwidth=_points(width))
    for at, stroke in enumerate(scene.strokes):
        corners = [f"{prefix}s{at}_{place}" for place in range(len(stroke.points))]
        for corner, point in zip(corners, stroke.points, strict=True):
            graph.node(corner, "", pos=pinned(*point), shape="point", width="0")
        for ends in pairwise(corners + corners[:1] * bool(stroke.fill)):
            graph.edge(*ends, color=INK, style="dashed" if stroke.dashed else "solid")


def _points(pixels: float) -> str:
    return f"{pixels * POINTS_PER_PIXEL:.2f}"


def _literal(text: str) -> str:
    """Graphviz reads entities, and escapes such as `\\N`, in every kind of text."""
    return escape(text).replace("&#x27;", "'").replace("\\", "\\\\").replace("]", "&#93;")


def _cell(content: str, width: float, height: float = LINE_HEIGHT, more: str = "") -> str:
    width, height = (min(round(side * POINTS_PER_PIXEL), 60_000) for side in (width, height))
    return f'<TD WIDTH="{width}" HEIGHT="{height}"{more}>{content}</TD>'


def _font(text: Text) -> str:
    content = _literal(text.text) or " "
    content = f"<I>{content}</I>" if text.role == "object" else content
    return f'<FONT COLOR="{TEXT_COLOURS[text.role]}">{content}</FONT>'


def _table(rows: Iterable[str]) -> str:
    return _TABLE.format("".join(f"<TR>{row}</TR>" for row in rows))


def _label(node: Node) -> str:
    """A table centred on the node, with as many rows above it as below, and a column each side."""
    if not node.texts:
        return ""
    if node.texts[0].role == "symbol":
        return f"<{_font(node.texts[0])}>"
    side = max(text_width(text.text) for text in node.texts)
    blank, gap = _cell("", side), _cell("", 2 * node.radius + 4)

    def row(text: Text) -> str:
        if text.anchor == "middle":
            return _cell(_font(text), side, more=' COLSPAN="3"')
        if text.anchor == "start":
            return blank + gap + _cell(_font(text), side, more=' ALIGN="LEFT"')
        return _cell(_font(text), side, more=' ALIGN="RIGHT"') + gap + blank

    above = [row(text) for text in node.texts if text.role == "attribute"]
    below = [row(text) for text in node.texts if text.role != "attribute"]
    centred = any(text.anchor == "middle" for text in node.texts)
    middle = _cell("", 1, 2 * node.radius + 6 if centred else 4)
    extra = len(below) - len(above)
    return _table([*[blank] * extra, *above, middle, *below, *[blank] * -extra])


def _legend(scene: Scene) -> str:
    """Samples and captions, row by row; a ramp stands between its ends."""

    def cell(item: Swatch | Text) -> str:
        if isinstance(item, Text):
            return _cell(_font(item), text_width(item.text) + 10)
        rim = ' BORDER="1" STYLE="ROUNDED"' if item.round else ""
        width = item.width if item.round else item.width / 2
        return _cell("", width, item.height, f' FIXEDSIZE="TRUE" BGCOLOR="{item.colour}"{rim}')

    rows = [""]
    for before, item in pairwise([scene.legend[0], *scene.legend]):
        rows += [""] * (item.x < before.x or (item.x == before.x and item.y > before.y))
        rows[-1] += cell(item)
    return _table(f'<TD ALIGN="LEFT">{_table([row])[1:-1]}</TD>' for row in rows)
