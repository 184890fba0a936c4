"""Intervals of lengths of time."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from patterns.columns.ordered import Coded
from patterns.core.saving import saveable
from patterns.core.values import plain
from patterns.errors import PatternError

__all__ = ["Durations"]


@saveable
@dataclass(frozen=True)
class Durations(Coded):
    """Lengths of time, of Python, numpy or pandas. A pattern is an interval of seconds.

    >>> waits = (timedelta(minutes=90), timedelta(days=2))
    >>> Durations().conditions(Durations().describe(waits), "wait")
    ['wait >= 1:30:00', 'wait <= 2 days']
    """

    def to_number(self, value: Any) -> float:
        length = plain(value)
        if not isinstance(length, timedelta):
            raise PatternError(f"Durations needs a timedelta or a pair of them, not {value!r}")
        return length / timedelta(seconds=1)

    def to_value(self, number: float) -> timedelta:
        """The inverse of `to_number`."""
        return timedelta(seconds=number)

    def to_text(self, number: float) -> str:
        length = str(self.to_value(abs(number))).removesuffix(", 0:00:00").replace(",", "")
        return f"-{length}" if number < 0 else length
