"""The explorer: the SVG, the concepts as JSON, and the script and style, in one page."""

from __future__ import annotations

import json
from base64 import b64encode
from importlib.resources import files
from string import Template

from fca.bits.masks import bytes_of, positions_of
from fca.drawing.labels import Contents
from fca.drawing.outputs.svg import to_svg
from fca.drawing.positions import ENVELOPE
from fca.drawing.scene import Scene

_SCRIPTS = ("order.js", "view.js", "picture.js", "saving.js", "panel.js", "controls.js")


def to_html(scene: Scene, contents: Contents) -> str:
    folder = files("fca.drawing") / "explorer"

    def text(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8")

    data = json.dumps(_data(scene, contents), separators=(",", ":"))
    return Template(text("page.html")).substitute(
        style=text("style.css"),
        picture=to_svg(scene),
        data=data.replace("<", "\\u003c"),  # no name can then end the script element
        script="\n".join(map(text, _SCRIPTS)),
    )


def _data(scene: Scene, contents: Contents) -> dict[str, object]:
    order = contents.order
    texts = dict.fromkeys(text for conditions in contents.conditions for text in conditions)
    codes = {text: code for code, text in enumerate(texts)}
    return {
        "positionsHeader": ENVELOPE.around(),
        "objects": [str(name) for name in order.context.objects],
        "attributes": list(codes),
        "edges": scene.edges,
        "concepts": [
            {
                "x": round(node.x, 2),
                "y": round(node.y, 2),
                "support": concept.support,
                "intent": [codes[text] for text in conditions],
                "ownObjects": _packed(own),
                "note": str(order.notes.get(concept, "")),
            }
            for node, concept, conditions, own in zip(
                scene.nodes,
                contents.concepts,
                contents.conditions,
                contents.own_objects,
                strict=True,
            )
        ],
    }


def _packed(mask: int) -> list[int] | str:
    """A set of objects as their positions or, where that is shorter, as its bits in base 64."""
    if 30 * mask.bit_count() <= mask.bit_length():
        return positions_of(mask)
    return b64encode(bytes_of(mask)).decode()
