"""Parameters and row weights, checked before any work is done."""

from __future__ import annotations

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fca

MAX_MEAN_WEIGHT = 1e12


def choice(name: str, value: Any, names: Collection[str]) -> str:
    if not (isinstance(value, str) and value in names):
        raise fca.InputError(f"{name} must be one of {', '.join(map(repr, names))}, not {value!r}")
    return value


def count(name: str, value: Any) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or value < 1:
        raise fca.InputError(f"{name} must be a whole number of at least 1, not {value!r}")
    return int(value)


def positive(name: str, value: Any, most: float = math.inf) -> float:
    if not (isinstance(value, Real) and math.isfinite(value) and 0 < float(value) <= most):
        limit = f" and at most {most:g}" if most < math.inf else ""
        raise fca.InputError(f"{name} must be a number above 0{limit}, not {value!r}")
    return float(value)


def numbers_of(name: str, given: Any) -> NDArray[np.float64]:
    try:
        numbers = np.asarray(given, np.float64)
    except (TypeError, ValueError) as error:
        raise fca.InputError(f"{name} must be numbers: {error}") from None
    if not (np.isfinite(numbers) & (numbers >= 0)).all():
        raise fca.InputError(f"{name} must be finite and not negative")
    return numbers


def weights_of(name: str, given: Any, size: int) -> NDArray[np.float64]:
    """`size` weights, scaled if need be so that the positive ones average from 1 to 10¹².

    Smoothing is in units of one row, so it would swamp weights that were made to sum to 1.
    """
    weights = numbers_of(name, 1 if given is None else given)
    if weights.shape not in ((), (size,)):
        raise fca.InputError(f"{name} has the shape {weights.shape}, but there are {size:,} rows")
    weights = np.full(size, weights)
    if not size:
        return weights
    if not (largest := weights.max()):
        raise fca.InputError(f"{name} is zero in every row: at least one weight must be non-zero")
    relative = (weights[weights > 0] / largest).mean()
    mean = float(np.clip(relative * largest, 1, MAX_MEAN_WEIGHT))
    return weights if mean == relative * largest else weights / largest * (mean / relative)
