"""The toolkit's own JSON: any context, and a lattice with its positions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from fca.bits.masks import mask_of
from fca.contexts.base import BaseContext, Concept
from fca.contexts.context import Context
from fca.contexts.pattern_context import PatternContext
from fca.errors import InputError, LimitError
from fca.formats.parts import as_json, crosses_of, from_places, listed
from fca.formats.source import Source
from fca.lattices.lattice import Lattice
from fca.lattices.order import ConceptOrder
from fca.lattices.summary import Summary
from fca.many_valued.fuzzy import FuzzyContext
from fca.runtime.envelope import Envelope
from patterns import PatternError, from_data, pattern_from_data, pattern_to_data, subsumes, to_data
from patterns.core.hooks import conditions_of

HOLDS = (BaseContext, ConceptOrder)
ENVELOPE = Envelope("fca-toolkit", 1, "a saved context or lattice")
FUZZY_ENVELOPE = Envelope("fca-toolkit/fuzzy", 1, "a saved fuzzy context or lattice")


def recognises(source: Source) -> bool:
    return source.has_key("format") and source.json["format"] in (
        ENVELOPE.format,
        FUZZY_ENVELOPE.format,
    )


def read(source: Source) -> BaseContext | ConceptOrder:
    data = source.json
    if not recognises(source):
        raise source.error("this JSON is no context of this toolkit, conexp-clj, FCApy or concepts")
    is_fuzzy = data["format"] == FUZZY_ENVELOPE.format
    with (FUZZY_ENVELOPE if is_fuzzy else ENVELOPE).opened(data):
        saved, given = data["context"], source.options.get("structure")
        context = _fuzzy_context(saved) if is_fuzzy else _context(saved, given)
        return context if data["type"] == "context" else _order(context, data["lattice"])


def write(value: BaseContext | ConceptOrder) -> Iterator[str]:
    if isinstance(value, ConceptOrder):
        kind, parts = (
            "lattice",
            {"context": _context_data(value.context), "lattice": _order_data(value)},
        )
    else:
        kind, parts = "context", {"context": _context_data(value)}
    is_fuzzy = isinstance(getattr(value, "context", value), FuzzyContext)
    return as_json((FUZZY_ENVELOPE if is_fuzzy else ENVELOPE).around(type=kind, **parts))


def _context_data(context: BaseContext) -> dict[str, Any]:
    if isinstance(context, FuzzyContext):
        return {
            "objects": to_data(list(context.names)),
            "attributes": to_data(list(context.attributes)),
            "logic": context.logic,
            "grades": list(context.grades),
            "table": context.to_numpy().tolist(),
        }
    objects, structure = to_data(list(context.objects)), context.structure
    if isinstance(context, Context):
        attributes = to_data(list(context.attributes))
        return {"objects": objects, "attributes": attributes, "rows": list(crosses_of(context))}
    try:
        described = {"structure": to_data(structure)}
    except PatternError:
        described = {"own_structure": type(structure).__name__}
    patterns = [pattern_to_data(structure, pattern) for pattern in context.descriptions]
    return {"objects": objects, **described, "descriptions": patterns}


def _fuzzy_context(data: dict[str, Any]) -> FuzzyContext:
    objects, attributes = (from_data(listed(data[key])) for key in ("objects", "attributes"))
    table = np.array(listed(data["table"]), float).reshape(len(objects), len(attributes))
    return FuzzyContext(
        table, data["logic"], data["grades"], objects=objects, attributes=attributes
    )


def _context(data: dict[str, Any], given: Any) -> BaseContext:
    objects = from_data(listed(data["objects"]))
    if "rows" in data:
        rows = list(map(listed, listed(data["rows"])))
        return from_places(objects, from_data(listed(data["attributes"])), rows)
    if "own_structure" in data and type(given).__name__ != data["own_structure"]:
        raise InputError(
            f"it was saved with a structure of your own, a {data['own_structure']}; read it with "
            "fca.read(path, structure=...)"
        )
    structure = given if "own_structure" in data else from_data(data["structure"])
    patterns = [pattern_from_data(structure, item) for item in listed(data["descriptions"])]
    try:
        context = PatternContext.from_descriptions(patterns, structure, objects)
    except PatternError as error:
        raise InputError(f"its patterns are damaged: {error}") from None
    for column in context.descriptions.columns:
        for pattern in column.distinct:
            conditions_of(column.structure, pattern)  # fails for a pattern of another type
            if not subsumes(column.structure, pattern, pattern):
                raise InputError(f"{pattern!r:.60} is no pattern of its structure")
    return context


def _order_data(order: ConceptOrder) -> dict[str, Any]:
    return {
        "min_support": order.min_support if isinstance(order, Lattice) else None,
        "extents": [concept.rows for concept in order],
        "edges": np.asarray(order.edges).tolist(),
        "positions": None if order.positions is None else _points(order, order.positions).tolist(),
        "notes": [[order.index(concept), str(note)] for concept, note in order.notes.items()],
        "values": [[order.index(c), to_data(float(value))] for c, value in order.values.items()],
        **({"summary": _summary_data(order)} if isinstance(order, Summary) else {}),
    }


def _summary_data(summary: Summary) -> dict[str, Any]:
    definitions = [summary.definitions[concept] for concept in summary]
    return {"caption": summary.caption, "legend": summary.legend, "definitions": definitions}


def _order(context: BaseContext, data: dict[str, Any]) -> ConceptOrder:
    """The concepts are found again from the context, so that the file is checked, not trusted."""
    saved = [_concept(context, rows) for rows in listed(data["extents"])]
    order = _recomputed(context, saved, data["min_support"])
    if order is None or len(order) != len(saved) or set(order) != set(saved):
        raise InputError("the saved concepts are not those of the saved context")
    if "summary" in data:
        order = _summary(order, saved, data["summary"])
    places = dict(enumerate(map(order.index, saved)))
    if order.edges != sorted((places[upper], places[lower]) for upper, lower in data["edges"]):
        raise InputError("the saved edges are not the covers of the saved concepts")
    if data["positions"] is not None:
        order.positions = _points(order, data["positions"])[np.argsort(list(places.values()))]
    order.notes = {order[places[place]]: str(note) for place, note in data["notes"]}
    order.values = {order[places[at]]: float(from_data(value)) for at, value in data["values"]}
    return order


def _summary(order: ConceptOrder, saved: list[Concept], data: dict[str, Any]) -> Summary:
    texts = [list(map(str, listed(conditions))) for conditions in listed(data["definitions"])]
    return Summary(
        order.context,
        order,
        definitions=dict(zip(saved, texts, strict=True)),
        caption=str(data["caption"]),
        legend=str(data["legend"]),
    )


def _recomputed(
    context: BaseContext, saved: list[Concept], min_support: Any
) -> ConceptOrder | None:
    if min_support is None:
        return ConceptOrder(context, [context.concept(concept.intent) for concept in saved])
    try:
        return Lattice(context, min_support, max_concepts=len(saved) + 1)
    except LimitError:
        return None


def _concept(context: BaseContext, rows: Any) -> Concept:
    if not set(map(type, listed(rows))) <= {int} or min(rows, default=0) < 0:
        raise InputError(f"the extent {rows!r:.60} is not a list of the positions of objects")
    return Concept(context, mask_of(rows, len(context)))


def _points(order: ConceptOrder, positions: Any) -> np.ndarray:
    points = np.array(positions, float).reshape(-1, 2)
    if len(points) != len(order) or not np.isfinite(points).all():
        raise InputError(f"positions must be a finite (x, y) for each of {len(order):,} concepts")
    return points
