"""What makes one concept better than another, and the list of the best so far."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.errors import InputError

__all__ = ["Score"]

Keys = NDArray[np.float64]
Measure = Callable[[NDArray[np.float64], NDArray[np.int64]], Any]


@dataclass(frozen=True, eq=False)
class Score:
    """A function of the sums of per-object weights over an extent. Larger is better.

    `value` and `bound` are called with many extents at once, as `(sums, supports)`: one row of
    sums and one number of objects for each. They return a number for each, or a row of numbers of
    which the later ones break ties.

    Attributes:
        weights: one number, or one row of numbers, for each object.
        value: the score.
        bound: a score that no subset of the extent can pass. Without it nothing is pruned. To bound
            a signed weight, give its positive and its negative part as two columns.
        promise: one number that says which concepts to refine first; by default the score. It
            changes only the time that a search takes, and what it finds within a budget.

    >>> excess = Score(
    ...     [[1, 0], [1, 0], [0, 1]],
    ...     value=lambda sums, supports: sums[:, 0] - sums[:, 1],
    ...     bound=lambda sums, supports: sums[:, 0],
    ... )
    >>> excess.weights.shape
    (3, 2)
    """

    weights: Any
    value: Measure
    bound: Measure | None = None
    promise: Measure | None = None

    def __post_init__(self) -> None:
        try:
            weights = np.array(self.weights, float)
        except (TypeError, ValueError) as error:
            raise InputError(f"the weights of a score must be numbers: {error}") from None
        if weights.ndim not in (1, 2) or not np.isfinite(weights).all():
            raise InputError("a score needs one finite weight, or one row of them, for each object")
        object.__setattr__(self, "weights", weights[:, None] if weights.ndim == 1 else weights)


def keys_of(values: Any, supports: Any) -> Keys:
    """One row for each extent, to be compared from the left: its score, and then its support."""
    if np.shape(values)[:1] != np.shape(supports) or np.ndim(values) > 2:
        raise InputError("a score must give one number, or one row of numbers, for each extent")
    keys = np.column_stack([values, supports]).astype(float)
    if np.isnan(keys).any():
        raise InputError("the score of a concept is NaN")
    return keys


def bounds_of(score: Score, sums: Any, supports: Any, width: int) -> Keys:
    """Keys that no subsets of some extents can pass. A bound may leave out the later ties."""
    bounds = np.full((len(supports), width), np.inf)
    if score.bound:
        given = keys_of(score.bound(sums, supports), supports)[:, :-1][:, : width - 1]
        bounds[:, : given.shape[1]] = given
    bounds[:, -1] = supports
    return bounds


def _at_least(keys: Keys, floor: Any) -> NDArray[np.bool_]:
    reached = keys[:, -1] >= floor[-1]
    for column in reversed(range(len(floor) - 1)):
        own = keys[:, column]
        reached = (own > floor[column]) | (reached & (own == floor[column]))
    return reached


class Entry(NamedTuple):
    key: list[float]
    extent: int
    atoms: list[int]
    sums: list[float]


class TopK:
    """The k best extents so far. Of equal keys, the one whose last object is earlier wins."""

    def __init__(self, score: Any, k: int) -> None:
        self.score = score
        self.k = k
        self.entries: list[Entry] = []

    def admits(self, keys: Keys) -> NDArray[np.bool_]:
        if len(self.entries) < self.k:
            return np.ones(len(keys), bool)
        return _at_least(keys, self.entries[-1].key)

    def contenders(self, keys: Keys, are_distinct: bool) -> list[int]:
        """The positions of the keys that may get a place."""
        places = np.flatnonzero(self.admits(keys))
        if len(places) > self.k and are_distinct:
            keys = keys[places]
            places = places[_at_least(keys, keys[np.lexsort(keys.T[::-1])[-self.k]])]
        return places.tolist()

    def add(self, entries: list[Entry]) -> None:
        distinct = {entry.extent: entry for entry in reversed(self.entries + entries)}
        ranked = sorted(distinct.values(), key=lambda e: (e.key, -e.extent), reverse=True)
        self.entries = ranked[: self.k]
