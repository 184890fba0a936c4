"""The logics of fuzzy contexts, and the chains of grades that each can work on."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np

from fca.errors import InputError
from patterns.columns.grades import MOST_STEPS, Grades, grade_text, listing
from patterns.core.values import is_whole

# Each is a → b, on the ranks of grades in their chain. So no arithmetic is done on floats.
RESIDUA: dict[str, Callable[[Any, Any, int], Any]] = {
    "lukasiewicz": lambda a, b, one: np.minimum(one, one - a + b),
    "goedel": lambda a, b, one: np.where(a <= b, one, b),
}


def chain_for(logic: str, grades: int | Iterable[Any] | None, values: set[float]) -> Grades:
    """The chain that a user gave, or else the shortest one for a logic that has some values."""
    if logic not in RESIDUA:
        raise InputError(f"the logic must be {' or '.join(map(repr, RESIDUA))}, not {logic!r}")
    if grades is None:
        chain = sorted({0.0, 1.0, *values}) if logic == "goedel" else _even(_steps_for(values))
    elif is_whole(grades) and 2 <= grades <= MOST_STEPS + 1:  # type: ignore[operator]
        chain = _even(grades - 1)  # type: ignore[operator]
    elif isinstance(grades, Iterable) and not isinstance(grades, str):
        chain = list(Grades(list(grades)).chain)
    else:
        raise InputError(
            f"grades must be a list, or their number from 2 to {MOST_STEPS + 1}, not {grades!r}"
        )
    if len(chain) > MOST_STEPS + 1:
        raise InputError(
            f"there are {len(chain):,} grades, and the limit is {MOST_STEPS + 1}: round the table"
        )
    if logic == "lukasiewicz" and chain != _even(len(chain) - 1):
        raise InputError(
            "Łukasiewicz logic needs evenly spaced grades, such as 0, 0.5, 1, not "
            f"{listing(chain)}; the logic 'goedel' takes any"
        )
    return Grades(tuple(chain))


def _even(steps: int) -> list[float]:
    return [rank / steps for rank in range(steps + 1)]


def _steps_for(values: set[float]) -> int:
    steps = 1
    for value in sorted(values):
        near = Fraction(value).limit_denominator(MOST_STEPS)
        steps = lcm(steps, near.denominator)
        if float(near) != value or steps > MOST_STEPS:
            raise InputError(
                f"no chain of up to {MOST_STEPS + 1} evenly spaced grades has {grade_text(value)} "
                "with the other values: round the table, for instance to one decimal"
            )
    return steps
