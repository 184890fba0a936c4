"""One moment of the user's work: the table, the answers and the arrangement of the diagram."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fca
from fca.contexts.base import BaseContext
from fca.drawing.limit import lattice_within
from fca.drawing.positions import Nodes, by_intent, checked_positions, nodes_of
from fca.errors import InputError
from fca.lattices.order import ConceptOrder
from fca.workbench.answers import Answers
from fca.workbench.edits import Edit, edited
from fca.workbench.sheet import Sheet

MAX_LIVE_CONCEPTS = 1000
MAX_UNDONE = 100
_MOST_GROWTH = 3
_ANSWERS = ("accept", "reject", "take back")


@dataclass(frozen=True, eq=False)
class Arrangement:
    """Places of nodes: those `drawn` for an order, or those `read` from a file."""

    drawn: tuple[ConceptOrder, NDArray[np.float64]] | None = None
    read: Nodes = field(default_factory=list)
    by_hand: bool = True

    @cached_property
    def nodes(self) -> Nodes:
        return nodes_of(*self.drawn) if self.drawn else self.read

    def guides(self, order: ConceptOrder) -> bool:
        """Whether to keep to it. After a large change, such as a paste, a new layout is clearer."""
        return self.by_hand or len(order) <= _MOST_GROWTH * len(self.drawn[0] if self.drawn else ())


@dataclass(frozen=True, eq=False)
class State:
    """An edit makes a new state, and undo goes back to an old one.

    Attributes:
        edits: all that led here from the table as it was opened, except for moves.
        arrangements: one for each least support that the diagram was drawn at. Until it is drawn
            again, it is that of an earlier table.
    """

    sheet: Sheet
    answers: Answers = field(default_factory=Answers)
    edits: tuple[Edit, ...] = ()
    arrangements: dict[int, Arrangement] = field(default_factory=dict)

    @property
    def context(self) -> BaseContext:
        return self.sheet.context

    @property
    def kept_arrangements(self) -> dict[int, Nodes]:
        """Those worth saving: of the whole lattice, and any other that was made by hand."""
        arrangements = list(self.arrangements.items())
        return {least: one.nodes for least, one in arrangements if one.by_hand or not least}

    def after(self, edit: Edit) -> State:
        if edit["do"] == "move":
            return self._moved(edit["support"], edit["points"])
        if edit["do"] == "lay out":
            others = {n: one for n, one in self.arrangements.items() if n != edit["support"]}
            return replace(self, arrangements=others)
        if edit["do"] in _ANSWERS:
            answers, context = self.answers.after(self.context, edit)
        else:
            answers, context = self.answers, edited(self.sheet, edit)
        if context is self.context and answers is self.answers:
            return self
        sheet = self.sheet if context is self.context else Sheet(context)
        if answers != Answers():
            answers = answers.following(*(list(map(str, s.heads)) for s in (self.sheet, sheet)))
        return State(sheet, answers, (*self.edits, edit), dict(self.arrangements))

    def diagram(self, least: int, **options: Any) -> fca.Diagram | None:
        """The lattice from a least support, in the places that it had; `None` if too large."""
        earlier = self.arrangements.get(least)
        if earlier and earlier.drawn and earlier.drawn[0].context is self.context:
            order: ConceptOrder | None = earlier.drawn[0]
        else:
            order = lattice_within(self.context, MAX_LIVE_CONCEPTS, least)
        if order is None:
            return None
        if earlier and not earlier.guides(order):
            earlier = None
        like: Any = earlier and (earlier.drawn or by_intent(earlier.read))
        diagram = fca.Diagram(order, like=like, **options)
        by_hand = bool(earlier and earlier.by_hand)
        self.arrangements[least] = Arrangement((order, diagram.positions), by_hand=by_hand)
        return diagram

    def _moved(self, least: int, points: Any) -> State:
        drawn = self.arrangements[least].drawn if least in self.arrangements else None
        if not drawn or drawn[0].context is not self.context:
            raise InputError("the diagram has changed since: move the node again")
        moved = Arrangement((drawn[0], checked_positions(drawn[0], points)))
        return replace(self, arrangements=self.arrangements | {least: moved})
