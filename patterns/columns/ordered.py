"""Intervals over things that have an order but are not numbers: ranked labels and dates."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from functools import cached_property
from typing import Any

from patterns.columns.intervals import Interval, Intervals
from patterns.core.quoting import quoted
from patterns.core.saving import saveable
from patterns.core.values import plain, show
from patterns.errors import PatternError

__all__ = ["Dates", "Ordered"]

EPOCH = datetime(1970, 1, 1)


class Coded(Intervals):
    """Patterns hold codes, so a question may also be put as a value or a pair of values."""

    def subsumes(self, general: Any, specific: Interval) -> bool:
        asked = general if isinstance(general, Interval) else self.describe(general)
        return super().subsumes(asked, specific)


@saveable
@dataclass(frozen=True)
class Ordered(Coded):
    """Labels with an order, given lowest first. A pattern is an interval of ranks, from 0.

    >>> sizes = Ordered(["S", "M", "L", "XL"])
    >>> sizes.conditions(sizes.meet(sizes.describe("M"), sizes.describe("L")), "size")
    ['size >= M', 'size <= L']
    """

    levels: Sequence[Hashable]

    def __post_init__(self) -> None:
        if isinstance(self.levels, str | set | frozenset) or not isinstance(self.levels, Iterable):
            raise PatternError(f"Ordered needs a list of levels, not {self.levels!r}")
        object.__setattr__(self, "levels", tuple(map(plain, self.levels)))
        if len(self._ranks) != len(self.levels):
            raise PatternError(f"a level occurs twice in {list(self.levels)}")

    @cached_property
    def _ranks(self) -> dict[Hashable, int]:
        return {level: rank for rank, level in enumerate(self.levels)}

    def to_number(self, value: Any) -> float:
        try:
            return self._ranks[plain(value)]
        except (KeyError, TypeError):
            raise PatternError(f"{value!r} is not among the levels {list(self.levels)}") from None

    def to_value(self, number: float) -> Hashable:
        """The inverse of `to_number`."""
        return self.levels[int(number)]

    def to_text(self, number: float) -> str:
        """The level of a rank. A bound between two ranks names both."""
        if number in range(len(self.levels)):
            return quoted(self.to_value(number))
        if 0 < number < len(self.levels) - 1:
            return f"({self.to_text(number // 1)} | {self.to_text(number // 1 + 1)})"
        return f"(rank {show(number)})"


@saveable
@dataclass(frozen=True)
class Dates(Coded):
    """Dates and times, also as ISO text. A pattern is an interval of seconds since 1970.

    A time with a zone counts in UTC, and a pandas period as its start.

    >>> Dates().conditions(Dates().describe(("2024-01-31", "2024-03-01 12:30")), "due")
    ['due >= 2024-01-31', 'due <= 2024-03-01 12:30:00']
    """

    def to_number(self, value: Any) -> float:
        moment = plain(getattr(value, "start_time", value))
        try:
            if isinstance(moment, str):
                moment = datetime.fromisoformat(moment)
            elif not isinstance(moment, datetime):
                moment = datetime.combine(moment, time())
        except (TypeError, ValueError):
            raise PatternError(f"Dates needs a date or a pair of them, not {value!r}") from None
        return (moment - EPOCH.replace(tzinfo=moment.tzinfo and UTC)).total_seconds()

    def to_value(self, number: float) -> datetime:
        """The inverse of `to_number`."""
        return EPOCH + timedelta(seconds=number)

    def to_text(self, number: float) -> str:
        return str(self.to_value(number)).removesuffix(" 00:00:00")
