"""TikZ: a picture to put in a paper, or a whole document for pdfLaTeX."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from fca.drawing.scene import (
    BACKING_OPACITY,
    FONT_SIZE,
    INK,
    POINTS_PER_PIXEL,
    TEXT_COLOURS,
    Scene,
    Text,
)
from fca.errors import InputError
from fca.runtime.latex import escaped

_LONGEST = 12_000  # points: TeX cannot measure much more
_BEYOND_PDFLATEX = re.compile("[^ -ſȘ-ț–—‘’‚“”„†‡•…‰‹›€™←↑→↓]|[ĦħĸĿŀŉŦŧſ]")
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def to_picture(scene: Scene) -> str:
    return "\n".join(_commands(scene)) + "\n"


def to_document(scene: Scene) -> str:
    for text in (text for layer in scene.layers() for text in layer.texts()):
        if found := _BEYOND_PDFLATEX.search(escaped(text.text, scene.math)):
            raise InputError(
                f"pdfLaTeX has no {found[0]!r}, which is in {text.text!r}. Draw to .pdf, or to "
                ".tikz for a document of your own that has a font for it"
            )
    width, height = (_unit(scene) * side + 1 for side in (scene.width, scene.height))
    return (
        "\\documentclass{article}\n"
        "\\usepackage[T1]{fontenc}\n"
        "\\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}\n"
        f"\\usepackage[paperwidth={width:.0f}pt,paperheight={height:.0f}pt,margin=0pt]{{geometry}}\n"
        "\\usepackage{tikz}\n"
        "\\pagestyle{empty}\n"
        "\\begin{document}\n"
        f"\\noindent\n{to_picture(scene)}"
        "\\end{document}\n"
    )


def _unit(scene: Scene) -> float:
    return min(POINTS_PER_PIXEL, _LONGEST / max(scene.width, scene.height))


def _colour(code: str) -> str:
    return f"fca{code[1:]}"


def _commands(scene: Scene) -> Iterator[str]:
    unit = _unit(scene)

    def at(x: float, y: float) -> str:
        return f"({x * unit:.2f},{(scene.height - y) * unit:.2f})"

    yield r"\begin{tikzpicture}[x=1pt, y=1pt, line cap=round,"
    yield (
        rf"  written/.style={{inner sep=0pt, fill=white, fill opacity={BACKING_OPACITY}, "
        rf"text opacity=1, font=\sffamily\fontsize{{{FONT_SIZE * unit:.3g}}}{{11}}\selectfont}}]"
    )
    layers = scene.layers()
    used = {INK, *TEXT_COLOURS.values(), *(swatch.colour for swatch in scene.swatches)}
    for layer in layers:
        used |= {colour for node in layer.nodes for colour, _ in (*node.fills, node.outline)}
        used |= {colour for _, _, colour, _ in layer.lines()}
        used |= {stroke.fill for stroke in layer.strokes if stroke.fill}
    for code in sorted(used):
        yield rf"\definecolor{{{_colour(code)}}}{{HTML}}{{{code[1:].upper()}}}"
    yield rf"\useasboundingbox (0,0) rectangle {at(scene.width, 0)};"
    for place, layer in enumerate(layers):
        yield from _layer(layer, f"inset{place}-" if place else "c", at, unit, scene.math)
    for swatch in scene.swatches:
        x, y, fill = swatch.x, swatch.y, _colour(swatch.colour)
        if swatch.round:
            half = swatch.width / 2
            disc = f"{at(x + half, y + half)} circle ({half * unit:.2f})"
            yield rf"\draw[{_colour(INK)}, fill={fill}] {disc};"
        else:
            yield rf"\fill[{fill}] {at(x, y)} rectangle {at(x + swatch.width, y + swatch.height)};"
    yield r"\end{tikzpicture}"


def _layer(
    scene: Scene, name: str, at: Callable[[float, float], str], unit: float, math: bool
) -> Iterator[str]:
    def written(text: Text) -> str:
        style = f"written, anchor={_ANCHORS[text.anchor]}, text={_colour(TEXT_COLOURS[text.role])}"
        style += ", fill=none" if text.role == "symbol" else ""
        shape = r"\slshape " if text.role == "object" else ""
        return rf"\node[{style}] at {at(text.x, text.y)} {{{shape}{escaped(text.text, math)}}};"

    for stroke in scene.strokes:
        path = " -- ".join(
            [*(at(*point) for point in stroke.points), *["cycle"] * bool(stroke.fill)]
        )
        style = f", fill={_colour(stroke.fill)}" if stroke.fill else ""
        yield rf"\draw[{_colour(INK)}{style}{', densely dashed' * stroke.dashed}] {path};"
    for place, node in enumerate(scene.nodes):
        yield rf"\coordinate ({name}{place}) at {at(node.x, node.y)};"
    for (a, b), (*_, colour, width) in zip(scene.edges, scene.lines(), strict=True):
        style = f"{_colour(colour)}, line width={width * unit:.2f}pt"
        yield rf"\draw[{style}] ({name}{a}) -- ({name}{b});"
    yield from (written(text) for text in scene.texts() if text.role != "symbol")
    for place, node in enumerate(scene.nodes):
        radius, (rim, width) = f"{node.radius * unit:.2f}", node.outline
        disc = f"({name}{place}) circle ({radius})"
        yield rf"\fill[{_colour(node.fills[0][0])}] {disc};"
        for colour, start, end in node.wedges():
            arc = f"++({start:.1f}:{radius}) arc ({start:.1f}:{end:.1f}:{radius})"
            yield rf"\fill[{_colour(colour)}] ({name}{place}) -- {arc} -- cycle;"
        yield rf"\draw[{_colour(rim)}, line width={width * unit:.2f}pt] {disc};"
    yield from (written(text) for text in scene.texts() if text.role == "symbol")
