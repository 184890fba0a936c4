"""The scale of the picture, and a spot for each label that is clear of nodes, labels and edges."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fca.drawing.layouts.graph import CAREFUL_NODES, Floats, Ints, edge_distances
from fca.drawing.scene import Anchor

# The spots of a label: which side of the node it starts at (-1, 0, 1), its gaps from the centre
# sideways and outwards as (radii, pixels), and how much it is disliked.
_SPOTS = np.array(
    [
        (0, 0.0, 0, 1.0, 2.5, 0.0),
        (1, 1.0, 1, 0.5, 0.0, 0.15),
        (-1, 1.0, 1, 0.5, 0.0, 0.2),
        (1, 1.0, 5, 0.0, -4.0, 0.3),
        (-1, 1.0, 5, 0.0, -4.0, 0.35),
        (1, 1.0, 9, 0.0, -1.0, 0.55),
        (-1, 1.0, 9, 0.0, -1.0, 0.6),
        (1, 0.0, -6, 1.0, 2.5, 0.4),
        (-1, 0.0, -6, 1.0, 2.5, 0.45),
    ]
)
ANCHORS: dict[int, Anchor] = {-1: "end", 0: "middle", 1: "start"}
_OVERLAP = 1000.0
_UNIT = 62.0
_NODE_GAP = 5.0
_LABELLED_NODES = 200
_GROWTH = 1.16


@dataclass(frozen=True)
class Blocks:
    """The labels to place: each one's node, width, height, and whether it lies above the node."""

    nodes: Ints
    sizes: Floats
    above: NDArray[np.bool_]


@dataclass(frozen=True)
class Placement:
    """The centres of the nodes, and the (left, top, right, bottom) box of each label."""

    centres: Floats
    boxes: Floats
    anchors: list[Anchor]
    cost: float


def place(
    positions: Floats, edges: Ints, radii: Floats, blocks: Blocks, given: bool, unit: float = _UNIT
) -> Placement:
    """Enlarge a layout until its labels fit. Positions that are `given` keep their proportions."""
    centres = positions * [1, -1] * _least_scale(positions, edges, radii, given, unit)
    if len(centres) > _LABELLED_NODES:
        return _place_roughly(centres, radii, blocks)
    stretches = [(_GROWTH, _GROWTH)] if given else [(_GROWTH, _GROWTH**0.5), (1, _GROWTH)]
    best = _arrange(centres, edges, radii, blocks)
    for step in range(60):
        crowded = best.cost >= _OVERLAP
        if not crowded and (given or best.cost <= 0.4 * len(blocks.nodes) or step >= 3):
            break
        tried = [_arrange(best.centres * stretch, edges, radii, blocks) for stretch in stretches]
        larger = min(tried, key=lambda placement: placement.cost)
        if not crowded and larger.cost > 0.88 * best.cost:
            break
        # Growing in height alone can stall, whereas growing both ways ends every overlap.
        best = tried[0] if crowded and larger.cost > 0.97 * best.cost else larger
    return best


def place_as_they_are(positions: Floats, edges: Ints, radii: Floats, blocks: Blocks) -> Placement:
    """Positions in pixels, which are enlarged only if labels would overlap."""
    centres = positions * [1, -1]
    if len(centres) > _LABELLED_NODES:
        return _arrange(centres, np.empty((0, 2), np.intp), radii, blocks, choices=3)
    for step in range(60):
        if (placed := _arrange(centres * _GROWTH**step, edges, radii, blocks)).cost < _OVERLAP:
            break
    return placed


def _place_roughly(centres: Floats, radii: Floats, blocks: Blocks) -> Placement:
    """A large diagram tries fewer spots, ignores edges, and grows until most labels are clear."""
    for step in range(6):
        placed = _arrange(centres * 1.35**step, np.empty((0, 2), np.intp), radii, blocks, choices=3)
        if placed.cost <= 0.3 * _OVERLAP * len(blocks.nodes):
            break
    return placed


def pixels_per_unit(layer: float, radii: Floats) -> float:
    """Positions whose usual rise makes sense as pixels, as the explorer's do, stay as they are."""
    return 1 if _UNIT / 2 <= layer <= 20 * _UNIT else _layer_pixels(radii, _UNIT) / layer


def _layer_pixels(radii: Floats, unit: float) -> float:
    return unit * min(1, 25 / (len(radii) + 1)) ** 0.5 + 2 * (radii.max(initial=0) - 6)


def _least_scale(positions: Floats, edges: Ints, radii: Floats, given: bool, unit: float) -> float:
    """Pixels to a unit, so that nodes do not touch each other or, within reason, others' edges."""
    scale = _layer_pixels(radii, unit)
    if given and len(positions) > 1:
        rises = np.sort(positions[edges[:, 0], 1] - positions[edges[:, 1], 1])
        layer = rises[len(rises) // 2] if len(rises) else np.ptp(positions, 0).max() / len(radii)
        scale = pixels_per_unit(layer, radii)
    points = positions[:, 0] + 1j * positions[:, 1]
    for node in range(1, len(points)):
        needed = (radii[:node] + radii[node] + _NODE_GAP) / abs(points[:node] - points[node])
        scale = max(scale, needed.max())
    if len(edges) and len(points) <= CAREFUL_NODES:
        needed = (radii + 2.5) / edge_distances(positions, edges).min(axis=1).clip(1e-9)
        scale = needed[needed <= (1.2 if given else 20) * scale].max(initial=scale)
    return float(scale)


def _arrange(
    centres: Floats, edges: Ints, radii: Floats, blocks: Blocks, choices: int = len(_SPOTS)
) -> Placement:
    """Let each label in turn take its cheapest spot, until none moves."""
    spots = _spots(centres, radii, blocks)[:, :choices]
    reach = np.concatenate([spots[..., :2].min(axis=1) - 16, spots[..., 2:].max(axis=1) + 16], 1)
    fixed = _SPOTS[:choices, 5] + _edge_costs(spots, centres, edges)
    discs = np.concatenate([centres - radii[:, None], centres + radii[:, None]], axis=1)
    labels, nodes = _meeting(reach, discs)
    labels, nodes = (side[nodes != blocks.nodes[labels]] for side in (labels, nodes))
    np.add.at(fixed, labels, _nearness(spots[labels], discs[nodes, None], 14, 3.0))

    labels, others = _meeting(reach, reach)
    labels, others = (side[labels != others] for side in (labels, others))
    clashes = _nearness(spots[labels, :, None], spots[others, None], 12, 1.2)
    apart = blocks.nodes[labels] != blocks.nodes[others]
    clashes *= apart[:, None, None] | (clashes >= _OVERLAP)
    starts = np.searchsorted(labels, np.arange(len(spots) + 1)).tolist()
    pairs, chosen = np.arange(len(labels)), fixed.argmin(axis=1)
    for _ in range(5):
        before = chosen.copy()
        for label in range(len(spots)):
            own = slice(starts[label], starts[label + 1])
            costs = fixed[label] + clashes[pairs[own], :, chosen[others[own]]].sum(axis=0)
            chosen[label] = costs.argmin()
        if (before == chosen).all():
            break
    every = np.arange(len(spots))
    cost = fixed[every, chosen].sum() + clashes[pairs, chosen[labels], chosen[others]].sum()
    anchors = [ANCHORS[int(side)] for side in _SPOTS[chosen, 0]]
    return Placement(centres, spots[every, chosen], anchors, float(cost))


def _spots(centres: Floats, radii: Floats, blocks: Blocks) -> Floats:
    """The box of each label at each spot."""
    side, side_radii, side_pixels, out_radii, out_pixels, _ = _SPOTS.T
    x, y = centres[blocks.nodes].T[:, :, None]
    width, height = blocks.sizes.T[:, :, None]
    radius = radii[blocks.nodes, None]
    left = x + side * (side_radii * radius + side_pixels) + (side - 1) * width / 2
    out = out_radii * radius + out_pixels
    top = np.where(blocks.above[:, None], y - out - height, y + out)
    return np.stack([left, top, left + width, top + height], axis=-1)


def _meeting(boxes: Floats, others: Floats) -> tuple[Ints, ...]:
    """The index pairs of a box and another that overlap, sorted."""
    meet = np.ones((len(boxes), len(others)), bool)
    for axis in (0, 1):
        meet &= boxes[:, None, axis] < others[:, axis + 2]
        meet &= boxes[:, None, axis + 2] > others[:, axis]
    return meet.nonzero()


def _nearness(a: Floats, b: Floats, comfort: float, weight: float) -> Floats:
    """Up to `weight` for boxes less than `comfort` apart, and far more if they overlap."""
    across = np.maximum(a[..., 0] - b[..., 2], b[..., 0] - a[..., 2])
    gap = np.maximum(across, np.maximum(a[..., 1] - b[..., 3], b[..., 1] - a[..., 3]))
    return np.where(gap < 1, _OVERLAP * (1.1 - gap / 12), weight * (1 - gap / comfort).clip(0))


def _edge_costs(spots: Floats, centres: Floats, edges: Ints) -> Floats:
    """For each spot, about the number of edges that run through its text."""
    (x0, y0), (x1, y1) = centres[edges[:, 0]].T, centres[edges[:, 1]].T
    spans = np.stack([np.minimum(x0, x1), y0, np.maximum(x0, x1), y1], axis=1)
    reach = np.concatenate([spots[..., :2].min(axis=1), spots[..., 2:].max(axis=1)], axis=1)
    labels, near = _meeting(reach, spans)
    x0, y0, x1, y1 = (ends[near, None] for ends in (x0, y0, x1, y1))
    left, top, right, bottom = spots[labels].transpose(2, 0, 1)
    enters, leaves = np.maximum(top + 2, y0), np.minimum(bottom - 2, y1)
    slope = (x1 - x0) / (y1 - y0)
    xs = x0 + slope * (enters - y0), x0 + slope * (leaves - y0)
    depth = np.minimum(np.maximum(*xs) - left, right - np.minimum(*xs))
    costs = np.zeros(spots.shape[:2])
    np.add.at(costs, labels, (enters < leaves) * ((depth + 2) / 5).clip(0, 1))
    return costs
