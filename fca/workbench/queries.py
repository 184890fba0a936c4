"""What the page may ask about a state. None of it changes the work, so all can be cancelled."""

from __future__ import annotations

import math
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import fca
from fca.drawing.diagram import extension_of
from fca.drawing.outputs.html import page_data
from fca.errors import InputError, LimitError
from fca.formats.delimited import join
from fca.many_valued.rounding import rounded
from fca.summaries.stable import top_of
from fca.workbench import views
from fca.workbench.browsing import Place, browser_of
from fca.workbench.edits import check_size
from fca.workbench.sheet import Sheet, span
from fca.workbench.state import MAX_LIVE_CONCEPTS, State
from fca.workbench.targets import Rates, rates_for

Data = dict[str, Any]

MAX_IMPLICATIONS = 5000
_READABLE_CONCEPTS = 60
_MOST_EXACT_ROWS, _BINS = 100, 4
_NAMED_ROWS = 40


def cells(state: State, asked: Data) -> Data:
    sheet = state.sheet
    listed = sheet.rows_within(asked.get("within", ()))
    rows = [listed[at] for at in span(asked["rows"], len(listed))]
    columns = span(asked["columns"], len(sheet.heads))
    check_size(len(rows), len(columns))
    return {
        "height": len(listed),
        "rows": rows,
        "names": [str(state.context.objects[row]) for row in rows],
        "items": sheet.items(rows),
        "cells": sheet.cells(rows, columns, asked.get("arrows", False)),
    }


def copy(state: State, asked: Data) -> Data:
    return {"text": "".join(join(cells(state, asked)["cells"], "\t"))}


def lattice(state: State, asked: Data) -> Data:
    if (diagram := views.diagram_of(state, asked)) is None:
        return {"limit": MAX_LIVE_CONCEPTS}
    picture = _picture(diagram, whole=True)
    return picture | {"columns": list(map(state.sheet.column_of, picture["data"]["attributes"]))}


def readable_support(state: State, asked: Data) -> Data:
    *_, (last, _) = top_of(state.context, _READABLE_CONCEPTS, "support")
    return {"support": min(last.support + 1, len(state.context))}


def step(state: State, view: Data) -> Data:
    """A place in Browse. `nodes` has the conditions of each node of its diagram."""
    browser, rates = browser_of(state.sheet), rates_for(state.sheet, view)
    here = browser.place(view["conditions"])
    parents, children = browser.parents(here), browser.children(here, rates)
    diagram, inner = None, {}
    nodes: list[Place] = []
    if here.mask and view.get("nest"):
        diagram = views.nested(state.sheet, tuple(here.conditions), tuple(view["nest"]), rates)
        inner = views.nested_places(state.sheet, view, diagram)
    elif here.mask and here.conditions:
        diagram, nodes = views.neighbourhood(state.context, here, parents, children, rates)
    elif here.mask:
        diagram, nodes = views.overview(state.sheet, rates)
        children = children if rates else nodes[1:]
    return {
        "here": _listed(here, rates),
        "implied": browser.implied(here),
        "parents": [_listed(p, rates) | {"said": views.loosening(here, p)} for p in parents],
        "children": [_listed(place, rates) for place in children],
        "nested": [_listed(place, rates) | {"node": at} for at, place in inner.items() if any(at)],
        "columns": list(map(state.sheet.column_of, here.conditions)),
        "target": rates and rates.outline(),
        "picture": diagram and _picture(diagram, whole=False),
        "nodes": [place.conditions for place in nodes],
    }


def nested_node(state: State, asked: Data) -> Data:
    found = views.nested_conditions(state, asked["view"], *asked["node"])
    return {"conditions": found}


def suggestions(state: State, _: Data) -> Data:
    return {"conditions": browser_of(state.sheet).suggestions()}


def subgroups(state: State, view: Data) -> Data:
    if (rates := rates_for(state.sheet, view)) is None:
        raise InputError("subgroups need a target")
    places = (browser_of(state.sheet).place(found.conditions) for found in rates.subgroups())
    return {"subgroups": [_listed(place, rates) for place in places]}


def implications(state: State, asked: Data) -> Data:
    context = state.context
    coarse = rounded(context, _BINS) if len(context) > _MOST_EXACT_ROWS else context
    least = min(asked["support"], len(context)) or None
    try:
        basis = fca.canonical_basis(
            coarse, least, max_premise=asked["premise"], max_implications=MAX_IMPLICATIONS
        )
    except LimitError:
        raise LimitError(
            f"there are more than {MAX_IMPLICATIONS:,} implications: raise the support, or allow "
            "fewer conditions"
        ) from None
    listed: list[Any] = [[*(list(map(str, side)) for side in one), one.support] for one in basis]
    is_ranked = bool(least) and state.sheet.editable
    listed.sort(key=lambda one: -one[2] * (_surprise(state.sheet, one[1]) if is_ranked else 1))
    return {"implications": listed, "rounded": coarse is not context, "ranked": is_ranked}


def support(state: State, asked: Data) -> Data:
    """The rows that meet a `premise`, and the columns of it and of a `conclusion`."""
    rows = state.sheet.rows_within(asked["premise"])
    return {
        "rows": list(rows),
        "names": [str(state.context.objects[row]) for row in rows[:_NAMED_ROWS]],
        "columns": list(map(state.sheet.column_of, asked["premise"] + asked["conclusion"])),
    }


def question(state: State, _: Data) -> Data:
    """The next question or, if the table contradicts an answer, that problem."""
    try:
        asked = state.answers.exploration(state.context).question
    except InputError as error:
        return state.answers.to_data() | {
            "problem": str(error).replace("background", "accepted", 1)
        }
    return state.answers.to_data() | {"question": asked and list(asked)}


def export(state: State, asked: Data) -> bytes:
    if (diagram := views.diagram_of(state, asked["view"], title=asked["title"])) is None:
        raise InputError("this view has no diagram to export")
    with TemporaryDirectory() as folder:
        diagram.save(path := Path(folder, "diagram" + extension_of(f"a.{asked['format']}")))
        return path.read_bytes()


def _surprise(sheet: Sheet, conditions: list[str]) -> float:
    """The information in a row's meeting some conditions: none if all rows do."""
    return math.log(len(sheet.context) / sheet.mask_within(conditions).bit_count())


def _picture(diagram: fca.Diagram, whole: bool) -> Data:
    data = page_data(diagram._scene, diagram._contents, whole=whole)
    return {"svg": diagram.to_svg(), "data": data}


def _listed(place: Place, rates: Rates | None) -> Data:
    rate = rates.said(place.mask) if rates else ""
    return {"conditions": place.conditions, "support": place.mask.bit_count(), "rate": rate}


QUERIES: dict[str, Callable[[State, Data], Data | bytes]] = {
    query.__name__: query
    for query in (
        *(cells, copy, lattice, readable_support, export),
        *(step, nested_node, suggestions, subgroups),
        *(implications, support, question),
    )
}
