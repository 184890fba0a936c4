"""The best concepts under a score, found without listing the rest."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Literal

import numpy as np
from bitarray import bitarray
from numpy.typing import NDArray

from fca.bits.masks import mask_of_bytes, mask_of_flags
from fca.contexts.base import BaseContext, Concept
from fca.contexts.context import Context
from fca.contexts.pattern_context import PatternContext
from fca.engine.best.atoms import AtomTable
from fca.engine.best.branch_and_bound import BranchAndBound
from fca.engine.best.scores import Entry, Score, TopK, bounds_of, keys_of
from fca.engine.close_by_one import close_by_one
from fca.engine.listing.listed import Listed
from fca.engine.listing.mining import iter_concepts
from fca.engine.listing.results import Concepts
from fca.errors import InputError
from fca.runtime.arguments import support_count, whole_number
from fca.runtime.progress import Progress
from patterns import Described, subsumes

__all__ = ["BestConcepts", "best_concepts", "best_concepts_for"]

Match = Literal["intent", "premise"]


class BestConcepts(Concepts):
    """Concepts, best first. Ties go to the larger support, and then to the earlier last object."""

    scores: list[float]
    """The score of each concept, without what breaks its ties."""

    sums: NDArray[np.float64]
    """For each concept, the sums of a `Score`'s weights."""

    atoms: list[list[int]]
    """If an `AtomTable` was searched, a premise of each concept, as its atoms."""

    exact: bool
    """False if a better concept may have been missed, for want of nodes or of atoms."""

    nodes: int
    """The number of concepts that were scored."""

    def __init__(self, context: BaseContext, top_k: TopK, nodes: int, exact: bool) -> None:
        super().__init__(context, Listed([entry.extent for entry in top_k.entries]))
        self.scores = [entry.key[0] for entry in top_k.entries]
        self.sums = np.array([entry.sums for entry in top_k.entries])
        self.atoms = [entry.atoms for entry in top_k.entries]
        self.exact = exact
        self.nodes = nodes


def best_concepts(
    context: BaseContext | AtomTable,
    score: Score | Callable[[Concept], Any],
    k: int,
    *,
    min_support: float = 1,
    covering: Any = None,
    match: Match = "intent",
    max_nodes: int | None = None,
    max_conditions: int | None = None,
) -> BestConcepts:
    """The `k` best concepts that have objects, by branch and bound.

    Args:
        context: a context or, to share the preparation among many searches, its `AtomTable`.
        score: a `Score`, or any function of a concept, which is then asked about every concept.
        k: the number of concepts.
        min_support: the least number of objects (int), or the least share of them (float).
        covering: a description, or some attributes; only the concepts that cover it count.
        match: `"intent"` if a concept covers what its intent subsumes, `"premise"` if it covers
            whatever has some pattern with its extent.
        max_nodes: stop after scoring this many concepts, and say so in the result's `exact`.
        max_conditions: only the concepts that this many atoms can define.

    >>> context = Context.from_sets({"duck": "fs", "swan": "fs", "owl": "fh", "shark": "hs"})
    >>> pets = Score([1, 1, -1, -1], value=lambda sums, supports: sums[:, 0])
    >>> best = best_concepts(context, pets, 2)
    >>> [concept.extent for concept in best], best.scores, best.exact
    ([('duck', 'swan'), ('duck', 'swan', 'owl')], [2.0, 1.0], True)
    """
    base = context.context if isinstance(context, AtomTable) else context
    least = _checked(base, score, min_support, match, k, max_nodes, max_conditions)
    if not len(base):
        return BestConcepts(base, TopK(score, k), 0, exact=True)
    if covering is not None:
        covering = _description(base, covering)
    if max_conditions is None and not (isinstance(score, Score) and _has_atoms(context)):
        return _by_meets(base, TopK(score, k), least, covering, match, max_nodes or inf)
    if not isinstance(score, Score):
        raise InputError("max_conditions needs a Score, not a function of a concept")
    table = context if isinstance(context, AtomTable) else AtomTable(context, least)
    allowed = np.ones(len(table), bool)
    if covering is not None:
        allowed = next(table.flags_of([covering], widen=match == "premise"))
    search = BranchAndBound(table, least, max_conditions)
    return _searched(table, search, TopK(score, k), allowed, match, max_nodes)


def best_concepts_for(
    table: AtomTable,
    score: Score | Callable[[NDArray[np.bool_]], Score],
    k: int,
    descriptions: Sequence[Any],
    *,
    min_support: float = 1,
    match: Match = "intent",
    max_nodes: int | None = None,
    max_conditions: int | None = None,
) -> list[BestConcepts]:
    """`best_concepts` covering each of many descriptions. Those with equal atoms share a search.

    `score` may also be a function that makes each search's `Score`. It is told which of the
    table's atoms the description has.
    """
    least = _checked(table.context, score, min_support, match, k, max_nodes, max_conditions)
    search = BranchAndBound(table, least, max_conditions)
    known: dict[int, BestConcepts] = {}
    results = []
    with Progress("Searching") as progress:
        for allowed in table.flags_of(descriptions, widen=match == "premise"):
            key = mask_of_flags(allowed)
            if key not in known:
                top_k = TopK(score if isinstance(score, Score) else score(allowed), k)
                known[key] = _searched(table, search, top_k, allowed, match, max_nodes)
            results.append(known[key])
            progress.update(len(results) / len(descriptions), f"{len(results):,} rows")
    return results


def _checked(
    context: BaseContext,
    score: Any,
    min_support: float,
    match: str,
    k: int,
    max_nodes: int | None,
    max_conditions: int | None,
) -> int:
    """The least support, once all the arguments are found sound."""
    limits = {"max_nodes": max_nodes, "max_conditions": max_conditions}
    for name, count in [("k", k), *(pair for pair in limits.items() if pair[1] is not None)]:
        whole_number(name, count)
    if match not in ("intent", "premise"):
        raise InputError(f"match must be 'intent' or 'premise', not {match!r}")
    if not (isinstance(score, Score) or callable(score)):
        raise InputError(f"score must be a Score or a function of a concept, not {score!r}")
    if isinstance(score, Score) and len(score.weights) != len(context):
        raise InputError(f"the score weighs {len(score.weights)} objects, not {len(context)}")
    return max(support_count(min_support, max(len(context), 1)), 1)


def _description(context: BaseContext, given: Any) -> Any:
    if isinstance(context, Context):
        return frozenset([given] if isinstance(given, str) else given)
    try:
        description = Described.of(context.structure, [given])[0]
        subsumes(context.structure, context.descriptions[0], description)
    except (AttributeError, TypeError):
        raise InputError(
            f"covering needs a description, such as structure.describe(value), not {given!r}"
        ) from None
    return description


def _has_atoms(context: BaseContext | AtomTable) -> bool:
    return isinstance(context, AtomTable) or context.atoms(len(context)) is not None


def _searched(
    table: AtomTable,
    search: BranchAndBound,
    top_k: TopK,
    allowed: Any,
    match: Match,
    max_nodes: int | None,
) -> BestConcepts:
    with Progress("Searching") as progress:
        nodes, ended = search.run(top_k, allowed, match == "intent", max_nodes or inf, progress)
    return BestConcepts(table.context, top_k, nodes, ended and table.complete)


def _by_meets(
    context: BaseContext,
    top_k: TopK,
    min_support: int,
    covering: Any,
    match: Match,
    budget: float,
) -> BestConcepts:
    """The search that needs only `meet`. Seen through a description, all concepts cover it."""
    structure, score = context.structure, top_k.score
    seen: Sequence[Any] = (own := Described.of(structure, context.descriptions))
    if covering is not None:
        covering = Described.of(structure, [covering])
        seen = [structure.meet(description, covering[0]) for description in own]

    def measured(rows: list[int]) -> tuple[Any, Any]:
        return score.weights[rows].sum(axis=0, keepdims=True), np.array([len(rows)])

    def hopeful(reach: bitarray) -> bool:
        if not top_k.entries:
            return True
        width = len(top_k.entries[0].key)
        return top_k.admits(bounds_of(score, *measured(list(reach.search(1))), width))[0]

    if isinstance(score, Score):
        found = close_by_one(seen, structure.meet, min_support, hopeful if score.bound else None)
        masks = (mask_of_bytes(extent.tobytes()) for extent, _ in found)
    else:
        whole = context if covering is None else PatternContext.from_descriptions(seen, structure)
        masks = (concept.mask for concept in iter_concepts(whole, min_support))
    nodes = 0
    for concept in (Concept(context, mask) for mask in masks):
        if nodes >= budget:
            return BestConcepts(context, top_k, nodes, exact=False)
        nodes += 1
        if match == "intent" and covering and not covering.having(own.common(concept.rows))[0]:
            continue
        if isinstance(score, Score):
            sums, supports = measured(concept.rows)
            keys = keys_of(score.value(sums, supports), supports)
        else:
            sums, keys = np.empty((1, 0)), keys_of([score(concept)], [concept.support])
        if top_k.admits(keys)[0]:
            top_k.add([Entry(keys[0].tolist(), concept.mask, [], sums[0].tolist())])
    return BestConcepts(context, top_k, nodes, exact=True)
