"""How good the classes of an extent are. Each takes one row of class counts for each extent."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

import fca

Counts = NDArray[np.float64]
Measure = Callable[[Counts, Counts], NDArray[np.float64]]

DIGITS = 12  # equal scores must stay equal whatever the order of their terms
MAX_CORNER_CLASSES = 4


@dataclass(frozen=True)
class Criterion:
    """Functions of `(counts, totals)`, where `totals` counts all training rows. Larger is better.

    Attributes:
        value: the score.
        bound: a score that no subset of the extent can pass.
        wants_purity: whether only an extent of one class can reach the bound.
    """

    value: Measure
    bound: Measure
    wants_purity: bool = False


def bits(counts: Counts) -> NDArray[np.float64]:
    """The number of rows times the entropy of their classes."""
    sizes = counts.sum(axis=-1)
    return (xlogy(sizes, sizes) - xlogy(counts, counts).sum(axis=-1)) / np.log(2)


def _gini(counts: Counts, totals: Counts) -> NDArray[np.float64]:
    return np.einsum("ij,ij->i", counts, counts) / np.einsum("ij->i", counts) ** 2 - 1


def _entropy(counts: Counts, totals: Counts) -> NDArray[np.float64]:
    return -(bits(counts) / counts.sum(axis=1)).round(DIGITS)


def _zero(counts: Counts, totals: Counts) -> NDArray[np.float64]:
    return np.zeros(len(counts))


def information_gain(counts: Counts, totals: Counts) -> NDArray[np.float64]:
    """What knowing whether a row is in the extent says of its class, in bits."""
    others = np.maximum(totals - counts, 0)  # sums of weights are rounded
    return ((bits(totals) - bits(counts) - bits(others)) / totals.sum()).round(DIGITS)


def _information_gain_bound(counts: Counts, totals: Counts) -> NDArray[np.float64]:
    """The gain is convex, so it is largest where each class is kept whole or dropped.

    With many classes there are too many such corners, and the entropy of the split serves.
    """
    if len(totals) <= MAX_CORNER_CLASSES:
        corners = np.array(list(product((0, 1), repeat=len(totals)))[1:])
        return information_gain(counts[:, None] * corners, totals).max(axis=1) + 10.0**-DIGITS
    inside = np.minimum(counts.sum(axis=1), totals.sum() / 2)
    return bits(np.column_stack([inside, totals.sum() - inside])) / totals.sum() + 10.0**-DIGITS


def _divisors(totals: Counts) -> Counts:
    return np.where(totals > 0, totals, 1)  # a class may have no weight


def _pmi(counts: Counts, totals: Counts) -> NDArray[np.float64]:
    lifts = counts * totals.sum() / np.outer(counts.sum(axis=1), _divisors(totals))
    return np.log2(lifts.max(axis=1)).round(DIGITS)


def _pmi_bound(counts: Counts, totals: Counts) -> NDArray[np.float64]:
    return np.log2(((counts > 0) * totals.sum() / _divisors(totals)).max(axis=1)).round(DIGITS)


CRITERIA = {
    "gini": Criterion(_gini, _zero, wants_purity=True),
    "entropy": Criterion(_entropy, _zero, wants_purity=True),
    "information_gain": Criterion(information_gain, _information_gain_bound),
    "pmi": Criterion(_pmi, _pmi_bound, wants_purity=True),
}


def criterion_of(given: Any) -> Criterion:
    """A criterion by its name, or from a function of one extent's counts and the totals."""
    if callable(given):
        return Criterion(
            lambda counts, totals: np.array([given(row, totals) for row in counts], float),
            lambda counts, totals: np.full(len(counts), np.inf),
        )
    if not (isinstance(given, str) and given in CRITERIA):
        names = ", ".join(map(repr, CRITERIA))
        raise fca.InputError(f"criterion must be a function or one of {names}, not {given!r}")
    return CRITERIA[given]
