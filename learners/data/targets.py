"""From what a user passes as `y` to classes or numbers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import column_or_1d

import fca
from fca.runtime.frames import as_pandas


@dataclass(frozen=True)
class Classes:
    """The class of each training row, numbered from 0, and the row's weight."""

    codes: NDArray[np.intp]
    weights: NDArray[np.float64]

    def counts_by(self, groups: NDArray[np.intp], size: int) -> NDArray[np.float64]:
        """The weight of each class in each group of rows. The group -1 is left out."""
        width = self.codes.max() + 1
        cells = np.bincount((groups + 1) * width + self.codes, self.weights, (size + 1) * width)
        return cells.reshape(-1, width)[1:].astype(np.float64)


def _complete(y: Any) -> NDArray[Any]:
    if y is None:
        raise fca.InputError("fit requires y to be passed, but the target y is None")
    y = as_pandas(y)
    if isinstance(y, list | tuple) and any(isinstance(label, str) for label in y):
        y = np.array(y, object)  # or numpy would turn a NaN into the text "nan"
    target = column_or_1d(y, warn=True)
    if not len(target):
        raise fca.InputError("there are no rows to learn from")
    if len(missing := np.flatnonzero(pd.isna(target))):
        name = f" {y.name!r}" if getattr(y, "name", None) is not None else ""
        raise fca.InputError(
            f"the target{name} is missing in {len(missing):,} of {len(target):,} rows, "
            f"first in row {missing[0] + 1}"
        )
    return target


def class_target(y: Any) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The sorted classes, and each row's position among them."""
    target = _complete(y)
    codes, classes = pd.factorize(target, sort=True)
    for label in classes.tolist():
        if isinstance(label, float) and not label.is_integer():
            raise fca.InputError(
                f"Unknown label type: the target is continuous ({label}), and not classes"
            )
    return classes.astype(target.dtype), codes


def number_target(y: Any) -> NDArray[np.float64]:
    """The target as finite numbers."""
    target = _complete(y)
    try:
        numbers = target.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise fca.InputError(f"the target must be numbers: {error}") from None
    if np.isinf(numbers).any():
        raise fca.InputError("the target contains infinity")
    return numbers
