"""Which segments of a table differ?"""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fca.engine.best.atoms import AtomTable
from fca.errors import InputError
from fca.many_valued.rounding import rounded
from fca.runtime.arguments import whole_number
from fca.runtime.progress import Progress
from fca.summaries.segments.measures import SCALES, Quality
from fca.summaries.segments.results import Subgroup, Subgroups
from fca.summaries.segments.searching import Found, Search
from fca.summaries.segments.targets import Target, split

__all__ = ["subgroups"]

BINS = 8


def subgroups(
    data: Any,
    target: Any,
    k: int = 10,
    *,
    max_conditions: int = 3,
    measure: str = "binomial",
    label: Hashable = None,
    lower: bool = False,
    exact: bool = False,
    bins: int | None = BINS,
    min_support: float | None = None,
) -> Subgroups:
    """Up to `k` segments in which a target's rate or mean is unusually high, the best first.

    Args:
        data: any frame, or any context.
        target: the name of a column or an attribute, or a value for each object, as a sequence or
            a mapping. It is yes or no, a class or a number. Objects without one are left out.
        k: the most subgroups.
        max_conditions: the most conditions in each.
        measure: for n of N objects whose rate or mean is d above the overall one, `"binomial"` is
            d·√(n/N), `"wracc"` is d·n/N, and `"mean_shift"` is d·n. The last two favour larger
            subgroups.
        label: the class of interest. By default it is yes, or the rarer of two classes, or each of
            more than two.
        lower: look for rates or means that are unusually low.
        exact: give the exact top `k`, which are often variants of one segment. By default each is
            the best by the difference that the earlier ones do not explain.
        bins: cut ordered columns at about this many round quantiles; `None` to keep them whole.
        min_support: the least size, as a count (int) or a share (float). By default it is a
            thousandth of the objects, and at least 5 if there are 100.

    Raises:
        InputError: if the table is empty, or the target is absent or constant.
        LimitError: if the search is not at its end after about a minute.

    >>> ages = [*range(20, 70)] * 4
    >>> table = {"age": ages, "town": ["Oulu", "Turku"] * 100, "left": [a <= 30 for a in ages]}
    >>> print(subgroups(table, "left", 1))
    age <= 30  [44 rows; left = True: 100%, against 22%]
    """
    k, depth = whole_number("k", k), whole_number("max_conditions", max_conditions)
    if measure not in list(SCALES):
        raise InputError(f"measure must be one of {', '.join(SCALES)}, not {measure!r}")
    with Progress("Finding subgroups") as progress:
        context, targets = split(data, target, label)
        context = context if bins is None else rounded(context, bins)
        if min_support is None:
            min_support = max(len(context) // 1000, min(len(context) // 20, 5))
        search = Search(AtomTable(context, min_support, compact=True), depth)
        qualities = [Quality(measure, 1 - t.values if lower else t.values) for t in targets]

        def stream(target: Target, quality: Quality) -> Iterator[tuple[Found, Target]]:
            for found in search.exact(quality, k) if exact else search.different(quality):
                yield found, target

        streams = map(stream, targets, qualities) if len(search.table) else ()
        best: dict[bytes, tuple[Found, Target]] = {}
        for item in heapq.merge(*streams, key=lambda item: -item[0].quality):
            best.setdefault(item[0].rows.tobytes(), item)
            progress.update(len(best) / k, f"{len(best)} subgroups")
            if len(best) == k:
                break
    p_values = _PValues(search, qualities, [found.quality for found, _ in best.values()])
    listed = [
        Subgroup(
            context.concept_of_rows(found.rows, closed=True),
            [
                text
                for atom in found.atoms
                for text in context.conditions(search.table.pattern(atom))
            ],
            found.quality,
            own,
            p_values,
        )
        for found, own in best.values()
    ]
    return Subgroups(context, sorted(listed, key=lambda item: -item.quality), targets)


@dataclass(frozen=True)
class _PValues:
    """The p-value of each observed quality. Shuffling can take long, so it waits to be asked."""

    search: Search
    qualities: list[Quality]
    observed: list[float]

    def __call__(self, quality: float) -> float:
        return self._all[self.observed.index(quality)]

    @cached_property
    def _all(self) -> list[float]:
        return self.search.p_values(self.qualities, self.observed)
