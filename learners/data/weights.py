"""The weights of the rows, from `sample_weight` and `class_weight`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fca

MAX_MEAN_WEIGHT = 1e12


def row_weights(given: Any, size: int, name: str = "sample_weight") -> NDArray[np.float64]:
    """`size` weights, scaled if need be so that the positive ones average from 1 to 10¹².

    Smoothing is in units of one row, so it would swamp weights that were made to sum to 1.
    """
    weights = _numbers(name, 1 if given is None else given)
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


def with_class_weights(
    weights: NDArray[np.float64], given: Any, classes: list[Any], codes: NDArray[np.intp]
) -> NDArray[np.float64]:
    """The rows' weights times those of their classes."""
    if given is None or not classes:
        return weights
    if isinstance(given, str) and given == "balanced":
        totals = np.bincount(codes, weights).astype(np.float64)
        factors = totals.mean() / np.where(totals > 0, totals, np.inf)
    elif isinstance(given, Mapping):
        unknown = [label for label in given if label not in classes]
        if unknown and not set(classes) <= set(given):  # a fold may lack a class
            raise fca.InputError(f"class_weight names {unknown[0]!r}; the classes are {classes}")
        factors = _numbers("class_weight", [given.get(label, 1) for label in classes])
    else:
        raise fca.InputError(f"class_weight must be a dict or 'balanced', not {given!r}")
    return row_weights(weights * factors[codes], len(codes), "class_weight")


def _numbers(name: str, given: Any) -> NDArray[np.float64]:
    try:
        numbers = np.asarray(given, np.float64)
    except (TypeError, ValueError) as error:
        raise fca.InputError(f"{name} must be numbers: {error}") from None
    if not (np.isfinite(numbers) & (numbers >= 0)).all():
        raise fca.InputError(f"{name} must be finite and not negative")
    return numbers
