"""Where a diagram's nodes and labels go: as given, as before, on a page, or by a layout."""

from __future__ import annotations

import os
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from fca.drawing import page
from fca.drawing.compose import blocks_of, compose
from fca.drawing.labels import Label
from fca.drawing.layouts import check_effort, layout
from fca.drawing.layouts.graph import Floats, Ints
from fca.drawing.likeness import positions_like
from fca.drawing.placement import Placement, place, place_as_they_are
from fca.drawing.positions import checked_positions, load_positions
from fca.drawing.scene import Scene
from fca.drawing.values import Paint
from fca.errors import InputError
from fca.lattices.order import ConceptOrder


@dataclass(frozen=True)
class Places:
    """The options of these names of `Diagram`. An earlier diagram is (order, positions)."""

    method: str | None
    effort: float
    positions: Any
    like: Any

    def __post_init__(self) -> None:
        check_effort(self.effort)
        if not isinstance(self.like, tuple | dict | str | os.PathLike | None):
            raise InputError(f"like takes a Diagram or a file of positions, not {self.like!r:.60}")
        if self.like is not None and self.positions is not None:
            raise InputError("give positions or like, not both: each places the nodes")

    def scene(
        self, order: ConceptOrder, labels: list[Label], paint: Paint, marked: Collection[int]
    ) -> tuple[Scene, Floats | None]:
        """The diagram and, if it is like an earlier one, where its top left corner lies in that."""
        edges = edges_of(order)
        kept = None if self.like is None else positions_like(order, self.like, paint.radii)
        if kept is None:
            placed = self._placed(order, labels, paint.radii)
            return compose(placed, edges, labels, paint, marked), None
        placed = place_as_they_are(kept, edges, paint.radii, blocks_of(labels))
        scene = compose(placed, edges, labels, paint, marked)
        return scene, (placed.centres[0] - (scene.nodes[0].x, scene.nodes[0].y)) * (1, -1)

    def layout(self, order: ConceptOrder) -> Floats:
        return layout(order, self.method or "auto", effort=self.effort, max_concepts=len(order) + 1)

    def _placed(self, order: ConceptOrder, labels: list[Label], radii: Floats) -> Placement:
        edges, blocks, given = edges_of(order), blocks_of(labels), self.positions
        if given is None and self.method is None:
            given = order.positions
        if isinstance(given, str | os.PathLike):
            return place(load_positions(order, given), edges, radii, blocks, True)
        if given is not None:
            return place(checked_positions(order, given), edges, radii, blocks, True)
        is_page = 0 < len(order) <= page.MAX_NODES and labels[0].is_definition
        if is_page and self.method in (None, "auto"):
            return page.place_on_page(edges, radii, blocks.sizes, self.effort)
        return place(self.layout(order), edges, radii, blocks, False)


def edges_of(order: ConceptOrder) -> Ints:
    return np.asarray(order.edges, np.intp).reshape(-1, 2)
