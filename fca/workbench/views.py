"""The diagram of each view, for the page and for export alike.

A view is the lattice from a least `support`, or else a place in Browse: its `conditions`, and
perhaps a `target` and two columns to `nest`.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

import fca
from fca.contexts.base import BaseContext, Concept
from fca.drawing.nesting import _named as named
from fca.errors import InputError
from fca.lattices.summary import definition
from fca.workbench.browsing import Place, browser_of
from fca.workbench.sheet import Sheet
from fca.workbench.state import State
from fca.workbench.targets import Rates, rates_for

View = dict[str, Any]


def diagram_of(state: State, view: View, **options: Any) -> fca.Diagram | None:
    """`None` if the lattice is too large, or no object meets the conditions."""
    if "support" in view:
        return state.diagram(min(view["support"], len(state.context)), **options)
    browser, rates = browser_of(state.sheet), rates_for(state.sheet, view)
    here = browser.place(view["conditions"])
    if not here.mask:
        return None
    if view.get("nest"):
        return _nested(state.sheet, tuple(here.conditions), tuple(view["nest"]), rates)
    if not here.conditions:
        return _overview(state.sheet, rates)
    parents, children = browser.parents(here), browser.children(here, rates)
    return neighbourhood(state.context, here, parents, children, rates)


def neighbourhood(
    context: BaseContext,
    here: Place,
    parents: list[Place],
    children: list[Place],
    rates: Rates | None,
) -> fca.Diagram:
    """The parents in a row above, and the children in a fan below with what each adds."""
    points = {here.mask: (0.0, 0.0)}
    for at, parent in enumerate(parents):
        points[parent.mask] = (at - (len(parents) - 1) / 2) * 2.6 / len(parents), 0.9
    for at, child in enumerate(children):
        angle = math.radians(150) * ((at + 0.5) / len(children) - 0.5)
        points[child.mask] = 1.2 * math.sin(angle), -0.2 - 1.5 * (1 - abs(angle) / 1.25)
    added = [Place(c.mask, [t for t in c.conditions if t not in here.conditions]) for c in children]
    order = _summary(context, [*parents, here, *added], rates, "")
    in_rows = len(order.edges) == len(order) - 1
    positions = [points[concept.mask] for concept in order] if in_rows else None
    return fca.Diagram(order, positions=positions, highlight=Concept(context, here.mask))


def nested_conditions(state: State, view: View, outer: int, inner: int | None) -> list[str]:
    """The conditions of a node of a view's nested diagram, or of a whole outer circle."""
    diagram = diagram_of(state, view)
    if not (diagram and diagram.nesting):
        raise InputError("this view has no nested diagram")
    concept = diagram.nesting.concept(outer, inner or 0)
    if not concept.support:
        raise InputError("no row lies at this node")
    both = concept.context.subcontext(None, _heads(state.sheet, view["nest"]))  # type: ignore[attr-defined]
    found = definition(both.concept_of_rows(concept.rows))
    return list(dict.fromkeys([*view["conditions"], *found]))


@lru_cache(2)
def _overview(sheet: Sheet, rates: Rates | None) -> fca.Diagram:
    found = browser_of(sheet).overview(rates.column if rates else None)
    places = [Place(concept.mask, found.definitions[concept]) for concept in found]
    return fca.Diagram(_summary(sheet.context, places, rates, found.caption))


@lru_cache(2)
def _nested(
    sheet: Sheet, conditions: tuple[str, ...], nest: tuple[str, ...], rates: Rates | None
) -> fca.Diagram:
    whole: Any = sheet.context
    heads = _heads(sheet, nest)
    rows = whole.subcontext(whole.extent(list(conditions)) if conditions else None, heads)
    if rates is None:
        return fca.Diagram(rows, nest=list(nest))

    def mean(concept: Concept) -> float | None:
        places = [listed[row] for row in concept.rows]
        return rates.mean(whole.concept_of_rows(places, closed=True).mask)

    listed = sheet.rows_within(conditions)
    return fca.Diagram(rows, nest=list(nest), color=mean, legend=rates.title)


def _heads(sheet: Sheet, parts: Any) -> list[Any]:
    """The columns of some parts. In a cross table, a part stands for all that its scale made."""
    return list(dict.fromkeys(head for part in parts for head in named(part, sheet.heads)))


def _summary(
    context: BaseContext, places: list[Place], rates: Rates | None, caption: str
) -> fca.Summary:
    definitions = {Concept(context, place.mask): place.conditions for place in places}
    means = {concept: rates.mean(concept.mask) for concept in definitions} if rates else {}
    return fca.Summary(
        context,
        definitions,
        definitions=definitions,
        caption=caption,
        notes={concept: rates.said(concept.mask) for concept in means} if rates else None,
        values={concept: mean for concept, mean in means.items() if mean is not None},
        legend=rates.title if rates else "",
    )
