"""TikZ: a picture to put in a paper, or a whole document for pdfLaTeX."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from fca.drawing.scene import (
    BACKING_OPACITY,
    FONT_SIZE,
    INK,
    POINTS_PER_PIXEL,
    TEXT_COLOURS,
    Scene,
)
from fca.errors import InputError

_LONGEST = 12_000  # points: TeX cannot measure much more
_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi _ pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega"
)
_MATHS = {
    **{chr(code): name for code, name in enumerate(_GREEK.split(), ord("α")) if name != "_"},
    **{"Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Ξ": "Xi", "Π": "Pi"},
    **{"Σ": "Sigma", "Φ": "Phi", "Ψ": "Psi", "Ω": "Omega", "≤": "leq", "≥": "geq", "≠": "neq"},
    **{"≈": "approx", "∞": "infty", "∈": "in", "∉": "notin", "⊂": "subset", "⊆": "subseteq"},
    **{"∩": "cap", "∪": "cup", "∧": "wedge", "∨": "vee", "⊓": "sqcap", "⊔": "sqcup", "⊥": "bot"},
    **{"⊤": "top", "∅": "emptyset", "⟨": "langle", "⟩": "rangle", "⇒": "Rightarrow"},
    **{"↔": "leftrightarrow", "≡": "equiv", "✓": "surd"},
}
_COMMANDS = {
    **{"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "<": "less", ">": "greater"},
    **{"|": "bar", '"': "quotedbl", "'": "quotesingle", "`": "asciigrave"},
}
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{} "}
    | {character: f"\\text{name}{{}}" for character, name in _COMMANDS.items()}
    | {character: f"\\ensuremath{{\\{name}}}" for character, name in _MATHS.items()}
    | {"−": r"\ensuremath{-}"}
)
_LIGATURE = re.compile(r"([-,])(?=\1)|(f)(?=[fil])")
_BEYOND_PDFLATEX = re.compile("[^ -ſȘ-ț–—‘’‚“”„†‡•…‰‹›€™←↑→↓]|[ĦħĸĿŀŉŦŧſ]")
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def to_picture(scene: Scene) -> str:
    return "\n".join(_commands(scene)) + "\n"


def to_document(scene: Scene) -> str:
    for text in scene.texts():
        if found := _BEYOND_PDFLATEX.search(_escaped(text.text)):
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


def _escaped(text: str) -> str:
    escaped = _LIGATURE.sub(lambda pair: pair[0] + "\0", unicodedata.normalize("NFC", text))
    return escaped.translate(_ESCAPES).replace("\0", r"\kern0pt{}")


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
    used = {INK, *TEXT_COLOURS.values(), *(swatch.colour for swatch in scene.swatches)}
    used |= {colour for node in scene.nodes for colour, _ in (*node.fills, node.outline)}
    for code in sorted(used | {colour for _, _, colour, _ in scene.lines()}):
        yield rf"\definecolor{{{_colour(code)}}}{{HTML}}{{{code[1:].upper()}}}"
    yield rf"\useasboundingbox (0,0) rectangle {at(scene.width, 0)};"
    for place, node in enumerate(scene.nodes):
        yield rf"\coordinate (c{place}) at {at(node.x, node.y)};"
    for (a, b), (*_, colour, width) in zip(scene.edges, scene.lines(), strict=True):
        yield rf"\draw[{_colour(colour)}, line width={width * unit:.2f}pt] (c{a}) -- (c{b});"
    for text in scene.texts():
        style = f"written, anchor={_ANCHORS[text.anchor]}, text={_colour(TEXT_COLOURS[text.role])}"
        shape = r"\slshape " if text.role == "object" else ""
        yield rf"\node[{style}] at {at(text.x, text.y)} {{{shape}{_escaped(text.text)}}};"
    for place, node in enumerate(scene.nodes):
        radius, (rim, width) = f"{node.radius * unit:.2f}", node.outline
        disc = f"(c{place}) circle ({radius})"
        yield rf"\fill[{_colour(node.fills[0][0])}] {disc};"
        for colour, start, end in node.wedges():
            arc = f"++({start:.1f}:{radius}) arc ({start:.1f}:{end:.1f}:{radius})"
            yield rf"\fill[{_colour(colour)}] (c{place}) -- {arc} -- cycle;"
        yield rf"\draw[{_colour(rim)}, line width={width * unit:.2f}pt] {disc};"
    for swatch in scene.swatches:
        x, y, fill = swatch.x, swatch.y, _colour(swatch.colour)
        if swatch.round:
            half = swatch.width / 2
            disc = f"{at(x + half, y + half)} circle ({half * unit:.2f})"
            yield rf"\draw[{_colour(INK)}, fill={fill}] {disc};"
        else:
            yield rf"\fill[{fill}] {at(x, y)} rectangle {at(x + swatch.width, y + swatch.height)};"
    yield r"\end{tikzpicture}"
