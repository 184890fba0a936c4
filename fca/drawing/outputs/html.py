"""The explorer: the SVG, the concepts as JSON, and the script and style, in one page."""

from __future__ import annotations

import json
import re
from base64 import b64encode
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from fca.bits.masks import bytes_of, positions_of
from fca.drawing.labels import Contents
from fca.drawing.outputs.svg import to_svg
from fca.drawing.positions import ENVELOPE
from fca.drawing.scene import (
    ASCENT,
    BACKING_OPACITY,
    LINE_HEIGHT,
    PAPER,
    TEXT_COLOURS,
    Scene,
    printable,
    text_width,
)
from fca.lattices.summary import Summary
from fca.runtime.arguments import whole_number
from patterns import BOTTOM

_IMPORT = re.compile(r'^import [^;]+ from "\./(\w+\.js)";\n', re.MULTILINE)
_REACH = {"start": 1, "middle": 0.5, "end": 0}
_STYLES: dict[str, dict[str, Any]] = {
    **{str(role): {"fill": colour} for role, colour in TEXT_COLOURS.items()},
    "object": {"fill": TEXT_COLOURS["object"], "font-style": "italic"},
    "backing": {"fill": PAPER, "fill-opacity": BACKING_OPACITY},
}


@dataclass(frozen=True)
class InlineExplorer:
    """The explorer in a notebook's cell. A frame keeps the page and the notebook apart."""

    page: str = field(repr=False)
    height: int

    def __post_init__(self) -> None:
        whole_number("height", self.height)

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Concept lattice" sandbox="allow-scripts allow-downloads" '
            f'style="width: 100%; height: {self.height}px; border: 1px solid #8886" '
            f'srcdoc="{escape(self.page)}"></iframe>'
        )


def to_html(scene: Scene, contents: Contents) -> str:
    picture = to_svg(scene)
    data = page_data(scene, contents) | {"identity": sha256(picture.encode()).hexdigest()[:24]}
    return Template(explorer_file("page.html")).substitute(
        title=escape(data["title"] or "Concept lattice"),
        style=explorer_file("style.css") + explorer_file("explorer.css"),
        explorer=explorer_markup(picture),
        # No name can then end the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=_joined("page.js"),
    )


def explorer_file(name: str) -> str:
    return (files("fca.drawing") / "explorer" / name).read_text(encoding="utf-8")


def explorer_markup(picture: str = "") -> str:
    return Template(explorer_file("explorer.html")).substitute(picture=picture)


def page_data(scene: Scene, contents: Contents, *, whole: bool = True) -> dict[str, Any]:
    """What the scripts need beside the SVG. Only the `whole` has extents and intents."""
    order = contents.order
    intents = contents.conditions if whole else [[] for _ in contents.concepts]
    texts = dict.fromkeys(text for conditions in intents for text in conditions)
    codes = {text: code for code, text in enumerate(texts)}
    names = order.context.objects if whole else ()
    is_nested = not scene.reduced and all(node.inset for node in scene.nodes)
    return {
        "title": scene.title and printable(scene.title),
        "positionsHeader": ENVELOPE.around(),
        "styles": _STYLES,
        "reduced": scene.reduced,
        "maxNames": scene.max_names,
        "beside": is_nested or isinstance(order, Summary),
        "legendBox": _legend_box(scene),
        "objects": list(map(str, names)),
        "numbered": all(isinstance(name, int) for name in names),
        "attributes": list(codes),
        "edges": scene.edges,
        "concepts": [
            {
                "x": round(node.x, 2),
                "y": round(node.y, 2),
                "support": concept.support,
                "intent": [codes[text] for text in conditions],
                "impossible": whole and concept.intent is BOTTOM,
                "ownObjects": _packed(own if whole else 0),
                "note": str(order.notes.get(concept, "")),
            }
            for node, concept, conditions, own in zip(
                scene.nodes,
                contents.concepts,
                intents,
                contents.own_objects,
                strict=True,
            )
        ],
    }


def _joined(entry: str) -> str:
    """A module after all that it imports, in one scope: a page on disk cannot load modules."""
    sources: dict[str, str] = {}
    names = [entry]
    for name in names:
        if name not in sources:
            sources[name] = explorer_file(name)
            names += _IMPORT.findall(sources[name])
    needs = {name: _IMPORT.findall(source) for name, source in sources.items()}
    return "\n".join(_IMPORT.sub("", sources[n]) for n in TopologicalSorter(needs).static_order())


def _legend_box(scene: Scene) -> list[float]:
    """The x, y, width and height of the legend."""
    boxes = [(s.x, s.y, s.width, s.height) for s in scene.swatches]
    boxes += [(t.x, t.y - ASCENT, text_width(t.text), LINE_HEIGHT) for t in scene.captions]
    if scene.key:
        boxes += [
            (n.x - n.radius, n.y - n.radius, 2 * n.radius, 2 * n.radius) for n in scene.key.nodes
        ]
        boxes += [
            (t.x + text_width(t.text) * _REACH[t.anchor], t.y, 0, 4) for t in scene.key.texts()
        ]
    if not boxes:
        return []
    left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
    right, bottom = max(x + w for x, _, w, _ in boxes), max(y + h for _, y, _, h in boxes)
    return [left, top, right - left, bottom - top]


def _packed(mask: int) -> list[int] | str:
    """A set of objects as their positions or, where that is shorter, as its bits in base 64."""
    if 30 * mask.bit_count() <= mask.bit_length():
        return positions_of(mask)
    return b64encode(bytes_of(mask)).decode()
