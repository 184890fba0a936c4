"""A nested line diagram: the outer lattice in large circles, and the inner one in each of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from fca.drawing.arranging import Places, edges_of
from fca.drawing.compose import MARGIN, blocks_of, compose, set_lines, size_of, with_legend
from fca.drawing.labels import Contents, Label, Labels, counted, label_nodes
from fca.drawing.layouts.graph import Floats, Graph
from fca.drawing.nesting import Nesting
from fca.drawing.placement import Blocks, Placement, place
from fca.drawing.scene import LINE_HEIGHT, PAPER, Fills, Node, Scene, Text, printable, text_width
from fca.drawing.values import Paint
from fca.lattices.order import ConceptOrder

_CIRCLE, _REALISED = "#f6f8fb", "#4a86d4"
_UNREALISED_RADIUS, _PADDING = 3.0, 6.0
_INNER_UNIT, _FLAT_KEY = 26.0, (1.5, 0.5)
_MOST_NAMED_OBJECTS, _MOST_KEYED_VALUES = 40, 5
_LEAST_FAN, _FAN_STEP, _WIDEST_FAN = 4, np.radians(38), np.radians(165)
_KEY = "Inside each circle (a faint node is no concept):"
_ROW = "Inside each circle (a faint node is no concept), from left to right:"


def nested_scene(
    nesting: Nesting,
    places: Places,
    labels: Labels,
    max_names: int | None,
    paint: Paint,
    marked: Collection[int],
) -> tuple[Scene, Floats | None]:
    """`paint` and `marked` are those of the realised concepts. The result is `Places.scene`'s."""
    places = _InReadingOrder(**vars(places))
    written = _inner_labels(nesting.realised, labels, max_names)
    positions = places.layout(nesting.inner)
    inner, nodes, radius = _inner_placement(nesting, positions, written, paint.radii)
    circles = Paint(
        np.full(len(nesting.outer), radius), [_filled(_CIRCLE)] * len(nesting.outer), []
    )
    scene, corner = places.scene(
        nesting.outer, _names(nesting.outer, labels, max_names), circles, ()
    )

    def inner_node(outer: int, node: int) -> Node:
        x, y = inner.centres[node].tolist()
        at = nesting.places.get((outer, node))
        if at is None:
            return Node(x, y, _UNREALISED_RADIUS, _filled(PAPER), False, (), "", faint=True)
        texts = []
        if lines := written[at].below:
            block = nodes.index(node)
            texts = set_lines(lines, inner.boxes[block].tolist(), inner.anchors[block])
        fills = paint.fills[at] if paint.fills else _filled(_REALISED)
        conditions = ", ".join(nesting.outer[outer].conditions + nesting.inner[node].conditions)
        tooltip = f"{printable(conditions)}\n({counted(nesting.realised[at].support)})".strip()
        return Node(x, y, float(paint.radii[at]), fills, at in marked, tuple(texts), tooltip)

    def with_inset(outer: int, circle: Node) -> Node:
        discs = tuple(inner_node(outer, node) for node in range(len(nesting.inner)))
        inset = Scene(2 * radius, 2 * radius, discs, tuple(nesting.inner.edges))
        return replace(circle, inset=inset.shifted(circle.x, circle.y))

    scene = replace(scene, nodes=tuple(with_inset(*pair) for pair in enumerate(scene.nodes)))
    names = _names(nesting.inner, labels, max_names)
    if row := _long_row(nesting.inner, positions, names):
        scene = with_legend(scene, [], f"{_ROW} {row}.")
    elif any(label.above for label in names):
        scene = _with_key(scene, nesting.inner, positions, names)
    return scene, corner


class _InReadingOrder(Places):
    """Nodes that can change places, as the values of a column can, stand in the table's order."""

    def layout(self, order: ConceptOrder) -> Floats:
        graph = Graph(len(order), edges_of(order))
        is_fan = self.method is None and len(graph.children[0]) == len(order) - 1 >= _LEAST_FAN
        positions = _fan(len(order) - 1) if is_fan else super().layout(order)
        ranks = {str(name): at for at, name in enumerate(getattr(order.context, "attributes", ()))}
        keys = [[(ranks.get(text, 0), text) for text in concept.conditions] for concept in order]
        alike = defaultdict(list)
        for node in sorted(range(len(order)), key=keys.__getitem__):
            alike[tuple(graph.parents[node]), tuple(graph.children[node])].append(node)
        for nodes in alike.values():
            positions[nodes] = sorted(positions[nodes].tolist())
        return positions


def _fan(values: int) -> Floats:
    """A top with values a unit apart below it. On an arc, no edge comes near another's node."""
    step = min(_FAN_STEP, _WIDEST_FAN / (values - 1))
    angles = step * (np.arange(values) - (values - 1) / 2)
    return np.r_[[(0, 0)], np.c_[np.sin(angles), -np.cos(angles)] / step]


def _inner_labels(realised: ConceptOrder, labels: Labels, max_names: int | None) -> list[Label]:
    """Below a realised node: its count, the names of its objects, or what a function gives."""
    objects = realised.context.objects
    if labels == "auto":
        has_names = len(objects) <= _MOST_NAMED_OBJECTS and objects != tuple(range(len(objects)))
        labels = "reduced" if has_names else "counts"
    if labels == "counts":
        return label_nodes(Contents(realised), lambda c: {"below": f"{c.support:,}"}, max_names)
    made = label_nodes(Contents(realised), labels, max_names)
    return [replace(m, below=m.above + m.below) for m in made] if callable(labels) else made


def _names(part: ConceptOrder, labels: Labels, max_names: int | None) -> list[Label]:
    """The attributes of the outer or the inner lattice, without any objects."""
    style = labels if labels in ("full", "none", None) else "reduced"
    return [replace(label, below=[]) for label in label_nodes(Contents(part), style, max_names)]


def _inner_placement(
    nesting: Nesting, positions: Floats, labels: list[Label], radii: Floats
) -> tuple[Placement, list[int], float]:
    """One placement around the origin, with room for each node's largest disc and label.

    It comes with the nodes that have a box, and with the radius of a circle around it all.
    """
    sizes, largest = np.zeros((len(positions), 2)), np.full(len(positions), _UNREALISED_RADIUS)
    for (_, node), at in nesting.places.items():
        sizes[node] = np.maximum(sizes[node], size_of(labels[at].below))
        largest[node] = max(largest[node], radii[at])
    nodes = np.flatnonzero(sizes[:, 1])
    blocks = Blocks(nodes, sizes[nodes], np.zeros(len(nodes), bool))
    placed = place(positions, edges_of(nesting.inner), largest, blocks, False, _INNER_UNIT)
    corners = placed.boxes[:, [0, 1, 2, 1, 0, 3, 2, 3]].reshape(-1, 2)
    points, reach = np.r_[placed.centres, corners], np.r_[largest, np.zeros(len(corners))]
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    radius = (np.linalg.norm(points - middle, axis=1) + reach).max() + _PADDING
    placed = replace(
        placed, centres=placed.centres - middle, boxes=placed.boxes - np.tile(middle, 2)
    )
    return placed, nodes.tolist(), float(radius)


def _long_row(inner: ConceptOrder, positions: Floats, names: list[Label]) -> str:
    """The names of many values that stand side by side, for which a key would be too wide."""
    row = sorted((lower for upper, lower in inner.edges if not upper), key=positions[:, 0].item)
    others = {*range(1, len(inner))} - {*row}
    if len(row) <= _MOST_KEYED_VALUES or any(inner[node].support for node in others):
        return ""
    texts = [", ".join(text for text, _ in names[node].above) for node in row]
    column = texts[0].partition(" = ")[0] + " = "
    if all(text.startswith(column) for text in texts):
        texts[1:] = [text.removeprefix(column) for text in texts[1:]]
    return "; ".join(texts) if all(texts) else ""


def _with_key(scene: Scene, inner: ConceptOrder, positions: Floats, names: list[Label]) -> Scene:
    """The scene with the inner diagram below it once more, where its labels have room."""
    edges, radii = edges_of(inner), np.full(len(inner), 6.0)
    placed = place(positions * _FLAT_KEY, edges, radii, blocks_of(names), False)
    key = compose(placed, edges, names, Paint(radii, [_filled(_REALISED)] * len(inner), []))
    top = scene.height + LINE_HEIGHT
    return replace(
        scene,
        width=float(np.ceil(max(scene.width, key.width, text_width(_KEY) + 2 * MARGIN))),
        height=float(np.ceil(top + key.height)),
        legend=(Text(MARGIN, top, _KEY, "legend"),),
        key=key.shifted(0, top),
    )


def _filled(colour: str) -> Fills:
    return ((colour, 1.0),)
