"""The diagram of each view, for the page and for export alike.

A view is the lattice from a least `support`, or else a place in Browse: its `conditions`, and
perhaps a `target` and two columns to `nest`.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import fca
from fca.bits.masks import mask_of
from fca.contexts.base import BaseContext, Concept
from fca.drawing.nesting import part_names
from fca.errors import InputError
from fca.lattices.summary import definition
from fca.workbench.browsing import Place, browser_of
from fca.workbench.sheet import Sheet
from fca.workbench.state import State
from fca.workbench.targets import Rates, rates_for

View = dict[str, Any]
Drawn = tuple[fca.Diagram, list[Place]]
"""A diagram, with the place that each of its nodes stands for."""

_MOST_NAMED_NUMBERS = 100
_ADDED = "Each node below the marked one adds its conditions."


def diagram_of(state: State, view: View, **options: Any) -> fca.Diagram | None:
    """`None` if the lattice is too large, or no object meets the conditions."""
    if "support" in view:
        objects = state.context.objects
        are_anonymous = len(objects) > _MOST_NAMED_NUMBERS and isinstance(objects[0], int)
        labels = "counts" if are_anonymous else "auto"
        return state.diagram(min(view["support"], len(objects)), labels=labels, **options)
    browser, rates = browser_of(state.sheet), rates_for(state.sheet, view)
    here = browser.place(view["conditions"])
    if not here.mask:
        return None
    if view.get("nest"):
        return nested(state.sheet, tuple(here.conditions), tuple(view["nest"]), rates)
    if not here.conditions:
        return overview(state.sheet, rates)[0]
    parents, children = browser.parents(here), browser.children(here, rates)
    return neighbourhood(state.context, here, parents, children, rates)[0]


def neighbourhood(
    context: BaseContext,
    here: Place,
    parents: list[Place],
    children: list[Place],
    rates: Rates | None,
) -> Drawn:
    """The parents in a row above, and the children in a fan below with what each adds."""
    points = {here.mask: (0.0, 0.0)}
    for at, parent in enumerate(parents):
        points[parent.mask] = (at - (len(parents) - 1) / 2) * 2.6 / len(parents), 0.9
    for at, child in enumerate(children):
        angle = math.radians(150) * ((at + 0.5) / len(children) - 0.5)
        points[child.mask] = 1.2 * math.sin(angle), -0.2 - 1.9 * (1 - abs(angle) / 1.25)
    added = [Place(c.mask, [t for t in c.conditions if t not in here.conditions]) for c in children]
    wider = [Place(p.mask, loosening(here, p)) for p in parents]
    order = _summary(context, [*wider, here, *added], rates, _ADDED * bool(children))
    in_rows = len(order.edges) == len(order) - 1
    positions = [points[concept.mask] for concept in order] if in_rows else None
    places = {place.mask: place for place in (*parents, here, *children)}
    diagram = fca.Diagram(order, positions=positions, highlight=Concept(context, here.mask))
    return diagram, [places[concept.mask] for concept in order]


def loosening(here: Place, parent: Place) -> list[str]:
    """What to call a parent: by the condition that it drops, where that is shorter."""
    dropped = [text for text in here.conditions if text not in parent.conditions]
    is_shorter = len(dropped) == 1 < len(parent.conditions) == len(here.conditions) - 1
    return [f"without {dropped[0]}"] if is_shorter else parent.conditions


def nested_places(sheet: Sheet, view: View, diagram: fca.Diagram) -> dict[tuple[int, int], Place]:
    """The realised nodes of a nested diagram, by their outer and inner index, as it names them."""
    nesting, listed = diagram.nesting, sheet.rows_within(view["conditions"])
    assert nesting is not None
    outer, inner = ([definition(c) for c in part] for part in (nesting.outer, nesting.inner))
    return {
        (i, j): Place(_in_whole(sheet, listed, nesting.realised[at]), outer[i] + inner[j])
        for (i, j), at in nesting.places.items()
    }


def nested_conditions(state: State, view: View, outer: int, inner: int) -> list[str]:
    """Conditions that select the rows of a node of a view's nested diagram."""
    diagram = diagram_of(state, view)
    if not (diagram and diagram.nesting):
        raise InputError("this view has no nested diagram")
    concept = diagram.nesting.concept(outer, inner)
    if not concept.support:
        raise InputError("no row lies at this node")
    return list(dict.fromkeys([*view["conditions"], *definition(concept)]))


@lru_cache(2)
def overview(sheet: Sheet, rates: Rates | None) -> Drawn:
    found = browser_of(sheet).overview(rates.column if rates else None)
    places = [Place(concept.mask, found.definitions[concept]) for concept in found]
    return fca.Diagram(_summary(sheet.context, places, rates, found.caption)), places


@lru_cache(2)
def nested(
    sheet: Sheet, conditions: tuple[str, ...], nest: tuple[str, ...], rates: Rates | None
) -> fca.Diagram:
    whole: Any = sheet.context
    heads = _heads(sheet, nest)
    rows = whole.subcontext(sheet.concept(conditions).extent if conditions else None, heads)
    if rates is None:
        return fca.Diagram(rows, nest=nest, min_support=1)

    def mean(concept: Concept) -> float | None:
        return rates.colour(_in_whole(sheet, sheet.rows_within(conditions), concept))

    return fca.Diagram(rows, nest=nest, min_support=1, color=mean, legend=rates.legend)


def _in_whole(sheet: Sheet, listed: Sequence[int], concept: Concept) -> int:
    """The mask in the whole table of a concept of some listed rows."""
    return mask_of([listed[row] for row in concept.rows], len(sheet.context))


def _heads(sheet: Sheet, parts: Any) -> list[Any]:
    """The columns of some parts. In a cross table, a part stands for all that its scale made."""
    return list(dict.fromkeys(head for part in parts for head in part_names(part, sheet.heads)))


def _summary(
    context: BaseContext, places: list[Place], rates: Rates | None, caption: str
) -> fca.Summary:
    definitions = {Concept(context, place.mask): place.conditions for place in places}
    means = {concept: rates.colour(concept.mask) for concept in definitions} if rates else {}
    return fca.Summary(
        context,
        definitions,
        definitions=definitions,
        caption=caption,
        notes={concept: rates.said(concept.mask) for concept in means} if rates else None,
        values={concept: mean for concept, mean in means.items() if mean is not None},
        legend=rates.legend if rates else "",
    )
