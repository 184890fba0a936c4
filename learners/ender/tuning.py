"""How boldly a pool is grown and fitted. That follows from the number of rows and their noise.

The constants were chosen together, on the data sets of the benchmarks but on other folds. A unit
of noise is the gain that chance gives a premise.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from learners.ender.losses import ClassLoss, Loss, Rows, Table

FEW_ROWS = 200  # with fewer the ridges shrink, or they would outweigh the rows
HALF_BULK = 5_000  # rows
BULK_RATE = 0.5  # what very many rows add to the rate
BULK_COST = 3.5  # and to the cost of a condition
BULK_RELIEF = 0.9  # the share that they take off the ridge and the least gain
HIGHEST_RATE = 0.8
CLEAR_GAIN = 200  # in units of noise: a round of this gain is halfway to the highest rate
LEAST_NOISE = 1e-6
TINY = 1e-300


class Settings(NamedTuple):
    """What suits one kind of target, if the rows are few.

    Attributes:
        rate: the share of a round's step that is taken.
        round_ridge: what damps that step, and its gain.
        min_gain: the share of the gain by which a condition must raise it.
        condition_cost: the units of noise by which it must raise it besides.
        thrift: when rules are chosen, a gain is divided by the premise's length to this power.
        half_trust: the explained variance for each rule, in units of noise, at which the targets
            count as much as the boosted scores.
        ridge: the penalty on each of 100 responses, if all the variance is noise.
        ridge_power: the power of the share of noise by which that penalty falls.
        label_ridge: what each further label of a set adds to it.
    """

    rate: float
    round_ridge: float
    min_gain: float
    condition_cost: float
    thrift: float
    half_trust: float
    ridge: float
    ridge_power: float
    label_ridge: float


NUMBERS = Settings(0.22, 40, 0.05, 1, 0, 140, 20, 0.5, 2)
TWO_CLASSES = Settings(0.085, 2, 0.08, 1.5, 0.5, 150, 15, 1, 1)
MORE_CLASSES = Settings(0.21, 2, 0.05, 0.5, 0.2, 60, 3, 0.5, 0.5)


class Fit(NamedTuple):
    """How to fit responses.

    Attributes:
        trust: the share by which to follow the targets, and not the smoother boosted scores.
        ridge: the penalty on a response.
    """

    trust: float
    ridge: float


@dataclass(frozen=True)
class Tuning:
    """The settings for some rows under a loss, with a user's `learning_rate` if there is one."""

    loss: Loss
    rows: Rows
    learning_rate: float | None = None

    @cached_property
    def settings(self) -> Settings:
        """Many rows allow bold steps and short rules. With few, long rules average better."""
        usual, scale = NUMBERS, 1
        if isinstance(self.loss, ClassLoss):
            usual = TWO_CLASSES if self.rows.targets.shape[1] == 1 else MORE_CLASSES
            scale = self.loss.scale
        size = float(self.rows.weights.sum())
        bulk, damping = size / (size + HALF_BULK), scale**2 * min(size / FEW_ROWS, 1)
        return usual._replace(
            rate=usual.rate + BULK_RATE * bulk**2,
            round_ridge=usual.round_ridge * damping,
            min_gain=usual.min_gain * (1 - BULK_RELIEF * bulk),
            condition_cost=usual.condition_cost + BULK_COST * bulk**2,
            thrift=max(usual.thrift, bulk),
            ridge=usual.ridge * damping * (1 - BULK_RELIEF * bulk),
            label_ridge=usual.label_ridge * damping * bulk,
        )

    def rate(self, gain: float) -> float:
        """The share of a round's step to take, for a gain in units of noise."""
        low = self.settings.rate
        return self.learning_rate or low + (HIGHEST_RATE - low) * gain / (gain + CLEAR_GAIN)

    def fit(self, scores: Table, n_rules: int) -> Fit:
        """The fit that suits the share of the targets' variance which some scores leave."""
        loss, rows, settings = self.loss, self.rows, self.settings
        size, width = rows.weights.sum(), rows.targets.shape[1]
        predicted = (
            loss.probabilities(scores)[:, -width:] if isinstance(loss, ClassLoss) else scores
        )
        left = rows.total((rows.targets - predicted) ** 2).sum()
        whole = rows.total((rows.targets - rows.total(rows.targets) / size) ** 2).sum()
        noise = float(np.clip(left / (whole + TINY), LEAST_NOISE, 0.99))
        evidence = size * (1 - noise) / noise / n_rules
        ridge = settings.ridge * noise**settings.ridge_power * math.sqrt(n_rules / 100)
        return Fit(evidence / (evidence + settings.half_trust), ridge)


def noise_of(terms: Table, weights: Table) -> float:
    """The unit of noise, from the rows' weighted slopes and curvatures."""
    width = terms.shape[1] // 2
    return float((terms[:, :width] ** 2 / weights).sum() / (terms[:, width:].sum() + TINY) + TINY)
