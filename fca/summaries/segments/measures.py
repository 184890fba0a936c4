"""The quality of a subgroup, as a score of the engine with its optimistic bound.

With N objects in all, a subgroup of n whose mean lies d above the overall mean has the *excess*
n·d. Each measure is the excess over a scale.

Reference: Lemmerich, Atzmueller and Puppe, "Fast Exhaustive Subgroup Discovery with Numerical
Target Concepts", 2016.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.engine.best.scores import Score

SCALES: dict[str, Callable[[Any, int], Any]] = {
    "binomial": lambda size, total: np.sqrt(size * float(total)),
    "wracc": lambda size, total: total,
    "mean_shift": lambda size, total: 1,
}


@dataclass(frozen=True, eq=False)
class Quality:
    """A measure of how far some values lie above their mean."""

    measure: str
    values: NDArray[np.float64]

    def of(self, rows: Any) -> float:
        excess = self._excesses[rows].sum()
        return float(excess / SCALES[self.measure](len(rows), len(self.values)))

    def score(self, earlier: Sequence[NDArray[np.bool_]] = ()) -> Score:
        """The quality, counting no more of the excess than `earlier` subgroups leave unexplained.

        The bound is the quality of the subset of all objects above the mean, so it is tight. Only
        for `"binomial"` on a quantity is it looser: there it is Cauchy and Schwarz's.
        """
        total, mean, scale = len(self.values), self.values.mean(), SCALES[self.measure]
        above, below = np.maximum(self._excesses, 0), np.minimum(self._excesses, 0)
        is_binary, is_root = self._is_yes_or_no, self.measure == "binomial"
        # The engine sums a column of ones 64 objects at a time, and skips zeros in any other.
        own = [self.values] if is_binary else [above, below, *[above**2] * is_root]
        design = np.array([np.ones(total), *earlier])
        effects = np.linalg.lstsq(design @ design.T, design @ self._excesses)[0]

        def value(sums: Any, sizes: Any) -> Any:
            excess = sums[:, 0] + (-mean * sizes if is_binary else sums[:, 1])
            if earlier:
                excess -= np.maximum(effects[0] * sizes + sums[:, len(own) :] @ effects[1:], 0)
            return excess / scale(sizes, total)

        def bound(sums: Any, sizes: Any) -> Any:
            if is_binary:
                return sums[:, 0] * (1 - mean) / scale(np.maximum(sums[:, 0], 1), total)
            return np.sqrt(sums[:, 2] / total) if is_root else sums[:, 0] / scale(sizes, total)

        return Score(np.array([*own, *earlier]).T, value, bound)

    def chance(self, quality: float, min_support: int) -> float:
        """A bound on the chance that one given subgroup has a quality, if the values are shuffled.

        It is the better of Hoeffding's and Bernstein's, which both hold without replacement.
        """
        total, excesses = len(self.values), self._excesses
        sizes = np.arange(min_support, total)
        needed = max(quality, 0) * SCALES[self.measure](sizes, total)
        drawn, span = np.minimum(sizes, total - sizes), np.ptp(excesses)
        spread = np.minimum(drawn * span**2 / 4, drawn * excesses.var() + span * needed / 3)
        return float(np.exp(-(needed**2) / spread / 2).max(initial=0))

    @cached_property
    def _excesses(self) -> NDArray[np.float64]:
        return self.values - self.values.mean()

    @cached_property
    def _is_yes_or_no(self) -> bool:
        return bool(((self.values == 0) | (self.values == 1)).all())
