"""Projections trade detail for a smaller lattice: each projected extent is an original one."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf, isfinite
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patterns.columns.intervals import Interval, Intervals
from patterns.core.hooks import (
    atoms_of,
    conditions_of,
    describe_all,
    require_structure,
    subsumes,
    subsumes_all,
)
from patterns.core.protocols import Atom, Chain, Projection, Structure
from patterns.core.saving import decode, encode, saveable
from patterns.core.values import plain
from patterns.errors import PatternError

__all__ = ["Discretize", "MaxWidth", "Projected", "Restrict"]


@saveable
@dataclass(frozen=True)
class Projected:
    """A structure seen through a projection ψ: it describes to ψ(δ(value)) and meets in ψ(a ⊓ b).

    >>> Projected(Intervals(), Discretize([1.5, 3.5])).describe(2)
    Interval(low=1.5, high=3.5)
    """

    structure: Structure
    projection: Projection[Any]

    def __post_init__(self) -> None:
        require_structure(self.structure)
        if not callable(self.projection):
            raise PatternError(f"a projection is a function of a pattern, not {self.projection!r}")

    @property
    def top(self) -> Any:
        return self.structure.top  # type: ignore[attr-defined]  # absent where it is absent there

    def describe(self, value: Any) -> Any:
        return self.projection(self.structure.describe(value))

    def describe_all(self, values: Iterable[Any]) -> list[Any]:
        return list(map(self.projection, describe_all(self.structure, values)))

    def group(self, values: Any) -> NDArray[np.intp] | None:
        """Small numbers that are equal only for values that describe alike, if that is known."""
        own = getattr(self.projection, "group", None)
        return own(self.structure, values) if own else None

    def meet(self, a: Any, b: Any) -> Any:
        return self.projection(self.structure.meet(a, b))

    def subsumes(self, general: Any, specific: Any) -> bool:
        return subsumes(self.structure, general, specific)

    def subsumes_all(self, patterns: Sequence[Any], descriptions: Sequence[Any]) -> Any:
        return subsumes_all(self.structure, patterns, descriptions)

    def conditions(self, pattern: Any, name: str | None) -> list[str]:
        return conditions_of(self.structure, pattern, name)

    def atoms(self, descriptions: Sequence[Any], min_support: int) -> Iterable[Any] | None:
        own = getattr(self.projection, "atoms", None)
        return own(self.structure, descriptions, min_support) if own else None

    def encode(self, pattern: Any) -> Any:
        return encode(self.structure, pattern)

    def decode(self, data: Any) -> Any:
        return decode(self.structure, data)


class KeepsMeets:
    """A projection with ψ(a ⊓ b) = ψ(a) ⊓ ψ(b), so that the structure's own atoms still serve."""

    def atoms(
        self, structure: Structure, descriptions: Sequence[Any], min_support: int
    ) -> list[Atom | Chain] | None:
        return atoms_of(structure, descriptions, min_support)


@saveable
@dataclass(frozen=True)
class Discretize(KeepsMeets):
    """Widen an interval to the nearest thresholds.

    `thresholds` is a list of numbers or, to project a `Product`, a mapping from column to list.

    >>> Discretize([1.5, 3.5])(Interval(1, 2))
    Interval(low=-inf, high=3.5)
    """

    thresholds: Any

    def __post_init__(self) -> None:
        given = self.thresholds
        by_column = isinstance(given, Mapping)
        ordered = {name: _ordered(given[name]) for name in given} if by_column else _ordered(given)
        object.__setattr__(self, "thresholds", ordered)

    def __hash__(self) -> int:
        return hash(frozenset(self.thresholds))

    def __call__(self, pattern: Any) -> Any:
        if isinstance(self.thresholds, tuple):
            return _widen(pattern, self.thresholds)
        for name in self.thresholds:
            if name not in pattern:
                raise PatternError(f"Discretize has thresholds for {name!r}, which is no column")
        return pattern.replace({n: _widen(pattern[n], t) for n, t in self.thresholds.items()})

    def group(self, structure: Structure, values: Any) -> NDArray[np.intp] | None:
        """Each float's place among the thresholds: between two of them, on one, or missing."""
        if structure != Intervals() or values.dtype != np.float64:
            return None
        if not (isinstance(self.thresholds, tuple) and all(float(t) == t for t in self.thresholds)):
            return None
        cuts = np.array(self.thresholds, float)
        edges = np.column_stack([cuts, np.nextafter(cuts, inf)]).ravel()
        return np.append(edges, np.nan).searchsorted(np.asarray(values), "right")


def _ordered(thresholds: Any) -> tuple[float, ...]:
    numbers: list[Any] = (
        list(map(plain, thresholds)) if isinstance(thresholds, Iterable) else [None]
    )
    if not all(isinstance(number, float | Real) and number == number for number in numbers):
        raise PatternError(f"thresholds must be a list of numbers, not {thresholds!r}")
    return tuple(sorted(set(filter(isfinite, numbers))))


def _ends(pattern: Any, projection: str) -> tuple[float, float]:
    if not (isinstance(pattern, tuple) and len(pattern) == 2):
        raise PatternError(f"{projection} projects an interval, not {pattern!r}")
    return pattern


def _widen(pattern: Any, thresholds: tuple[float, ...]) -> Interval:
    low, high = _ends(pattern, "Discretize")
    below, above = bisect_right(thresholds, low), bisect_left(thresholds, high)
    return Interval(
        thresholds[below - 1] if below else -inf,
        thresholds[above] if above < len(thresholds) else inf,
    )


@saveable
@dataclass(frozen=True)
class MaxWidth:
    """Widen an interval that is longer than `width` to the whole line.

    >>> MaxWidth(2)(Interval(1, 3)), MaxWidth(2)(Interval(1, 4))
    (Interval(low=1, high=3), Interval(low=-inf, high=inf))
    """

    width: float

    def __post_init__(self) -> None:
        if not (isinstance(self.width, Real) and 0 <= self.width < inf):
            raise PatternError(f"width must be a finite number of at least 0, not {self.width!r}")

    def __call__(self, pattern: Interval) -> Interval:
        low, high = _ends(pattern, "MaxWidth")
        return pattern if high - low <= self.width else Intervals.top

    def atoms(
        self, structure: Structure, descriptions: Sequence[Interval], min_support: int
    ) -> Iterator[Atom] | None:
        """The widest window from each low end and up to each high end.

        Any narrow interval is the overlap of two of them.
        """
        if hasattr(structure, "projection"):
            return None  # the windows need not be patterns of an already projected structure
        lows, highs = np.array(descriptions, object).reshape(-1, 2).T
        narrow = [pair for pair in set(descriptions) if pair != Intervals.top]
        starts, ends = sorted({low for low, _ in narrow}), sorted({high for _, high in narrow})
        windows = {
            Interval(low, ends[bisect_left(ends, True, key=lambda e: e - low > self.width) - 1])
            for low in starts
        } | {
            Interval(starts[bisect_left(starts, True, key=lambda s: high - s <= self.width)], high)
            for high in ends
        }
        return (
            Atom(w, np.flatnonzero((lows >= w.low) & (highs <= w.high))) for w in sorted(windows)
        )


@saveable
@dataclass(frozen=True)
class Restrict(KeepsMeets):
    """Keep only the given items of a set.

    >>> Restrict("ab")(frozenset("bc"))
    frozenset({'b'})
    """

    items: Iterable[Hashable]

    def __post_init__(self) -> None:
        object.__setattr__(self, "items", frozenset(self.items))

    def __call__(self, pattern: frozenset[Hashable]) -> frozenset[Hashable]:
        return pattern.intersection(self.items)
