"""Parameters, checked before any work is done."""

from __future__ import annotations

import math
from collections.abc import Collection
from numbers import Real
from typing import Any

from sklearn.utils import check_random_state

import fca


def choice(name: str, value: Any, names: Collection[str]) -> str:
    if not (isinstance(value, str) and value in names):
        raise fca.InputError(f"{name} must be one of {', '.join(map(repr, names))}, not {value!r}")
    return value


def positive(name: str, value: Any, most: float = math.inf) -> float:
    if not (isinstance(value, Real) and math.isfinite(value) and 0 < float(value) <= most):
        limit = f" and at most {most:g}" if most < math.inf else ""
        raise fca.InputError(f"{name} must be a number above 0{limit}, not {value!r}")
    return float(value)


def seed(random_state: Any) -> int:
    """A seed drawn from what scikit-learn takes as `random_state`."""
    try:
        return int(check_random_state(random_state).randint(2**31 - 1))
    except ValueError as error:
        raise fca.InputError(f"random_state={random_state!r} is no seed: {error}") from None
