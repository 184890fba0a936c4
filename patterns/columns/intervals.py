"""Intervals under the convex hull.

Reference: Kaytoue, Kuznetsov and Napoli, "Revisiting Numerical Pattern Mining with Formal Concept
Analysis", 2011.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import inf
from numbers import Real
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from patterns.core.protocols import Chain
from patterns.core.saving import saveable
from patterns.core.values import is_missing, plain, show
from patterns.errors import PatternError

__all__ = ["Interval", "Intervals"]


@saveable
class Interval(NamedTuple):
    """The numbers from `low` to `high`, both included."""

    low: float
    high: float


@saveable
@dataclass(frozen=True)
class Intervals:
    """A number or a (low, high) pair describes to an `Interval`, and the meet is the convex hull.

    For another ordered type, a subclass overrides `to_number` and `to_text`.

    >>> Intervals().meet(Intervals().describe(1), Intervals().describe((2, 5)))
    Interval(low=1, high=5)
    """

    top: ClassVar[Interval] = Interval(-inf, inf)

    def to_number(self, value: Any) -> float:
        """The place of a value on the number line."""
        number = plain(value)
        if isinstance(number, int | float):
            return number + 0  # turns True into 1 and -0.0 into 0.0
        if isinstance(number, Real | Decimal):
            return float(number)
        raise PatternError(f"Intervals needs a number or a (low, high) pair, not {value!r}")

    def to_text(self, number: float) -> str:
        """A bound as it is printed."""
        return show(number)

    def describe(self, value: Any) -> Interval:
        if isinstance(value, tuple | list | np.ndarray) and np.shape(value) == (2,):
            low = -inf if is_missing(value[0]) else self.to_number(value[0])
            high = inf if is_missing(value[1]) else self.to_number(value[1])
            if low > high:
                raise PatternError(f"the interval {value!r} ends before it starts")
            return Interval(low, high)
        if is_missing(value):
            return self.top
        number = self.to_number(value)
        return Interval(number, number)

    def meet(self, a: Interval, b: Interval) -> Interval:
        return Interval(min(a[0], b[0]), max(a[1], b[1]))

    def subsumes(self, general: Interval, specific: Interval) -> bool:
        return general[0] <= specific[0] and specific[1] <= general[1]

    def conditions(self, pattern: Interval, name: str | None) -> list[str]:
        low, high = pattern
        name = "x" if name is None else name
        if low == high:
            return [f"{name} = {self.to_text(low)}"]
        above = [f"{name} >= {self.to_text(low)}"] if low > -inf else []
        below = [f"{name} <= {self.to_text(high)}"] if high < inf else []
        return above + below

    def atoms(self, descriptions: Sequence[Interval], min_support: int) -> Iterator[Chain]:
        """Two chains of half-lines: from each observed low end, and up to each high end."""
        lows, levels = _ranks([low for low, _ in descriptions])
        yield Chain([Interval(low, inf) for low in lows], levels)
        highs, levels = _ranks([-high for _, high in descriptions])
        yield Chain([Interval(-inf, -high) for high in highs], levels)


def _ranks(bounds: list[float]) -> tuple[list[float], NDArray[np.intp]]:
    """The distinct lower bounds that say something, and how many of them each bound reaches."""
    distinct = sorted({-inf, *bounds})
    rank = {bound: place for place, bound in enumerate(distinct)}
    return distinct[1:], np.fromiter(map(rank.__getitem__, bounds), np.intp, len(bounds))
