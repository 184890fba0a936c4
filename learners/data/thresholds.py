"""Where to cut a column of numbers. Cuts are short numbers that lie between training values."""

from __future__ import annotations

import math
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learners.data.criteria import bits

Numbers = NDArray[np.float64]


def between(low: float, high: float) -> float:
    """A number of few digits in the middle half of a gap.

    >>> between(1.9, 3.0), between(35, 36), between(1200, 5000)
    (2.5, 35.5, 3000.0)
    >>> between(1, math.inf), between(-math.inf, 40), between(-math.inf, math.inf)
    (2.0, 0.0, 0.0)
    """
    if math.isinf(low) or math.isinf(high):
        reach = 2 * max([1.0, *(abs(end) for end in (low, high) if math.isfinite(end))])
        start = low if math.isfinite(low) else min(high, reach / 2) - reach
        end = high if math.isfinite(high) else start + reach
        low, high = max(start, -sys.float_info.max), min(end, sys.float_info.max)
    middle, slack = low / 2 + high / 2, high / 4 - low / 4
    if slack > 0:
        coarse = -math.floor(math.log10(slack)) - 1
        for digits in range(max(coarse, -307), coarse + 2):
            if abs(round(middle, digits) - middle) <= slack:
                return round(middle, digits) + 0.0
    return middle


def _cuts_before(ordered: Numbers, places: NDArray[np.intp]) -> list[float]:
    return list(map(between, ordered[places - 1].tolist(), ordered[places].tolist()))


def quantile_cuts(values: Numbers, most: int) -> list[float]:
    """Every gap between values or, if those are more than `most`, gaps at even steps.

    A step is half a share of the rows and half a share of the distinct values, so that a column
    that is mostly zeros is still cut among its other values.

    >>> quantile_cuts(np.array([1, 2, 2, np.nan, 4]), 10), quantile_cuts(np.arange(100.0), 3)
    ([1.5, 3.0], [24.5, 49.5, 74.5])
    """
    ordered = np.sort(values[~np.isnan(values)])
    gaps = np.flatnonzero(ordered[1:] != ordered[:-1]) + 1
    if len(gaps) > most:
        shares = gaps / len(ordered) + np.arange(1, len(gaps) + 1) / (len(gaps) + 1)
        nearest = shares.searchsorted(2 * np.arange(1, most + 1) / (most + 1))
        gaps = gaps[np.unique(np.minimum(nearest, len(gaps) - 1))]
    return _cuts_before(ordered, gaps)


def mdl_cuts(values: Numbers, classes: NDArray[np.intp], weights: Any = 1.0) -> list[float]:
    """Cut where the class entropy falls most, for as long as the fall pays for describing the cut.

    Reference: Fayyad and Irani, "Multi-Interval Discretization of Continuous-Valued Attributes for
    Classification Learning", 1993.

    >>> mdl_cuts(np.arange(20.0), np.repeat([0, 1], 10))
    [9.5]
    """
    weights = np.broadcast_to(weights, len(values))
    known = ~np.isnan(values) & (weights > 0)
    distinct, ranks = np.unique(values[known], return_inverse=True)
    counts = np.zeros((len(distinct) + 1, classes.max(initial=0) + 1))
    np.add.at(counts, (ranks + 1, classes[known]), weights[known])
    before = counts.cumsum(axis=0)
    places, spans = [], [(0, len(distinct))]
    while spans:
        start, stop = spans.pop()
        if stop - start > 1 and (place := _best_cut(before[start : stop + 1] - before[start])):
            places.append(start + place)
            spans += [(start, start + place), (start + place, stop)]
    return _cuts_before(distinct, np.sort(np.array(places, np.intp)))


def _best_cut(before: Numbers) -> int:
    """The number of distinct values below the cut, or 0 if no cut pays."""
    whole, left = before[-1], before[1:-1]
    costs = bits(left) + bits(whole - left)
    best = int(np.argmax(costs <= costs.min() + 1e-9))
    parts = np.array([whole, left[best], whole - left[best]])
    kinds = np.count_nonzero(parts, axis=1)
    tables = kinds * bits(parts) / parts.sum(axis=1)
    price = (
        math.log2(max(whole.sum() - 1, 1))
        + math.log2(3 ** int(kinds[0]) - 2)
        - tables @ [1, -1, -1]
    )
    return best + 1 if bits(whole) - costs[best] > max(price, 1e-9) else 0
