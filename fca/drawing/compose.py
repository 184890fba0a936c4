"""From placed nodes, labels and colours to a scene."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from fca.drawing.labels import Block, Label
from fca.drawing.layouts.graph import Ints
from fca.drawing.legend import Legend
from fca.drawing.placement import Blocks, Placement
from fca.drawing.scene import (
    ASCENT,
    LINE_HEIGHT,
    PAPER,
    Anchor,
    Fills,
    Node,
    Scene,
    Text,
    text_width,
)
from fca.drawing.values import Key, Paint

MARGIN = 14.0
_UPPER_HALF, _LOWER_HALF = "#4a86d4", "#3a4150"


def blocks_of(labels: list[Label]) -> Blocks:
    """The boxes that some labels need."""
    parts = list(_parts(labels))
    sizes = [
        (part.width, part.height) if isinstance(part, Scene) else size_of(part)
        for *_, part in parts
    ]
    return Blocks(
        np.array([node for node, *_ in parts], np.intp),
        np.array(sizes).reshape(-1, 2),
        np.array([above for _, above, _ in parts], bool),
    )


def size_of(lines: Block) -> tuple[float, float]:
    return max((text_width(text) for text, _ in lines), default=0), LINE_HEIGHT * len(lines)


def set_lines(lines: Block, box: list[float], anchor: Anchor) -> list[Text]:
    """Some lines, from the top of a (left, top, right, bottom) box."""
    x = {"start": box[0], "middle": (box[0] + box[2]) / 2, "end": box[2]}[anchor]
    return [
        Text(x, box[1] + ASCENT + row * LINE_HEIGHT, text, role, anchor)
        for row, (text, role) in enumerate(lines)
    ]


def compose(
    placed: Placement,
    edges: Ints,
    labels: list[Label],
    paint: Paint,
    highlighted: Collection[int] = (),
) -> Scene:
    """The diagram within its margins. `placed` has a box for each of the `blocks_of` the labels."""
    radii = paint.radii
    rims = [placed.centres - radii[:, None], placed.centres + radii[:, None]]
    corners = np.concatenate([*rims, placed.boxes.reshape(-1, 2)]) if labels else np.zeros((1, 2))
    shift = MARGIN - corners.min(axis=0)
    width, height = np.ceil(corners.max(axis=0) + shift + MARGIN).tolist()

    texts: list[list[Text]] = [[] for _ in labels]
    insets: list[Scene | None] = [None] * len(labels)
    boxes = (placed.boxes + np.tile(shift, 2)).tolist()
    for (node, _, part), box, anchor in zip(_parts(labels), boxes, placed.anchors, strict=True):
        if isinstance(part, Scene):
            insets[node] = part.shifted(*box[:2])
        else:
            texts[node] += set_lines(part, box, anchor)
    fills = paint.fills or [halves(label) for label in labels]
    nodes = [
        Node(
            x, y, radius, fills[n], n in highlighted, tuple(texts[n]), labels[n].tooltip, insets[n]
        )
        for n, (x, y, radius) in enumerate(np.c_[placed.centres + shift, radii].tolist())
    ]
    return Scene(width, height, tuple(nodes), tuple(map(tuple, edges.tolist())))


def with_legend(scene: Scene, keys: list[Key], caption: str) -> Scene:
    """The scene with keys and a caption below all else."""
    inside = scene.width - 2 * MARGIN
    legend = Legend(keys, MARGIN, scene.height - MARGIN, inside)
    legend.write(caption, MARGIN, inside)
    return replace(
        scene,
        width=max(scene.width, float(np.ceil(legend.right + MARGIN))),
        height=float(np.ceil(legend.bottom + MARGIN)),
        legend=(*scene.legend, *legend.items),
    )


def halves(label: Label) -> Fills:
    """The upper half of a node is filled if it brings an attribute, the lower if an object."""
    roles = {role for _, role in label.above + label.below} if label.reduced else set()
    upper = _UPPER_HALF if "attribute" in roles else PAPER
    lower = _LOWER_HALF if "object" in roles else PAPER
    return ((PAPER, 1.0),) if upper == lower else ((upper, 0.5), (lower, 0.5))


def _parts(labels: list[Label]) -> Iterator[tuple[int, bool, Block | Scene]]:
    """Each node's lines or sketch above it, and its lines below."""
    for node, label in enumerate(labels):
        for above, part in ((True, label.sketch or label.above), (False, label.below)):
            if part:
                yield node, above, part
