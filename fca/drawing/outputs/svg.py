"""SVG, with a `circle` for each concept, a `line` for each edge and real text."""

from __future__ import annotations

from collections.abc import Iterator

from fca.drawing.scene import (
    BACKING_OPACITY,
    FONT_SIZE,
    INK,
    PAPER,
    TEXT_COLOURS,
    Node,
    Scene,
    Stroke,
    Swatch,
    Text,
    text_width,
)

_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_USUAL_WIDTH = 0.87  # of the upper estimate


def to_svg(scene: Scene) -> str:
    return "\n".join(_parts(scene)) + "\n"


def _parts(scene: Scene) -> Iterator[str]:
    size = f'width="{scene.width:.0f}" height="{scene.height:.0f}"'
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="0 0 {scene.width:.0f} {scene.height:.0f}" '
        f'font-family="{_FONTS}" font-size="{FONT_SIZE:g}">'
    )
    yield f'<rect class="paper" {size} fill="{PAPER}"/>'
    yield '<g class="edges" stroke-linecap="round">'
    yield from _lines(scene, "edge")
    yield '</g>\n<g class="labels">'
    for place, node in enumerate(scene.nodes):
        if node.texts:
            shapes = "".join([*map(_backing, node.texts), *map(_text, node.texts)])
            yield f'<g class="label" data-concept="{place}">{_title(node)}{shapes}</g>'
    yield '</g>\n<g class="nodes">'
    for place, node in enumerate(scene.nodes):
        shapes = "".join([*_disc(node), *_inset(node.inset)])
        yield f'<g class="node" data-concept="{place}">{_title(node)}{shapes}</g>'
    yield "</g>"
    if scene.captions:
        yield '<g class="legend">'
        yield from map(_swatch, scene.swatches)
        yield from map(_text, scene.captions)
        yield from _inset(scene.key)
        yield "</g>"
    yield "</svg>"


def _lines(scene: Scene, kind: str) -> Iterator[str]:
    for upper, lower, colour, width in scene.lines():
        yield (
            f'<line class="{kind}" x1="{upper.x:.2f}" y1="{upper.y:.2f}" x2="{lower.x:.2f}" '
            f'y2="{lower.y:.2f}" stroke="{colour}" stroke-width="{width}"/>'
        )


def _inset(scene: Scene | None) -> Iterator[str]:
    if scene is None:
        return
    yield '<g class="inset">'
    yield from map(_stroke, scene.strokes)
    yield from _lines(scene, "inner-edge")
    yield from (_backing(text) for text in scene.texts() if text.role != "symbol")
    for place, node in enumerate(scene.nodes):
        kind = "inner unrealised" if node.faint else "inner"
        shapes = "".join([_title(node) if node.tooltip else "", *_disc(node)])
        texts = "".join(map(_text, node.texts))
        yield f'<g class="{kind}" data-inner="{place}">{shapes}{texts}</g>'
    yield "</g>"


def _stroke(stroke: Stroke) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in stroke.points)
    dashes = ' stroke-dasharray="2 2"' if stroke.dashed else ""
    return (
        f'<{"polygon" if stroke.fill else "polyline"} points="{points}" '
        f'fill="{stroke.fill or "none"}" stroke="{INK}" stroke-linejoin="round"{dashes}/>'
    )


def _title(node: Node) -> str:
    return f"<title>{node.tooltip.translate(_ESCAPES)}</title>"


def _disc(node: Node) -> Iterator[str]:
    """The wedges of the fills, under a circle that has the rim."""
    radius, (rim, width), (first, share) = f"{node.radius:.2f}", node.outline, node.fills[0]
    if share < 1:
        for colour, start, end in [(first, 180 - 360 * share, 180), *node.wedges()]:
            (x0, y0), (x1, y1) = node.rim(start), node.rim(end)
            arc = f"A{radius} {radius} 0 {int(end - start > 180)} 0 {x1:.2f} {y1:.2f}"
            yield f'<path d="M{node.x:.2f} {node.y:.2f}L{x0:.2f} {y0:.2f}{arc}Z" fill="{colour}"/>'
    yield (
        f'<circle cx="{node.x:.2f}" cy="{node.y:.2f}" r="{radius}" pointer-events="all" '
        f'fill="{"none" if share < 1 else first}" stroke="{rim}" stroke-width="{width}"/>'
    )


def _backing(text: Text) -> str:
    """A patch of paper that fades the edges behind a line of text."""
    width = _USUAL_WIDTH * text_width(text.text)
    left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    return (
        f'<rect x="{left - 1:.1f}" y="{text.y - 11:.1f}" width="{width + 2:.1f}" height="14.5" '
        f'rx="2" fill="{PAPER}" fill-opacity="{BACKING_OPACITY}"/>'
    )


def _text(text: Text) -> str:
    style = ' font-style="italic"' if text.role == "object" else ""
    return (
        f'<text class="{text.role}" x="{text.x:.1f}" y="{text.y:.1f}" text-anchor="{text.anchor}" '
        f'fill="{TEXT_COLOURS[text.role]}"{style} xml:space="preserve">'
        f"{text.text.translate(_ESCAPES)}</text>"
    )


def _swatch(swatch: Swatch) -> str:
    rim = f' rx="{swatch.width / 2:.1f}" stroke="{INK}"' if swatch.round else ""
    return (
        f'<rect x="{swatch.x:.1f}" y="{swatch.y:.1f}" width="{swatch.width:.1f}" '
        f'height="{swatch.height:.1f}" fill="{swatch.colour}"{rim}/>'
    )
