"""A few concepts that say most about a table, found without its lattice."""

from __future__ import annotations

from typing import Any

from fca.contexts.base import BaseContext, Concept
from fca.errors import InputError
from fca.lattices.summary import Summary
from fca.many_valued.rounding import rounded
from fca.runtime.arguments import whole_number
from fca.runtime.progress import Progress
from fca.summaries.overview_choice import Chosen
from fca.summaries.overview_conditions import Conditions
from fca.summaries.overview_segments import Search
from fca.summaries.segments.discovery import subgroups

__all__ = ["overview"]

DEFAULT_SIZE = 25

_FEWEST_BINS, _MOST_BINS = 8, 16
_JOINS, _FILLED = 0.3, 0.72  # as shares of k: the most joins, and the fewest concepts


def overview(context: BaseContext, k: int = DEFAULT_SIZE, *, target: Any = None) -> Summary:
    """About `k` concepts that say most about a context, in an order that can be drawn.

    Most are *segments*: conditions that hold together far more often than independent columns
    would have it. Their `values` are the bits that this saves. The others are the top, and what
    several segments have in common. Where few segments stand out, pairs of conditions that go
    together are added, and then the largest concepts. No two have nearly the same objects.

    Ordered columns are first cut at round thresholds. The result's `context` is that projection,
    with the same objects, and its `definitions` are the few conditions that select each concept.

    With a `target`, which is a column's name or a value for each object, the concepts are instead
    its best `subgroups`, at most half of `k`, with its rate or mean as their `values`.

    >>> from fca import from_table
    >>> ages = [*range(18, 68)] * 4
    >>> homes = ["rent" if age <= 30 else "own" for age in ages]
    >>> found = overview(from_table({"age": ages, "home": homes}), 3)
    >>> [(found.definitions[concept], concept.support) for concept in found]
    [([], 200), (['age >= 30', 'home = own'], 148), (['age <= 30', 'home = rent'], 52)]
    """
    k = whole_number("k", k)
    if not isinstance(context, BaseContext):
        raise InputError(f"expected a context, not a {type(context).__name__}")
    if target is not None:
        return subgroups(context, target, max(k // 2, 1)).lattice()
    coarse = rounded(context, min(max(round(len(context) ** 0.5 / 4), _FEWEST_BINS), _MOST_BINS))
    with Progress("Finding an overview") as progress:
        conditions = Conditions(coarse, context)
        whole = found = Chosen(conditions)
        for _ in found.grow(Search(conditions)) if conditions and k > 1 else ():
            whole = found.with_joins(min(round(_JOINS * k), k - len(found)))
            progress.update(len(whole) / k)
            if len(whole) >= k:
                break
        whole.fill(k if len(context) <= k else round(_FILLED * k))
    texts = {Concept(coarse, mask): conditions.texts(premise) for mask, premise in whole.items()}
    caption = f"An overview of {len(context):,} objects in {len(whole)} concepts"
    return Summary(
        coarse,
        texts,
        definitions=texts,
        caption=caption + ("." if coarse is context else ", with numbers cut at round thresholds."),
        values={Concept(coarse, mask): bits for mask, bits in found.saved.items()},
        legend="bits saved against independent columns",
    )
