"""Truth grades on a finite chain from 0 to 1."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from patterns.core.protocols import Chain
from patterns.core.saving import saveable
from patterns.core.values import is_missing, plain, show
from patterns.errors import PatternError

__all__ = ["Graded", "Grades"]

MOST_STEPS = 100
TOLERANCE = 1e-6
"""A number this near to a fraction of up to `MOST_STEPS` is that fraction: 0.333333 is 1/3."""


@saveable
class Graded(NamedTuple):
    """An object of a fuzzy context, to a grade."""

    name: Hashable
    grade: float

    def __repr__(self) -> str:
        return f"{self.name}: {grade_text(self.grade)}"


@saveable
@dataclass(frozen=True)
class Grades:
    """A grade of a chain describes to itself, and the meet is the minimum.

    It is the structure of each column of a `fca.FuzzyContext`. The chain always has 0 and 1.

    >>> Grades([0.5]).conditions(Grades([0.5]).meet(0.5, 1.0), "sweet")
    ['sweet: 0.5']
    """

    chain: Sequence[float]
    top: ClassVar[float] = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "chain", tuple(sorted({0.0, 1.0, *map(as_grade, self.chain)})))

    @cached_property
    def _ranks(self) -> dict[float, int]:
        return {grade: rank for rank, grade in enumerate(self.chain)}

    def describe(self, value: Any) -> float:
        if (grade := as_grade(0 if is_missing(value) else value)) not in self._ranks:
            raise PatternError(
                f"{plain(value)!r} is not among the grades {listing(self.chain)}: "
                "round it to one of them, or give other grades"
            )
        return grade or self.top

    def meet(self, a: float, b: float) -> float:
        return min(a, b)

    def subsumes(self, general: float, specific: float) -> bool:
        return general <= specific

    def conditions(self, pattern: float, name: str | None) -> list[str]:
        prefix = "" if name is None else f"{name}: "
        return [prefix + grade_text(pattern)] if pattern else []

    def atoms(self, descriptions: Sequence[float], min_support: int) -> Iterator[Chain]:
        yield Chain(self.chain[1:], np.array([self._ranks[d] for d in descriptions], np.intp))


def as_grade(value: Any) -> float:
    """A number, or a text such as 1/3, as the one float that stands for that grade."""
    try:
        number = Fraction(plain(value))
    except (TypeError, ValueError, ArithmeticError):
        number = None
    if number is None or not -TOLERANCE <= number <= 1 + TOLERANCE:
        raise PatternError(f"{plain(value)!r} is no grade: a grade is a number from 0 to 1")
    near = number.limit_denominator(MOST_STEPS)
    return float(near if abs(near - number) <= TOLERANCE else number)


def grade_text(grade: float) -> str:
    """A decimal or, where that would not end, a fraction."""
    near = Fraction(grade).limit_denominator(MOST_STEPS)
    return str(near) if float(near) == grade and 10**6 % near.denominator else show(grade)


def listing(grades: Iterable[float]) -> str:
    return ", ".join(map(grade_text, grades))
