"""A concept with its parents and children, as an order that can be drawn."""

from __future__ import annotations

from fca.contexts.base import BaseContext, Concept
from fca.errors import InputError
from fca.lattices.summary import Summary
from fca.many_valued.rounding import rounded

MOST_PARENTS, MOST_CHILDREN = 10, 20
_MOST_EXACT_OBJECTS, _BINS = 100, 4


def neighbourhood(context: BaseContext, conditions: str) -> tuple[Summary, Concept]:
    """The largest neighbours of the concept of some conditions, and that concept.

    In a long table of numbers each neighbour would differ by one object, so there the columns that
    the conditions do not name are rounded.
    """
    coarse = context
    if len(context) > _MOST_EXACT_OBJECTS:
        names = getattr(context.structure, "columns", {})
        coarse = rounded(context, _BINS, keep=[None, *(n for n in names if str(n) in conditions)])
    concept = coarse.concept(conditions)
    if not concept.support:
        raise InputError(f"no object meets the conditions {conditions!r}")
    parents, children = coarse.parents(concept), coarse.children(concept)
    above = _some(parents, MOST_PARENTS, "parent", "parents")
    below = _some(children, MOST_CHILDREN, "child", "children")
    caption = f"The concept of {conditions}, with {above} and {below}."
    caption += "" if coarse is context else " Other numbers are cut at round thresholds."
    shown = [concept, *parents[:MOST_PARENTS], *children[:MOST_CHILDREN]]
    return Summary(coarse, shown, caption=caption), concept


def _some(concepts: list[Concept], most: int, one: str, many: str) -> str:
    if len(concepts) > most:
        return f"the {most} largest of its {len(concepts):,} {many}"
    if len(concepts) > 1:
        return f"its {len(concepts)} {many}"
    return f"its {one}" if concepts else f"no {one}"
