"""The best few concepts by an index, where possible without listing the others."""

from __future__ import annotations

from itertools import count, islice

from fca.contexts.base import BaseContext, Concept
from fca.engine.listing.mining import find_concepts, iter_concepts
from fca.errors import InputError
from fca.lattices.indices import check_index, top_concepts
from fca.lattices.neighbours import steps_of
from fca.runtime.arguments import support_count, whole_number
from fca.runtime.progress import Progress
from fca.summaries.stable_search import Found, StableSearch

__all__ = ["stable_concepts"]

MAX_CANDIDATES = 5_000
"""Past this many concepts that might be among the most stable, the kernels list all faster."""

Ranking = list[tuple[Concept, float]]


def stable_concepts(context: BaseContext, k: int, *, min_support: float = 0) -> list[Concept]:
    """The `k` concepts with the largest delta-stability, best first. No lattice is built.

    A concept's delta-stability is the fewest objects that it loses to any subconcept. Ties go to
    the larger support. Only for a structure without atoms are all concepts listed.

    Args:
        context: any context.
        k: how many; there are fewer only if the lattice has fewer.
        min_support: the least number (int) or share (float) of objects of a concept.

    >>> from fca import Context
    >>> stable_concepts(Context.from_sets(["ab", "ab", "ab", "abc", "c", "c"]), 2)
    [<Concept {0, 1, 2, 3}: {a, b}>, <Concept {0, 1, 2, 3, 4, 5}: {}>]
    """
    return [concept for concept, _ in top_of(context, k, "delta_stability", min_support)]


def top_of(
    context: BaseContext, k: int, by: str, min_support: float = 0, n_jobs: int | None = None
) -> Ranking:
    """What `top_concepts` gives for all concepts of a context."""
    if not isinstance(context, BaseContext):
        raise InputError(f"expected a context, not {type(context).__name__}")
    k, by = whole_number("k", k), check_index(by.replace("-", "_"))
    least = support_count(min_support, len(context))
    if by in _DIRECT and not steps_of(context).opaque:
        with Progress("Finding the best concepts") as progress:
            if best := _DIRECT[by](_Ranker(context, least, progress), k, by):
                return best
    if n_jobs is None:
        return top_concepts(iter_concepts(context, least, progress=True), k, by)
    return top_concepts(find_concepts(context, least, n_jobs), k, by)


class _Ranker:
    def __init__(self, context: BaseContext, least: int, progress: Progress) -> None:
        self._context, self._least, self._progress = context, least, progress
        self._search = StableSearch(steps_of(context))

    def by_support(self, k: int, by: str) -> Ranking:
        return self._ranking([(one.extent, one.extent.bit_count()) for one in self._list(1, k)], k)

    def by_delta(self, k: int, by: str) -> Ranking:
        """Bisects for the delta of the k-th concept. Fewer than k concepts reach `high`."""
        low, high = 1, len(self._context) + 1
        found: list[Found] = []
        while high - low > 1 and len(found) < k:
            delta = (low + high) // 2
            listed = self._list(delta, 2 * k)
            if len(listed) < 2 * k:
                high, found = delta, listed
            else:
                low = sorted(one.delta for one in listed)[k]
        if len(found) < k:
            found += [one for one in self._list(low, k) if one.delta == low]
        return self._ranking(
            [(f.extent, f.delta) for f in sorted(found, key=lambda f: -f.delta)], k
        )

    def by_stability(self, k: int, by: str) -> Ranking:
        """Stability is at most 1 - 2^-delta, but for the bottom. Empty if that is no help."""
        bottom = self._context.concept_of_rows([])
        extra = {bottom} if bottom.support >= self._least else set()
        worst = top_concepts(extra | {c for c, _ in self.by_delta(k, by)}, k, by)[-1][1]
        delta = next(delta for delta in count(1) if 1 - 0.5**delta >= worst)
        most = 4 * k
        while delta > 1 and most <= max(MAX_CANDIDATES, 4 * k):
            listed = [Concept(self._context, one.extent) for one in self._list(delta, most)]
            best = top_concepts(extra.union(listed), k, by)
            if len(listed) < most or (best[-1][1] == 1 and best[-1][0] != bottom):
                return best
            most *= 4
        return []

    def _list(self, delta: int, most: int) -> list[Found]:
        return list(islice(self._search.largest_first(delta, self._least, self._progress), most))

    def _ranking(self, values: list[tuple[int, int]], k: int) -> Ranking:
        """The search lists no empty extent, which ranks last."""
        best: Ranking = [(Concept(self._context, extent), value) for extent, value in values[:k]]
        if len(best) < k and not self._least:
            bottom = self._context.concept_of_rows([])
            best += [] if bottom.support else [(bottom, 0)]
        return best


_DIRECT = {
    "support": _Ranker.by_support,
    "delta_stability": _Ranker.by_delta,
    "stability": _Ranker.by_stability,
    "stability_lower": _Ranker.by_stability,
    "stability_upper": _Ranker.by_stability,
}
