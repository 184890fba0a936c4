"""The arithmetic of the concept forest's vote. Counts have one row for each concept."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.util import hash_array

import fca
from learners.data.criteria import DIGITS

Counts = NDArray[Any]
Weights = NDArray[np.float64] | None

SMOOTHING = 2
SURE = 4.5  # standard errors
NUMBERS_AT_ONCE = 1 << 22


def ballots(counts: Counts) -> NDArray[np.float64]:
    """Class shares times the weight of their rule."""
    return counts / (counts.sum(axis=-1, keepdims=True) + SMOOTHING)


def is_settled(sums: Counts, squares: Counts, done: int, left: int) -> NDArray[np.bool_]:
    """For each row, whether `left` more ballots are all but sure to leave its leading class ahead.

    `sums` and `squares` add up `done` ballots and their squares. The spread of a lead is taken as
    if one class gained just what the other lost, with one contrary ballot more.
    """
    means = sums / done
    spreads = np.sqrt(np.maximum(squares / done - means**2, 0))
    leader = np.arange(means.shape[1]) == means.argmax(axis=1)[:, None]
    leads = means[leader][:, None] - means
    variances = (spreads[leader][:, None] + spreads) ** 2 + 1 / done
    errors = np.sqrt(variances * (1 / done + 1 / max(left, 1)))
    return (leader | (leads * (1 + done / max(left, 1)) > SURE * errors)).all(axis=1)


def stacked(descents: Iterable[fca.SeededDescent]) -> tuple[Counts, NDArray[np.int64]]:
    """The class counts of all descents' concepts, and for each row the positions of its own."""
    counts, ends = zip(*((descent.counts, descent.ends) for descent in descents), strict=True)
    starts = np.cumsum([0, *map(len, counts[:-1])])
    return np.concatenate(counts), np.column_stack(ends) + starts


def sampling_keys(
    row_keys: NDArray[np.uint64], classes: NDArray[np.intp], weights: Weights
) -> NDArray[np.int64]:
    """What settles if a row is sampled: a hash of its atoms and class, plus its earlier twins.

    So the order of the rows does not matter, and a row of weight 2 is sampled as two rows are.
    """
    hashes = (hash_array(hash_array(row_keys) + classes.astype(np.uint64)) >> 2).astype(np.int64)
    sizes = pd.Series(np.ones(len(hashes)) if weights is None else weights.round().clip(1, 2**20))
    return hashes + (sizes.groupby(hashes, sort=False).cumsum() - sizes).to_numpy(np.int64)


def unseen_error(
    descents: Iterable[fca.SeededDescent],
    rows: NDArray[np.intp],
    classes: NDArray[np.intp],
    weights: Weights,
) -> float:
    """The squared error of the vote on training rows, by the descents that did not sample them.

    A row is left out of its concepts' counts. Only pairs of different descents are multiplied, so
    the estimate is that of endlessly many descents. Each copy of a heavy row is judged by itself.
    """
    errors, votes = [], []
    for descent in descents:
        draws = descent.draws(rows)
        places, copies = np.nonzero(draws >= 0)
        sizes = (1 if weights is None else weights[rows[places]]) / np.bincount(places)[places]
        truth = classes[rows[places], None] == np.arange(descent.counts.shape[1])
        others = np.maximum(descent.counts[descent.ends[places]] - truth * sizes[:, None], 0)
        own = ballots(others) * (draws[places, copies, None] == 0)
        votes.append(own.sum(axis=1))
        errors.append(own - votes[-1][:, None] * truth)
    products = (np.sum(errors, axis=0) ** 2 - np.square(errors).sum(axis=0)).sum(axis=1)
    pairs = np.sum(votes, axis=0) ** 2 - np.square(votes).sum(axis=0)
    is_judged = (np.count_nonzero(votes, axis=0) > 1) & (pairs > 0)
    if not is_judged.any():
        return 0.0
    mean = np.average(products[is_judged] / pairs[is_judged], weights=sizes[is_judged])
    return round(float(mean), DIGITS)


def representatives(counts: Counts, ends: NDArray[np.int64], k: int) -> NDArray[np.int64]:
    """For each row, k of its concepts, each chosen to bring their vote nearest to that of all.

    Of concepts that do so about equally well, a large one wins, and one unlike those before.
    """
    size = 1 + NUMBERS_AT_ONCE // (ends.shape[1] * counts.shape[1])
    blocks = (ends[start : start + size] for start in range(0, len(ends), size))
    return np.concatenate([np.take_along_axis(b, _choose(counts[b], k), 1) for b in blocks])


def _choose(counts: Counts, k: int) -> NDArray[np.intp]:
    supports, votes = counts.sum(axis=2), ballots(counts)
    total = votes.sum(axis=1)
    goal = total / np.maximum(total.sum(axis=1, keepdims=True), 1e-9)
    errors = votes - votes.sum(axis=2, keepdims=True) * goal[:, None]
    costs = np.einsum("rdc,rdc->rd", errors, errors)
    costs += np.where(supports, -np.log1p(supports) / 100, 1e6)
    rows, error, chosen = np.arange(len(counts)), np.zeros_like(goal), []
    for _ in range(k):
        best = np.argmin(costs + 2 * np.einsum("rdc,rc->rd", errors, error), axis=1)
        chosen.append(best)
        error += errors[rows, best]
        costs += 0.05 * (supports == supports[rows, best, None])
        costs[rows, best] = np.inf
    return np.column_stack(chosen)
