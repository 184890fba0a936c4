"""Cell values of any type: which are missing, how they sort, and how they print."""

from __future__ import annotations

import enum
import sys
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from patterns.errors import PatternError

__all__ = ["ANY", "BOTTOM", "is_missing"]


class Extreme(enum.Enum):
    """Patterns for structures that have no most general, or no most specific, one of their own."""

    ANY = "any"
    BOTTOM = "⊥"

    def __repr__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.value

    def __hash__(self) -> int:
        return 0


ANY = Extreme.ANY
"""The pattern that is true of everything."""

BOTTOM = Extreme.BOTTOM
"""The pattern that is true of nothing: the intent of an empty extent."""

_UNEQUAL_IF_MISSING = (float, np.floating, np.datetime64, np.timedelta64, Decimal)


def is_missing(value: object) -> bool:
    """Whether a value is `None`, NaN, NaT or pandas' NA."""
    if isinstance(value, _UNEQUAL_IF_MISSING):
        return bool(value != value)
    pandas = sys.modules.get("pandas")
    return value is None or (pandas is not None and (value is pandas.NA or value is pandas.NaT))


def plain(value: Any) -> Any:
    """A numpy scalar as the Python value that it holds; anything else as it is."""
    if isinstance(value, np.datetime64):
        return value.astype("datetime64[us]").item()
    if isinstance(value, np.timedelta64):
        return value.astype("timedelta64[us]").item()
    return value.item() if isinstance(value, np.generic) else value


def sort_key(value: Any) -> tuple[Any, ...]:
    """A key that orders values of mixed types, the same way under every hash seed."""
    if isinstance(value, int | Real):
        return (0, value)
    if isinstance(value, str):
        return (1, value)
    if isinstance(value, tuple):
        return (2, [sort_key(item) for item in value])
    if isinstance(value, frozenset | set):
        return (3, sorted(sort_key(item) for item in value))
    return (4, type(value).__name__, repr(value))


def show(value: Any) -> str:
    """A value as a person writes it: `3` for 3.0, and sets in a fixed order."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    if isinstance(value, frozenset | set):
        return "{" + ", ".join(show(item) for item in sorted(value, key=sort_key)) + "}"
    return str(value)


def is_whole(value: object) -> bool:
    """Whether a value is an integer of Python or numpy, and not true or false."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def whole_number(
    name: str, value: Any, least: int = 1, *, error: type[Exception] = PatternError
) -> int:
    """An argument as an int. Raise unless it is a whole number of at least `least`."""
    if not is_whole(value) or value < least:
        raise error(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)
