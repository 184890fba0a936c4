"""From positions, labels and colours to a scene."""

from __future__ import annotations

import numpy as np

from fca.drawing.labels import Label
from fca.drawing.layouts.graph import Floats, Ints
from fca.drawing.legend import Legend
from fca.drawing.placement import Blocks, place
from fca.drawing.scene import ASCENT, LINE_HEIGHT, PAPER, Fills, Node, Scene, Text, text_width
from fca.drawing.values import Paint

_MARGIN = 14.0
_UPPER_HALF, _LOWER_HALF = "#4a86d4", "#3a4150"


def compose(
    positions: Floats,
    edges: Ints,
    labels: list[Label],
    paint: Paint,
    highlighted: set[int],
    given: bool,
) -> Scene:
    """Positions that are `given` by the user may have any unit, and keep their proportions."""
    radii = paint.radii
    written = [
        (node, above, lines)
        for node, label in enumerate(labels)
        for above, lines in ((True, label.above), (False, label.below))
        if lines
    ]
    sizes = [
        (max(text_width(text) for text, _ in lines), LINE_HEIGHT * len(lines))
        for *_, lines in written
    ]
    blocks = Blocks(
        np.array([node for node, *_ in written], np.intp),
        np.array(sizes).reshape(-1, 2),
        np.array([above for _, above, _ in written], bool),
    )
    placed = place(positions, edges, radii, blocks, given)
    rims = [placed.centres - radii[:, None], placed.centres + radii[:, None]]
    corners = np.concatenate([*rims, placed.boxes.reshape(-1, 2)]) if labels else np.zeros((1, 2))
    shift = _MARGIN - corners.min(axis=0)
    right, bottom = (corners.max(axis=0) + shift).tolist()

    texts: list[list[Text]] = [[] for _ in labels]
    boxes = (placed.boxes + np.tile(shift, 2)).tolist()
    for (node, _, lines), box, anchor in zip(written, boxes, placed.anchors, strict=True):
        x = {"start": box[0], "middle": (box[0] + box[2]) / 2, "end": box[2]}[anchor]
        for row, (text, role) in enumerate(lines):
            texts[node].append(Text(x, box[1] + ASCENT + row * LINE_HEIGHT, text, role, anchor))
    fills = paint.fills or [_halves(label) for label in labels]
    nodes = tuple(
        Node(x, y, float(radii[n]), fills[n], n in highlighted, tuple(texts[n]), labels[n].tooltip)
        for n, (x, y) in enumerate((placed.centres + shift).tolist())
    )
    legend = Legend(paint.keys, _MARGIN, bottom, right - _MARGIN)
    return Scene(
        float(np.ceil(max(right, legend.right) + _MARGIN)),
        float(np.ceil(legend.bottom + _MARGIN)),
        nodes,
        tuple(map(tuple, edges.tolist())),
        tuple(legend.items),
    )


def _halves(label: Label) -> Fills:
    """The upper half of a node is filled if it brings an attribute, the lower if an object."""
    roles = {role for _, role in label.above + label.below} if label.reduced else set()
    upper = _UPPER_HALF if "attribute" in roles else PAPER
    lower = _LOWER_HALF if "object" in roles else PAPER
    return ((PAPER, 1.0),) if upper == lower else ((upper, 0.5), (lower, 0.5))
