"""The losses that a rule ensemble lowers, each with its default rule and its response.

Targets and scores are tables with one row for each training row. Regression has one column. So have
two classes, as 0 and 1; more classes have a column of 0 and 1 each.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]

LEAST_RESIDUAL = 0.01  # as a share of the mean one
LEAST_SHARE = 1e-12
LONGEST_STEP = 10.0
MAX_EXPONENT = 100.0
SIGMOID_STEP = 3.0
SMOOTHING = 0.1


class Rows(NamedTuple):
    """Some rows, as the ensemble scores them so far. `weights` is one column."""

    targets: Table
    scores: Table
    weights: Table

    def take(self, positions: Any) -> Rows:
        return Rows(*(table.take(positions, axis=0) for table in self))

    def total(self, table: Table) -> Table:
        """The weighted sum of each column."""
        return self.weights[:, 0] @ table


class Loss(ABC):
    """A loss of each row, as a function of its scores."""

    @abstractmethod
    def values(self, targets: Table, scores: Table) -> Table:
        """The loss of each row, as one column."""

    @abstractmethod
    def slopes(self, targets: Table, scores: Table) -> Table:
        """How fast each row's loss falls as each score rises."""

    @abstractmethod
    def default(self, rows: Rows) -> Table:
        """The scores of the ensemble that has no rules."""

    @abstractmethod
    def response(self, rows: Rows, ridge: float) -> Table:
        """What to add to each score of the covered rows. `ridge` damps a Newton step."""

    @abstractmethod
    def parabolas(self, targets: Table, scores: Table) -> tuple[Table, Table]:
        """The slopes and the curvatures of parabolas that stand in for the loss near the scores."""


class ConvexLoss(Loss):
    """A loss with a positive second derivative."""

    @abstractmethod
    def curvatures(self, slopes: Table) -> Table:
        """The second derivatives, which in these losses follow from the slopes."""

    def parabolas(self, targets: Table, scores: Table) -> tuple[Table, Table]:
        slopes = self.slopes(targets, scores)
        return slopes, self.curvatures(slopes)

    def response(self, rows: Rows, ridge: float) -> Table:
        slopes = self.slopes(rows.targets, rows.scores)
        curvature = rows.total(self.curvatures(slopes)) + ridge
        return rows.total(slopes) / np.maximum(curvature, LEAST_SHARE)


class ClassLoss(Loss):
    """A loss whose scores stand for the logarithms of the classes' odds, over `scale`."""

    scale = 1

    def default(self, rows: Rows) -> Table:
        shares = rows.total(_with_first(rows.targets)) / rows.weights.sum()
        logs = np.log(np.maximum(shares, LEAST_SHARE)) / self.scale
        return np.diff(logs) if len(logs) == 2 else logs - logs.mean()

    def probabilities(self, scores: Table) -> Table:
        """One column for each class."""
        return _with_first(_shares(self.scale * scores))


class Logit(ClassLoss, ConvexLoss):
    """log(1 + e^-m), and the cross-entropy of the softmax with more classes."""

    def values(self, targets: Table, scores: Table) -> Table:
        return np.log1p(_row_sums(_rivals(targets, scores)))

    def slopes(self, targets: Table, scores: Table) -> Table:
        return targets - _shares(scores)

    def curvatures(self, slopes: Table) -> Table:
        errors = np.abs(slopes)
        return errors * (1 - errors)

    def response(self, rows: Rows, ridge: float) -> Table:
        return super().response(rows, ridge).clip(-LONGEST_STEP, LONGEST_STEP)


class Exponential(ClassLoss, ConvexLoss):
    """e^-m, summed over the margins by which the right class leads each of the others."""

    scale = 2

    def values(self, targets: Table, scores: Table) -> Table:
        return _row_sums(_rivals(targets, scores))

    def slopes(self, targets: Table, scores: Table) -> Table:
        rivals = _rivals(targets, scores)
        if scores.shape[1] == 1:
            return rivals * (2 * targets - 1)
        return targets * _row_sums(rivals) - rivals

    def curvatures(self, slopes: Table) -> Table:
        return np.abs(slopes)

    def response(self, rows: Rows, ridge: float) -> Table:
        slopes = self.slopes(rows.targets, rows.scores)
        right, wrong = (rows.total(np.maximum(side, 0)) for side in (slopes, -slopes))
        smoothing = max(SMOOTHING, ridge / 2)
        return np.log((right + smoothing) / (wrong + smoothing)) / 2


class Sigmoid(ClassLoss):
    """1 / (1 + e^m): the probability of the wrong classes.

    No finite constant minimises it, so it starts from 0.
    """

    def values(self, targets: Table, scores: Table) -> Table:
        return 1 - 1 / (1 + _row_sums(_rivals(targets, scores)))

    def slopes(self, targets: Table, scores: Table) -> Table:
        return (1 - self.values(targets, scores)) * (targets - _shares(scores))

    def parabolas(self, targets: Table, scores: Table) -> tuple[Table, Table]:
        slopes = self.slopes(targets, scores)
        return slopes, np.abs(slopes)

    def default(self, rows: Rows) -> Table:
        return np.zeros(rows.targets.shape[1])

    def response(self, rows: Rows, ridge: float) -> Table:
        return SIGMOID_STEP * np.sign(rows.total(self.slopes(rows.targets, rows.scores)))


class Squared(ConvexLoss):
    """Half the square of the residual."""

    def values(self, targets: Table, scores: Table) -> Table:
        return (targets - scores) ** 2 / 2

    def slopes(self, targets: Table, scores: Table) -> Table:
        return targets - scores

    def curvatures(self, slopes: Table) -> Table:
        return np.ones_like(slopes)

    def default(self, rows: Rows) -> Table:
        return self.response(rows, 0)


class Absolute(Loss):
    """The size of the residual."""

    def values(self, targets: Table, scores: Table) -> Table:
        return np.abs(targets - scores)

    def slopes(self, targets: Table, scores: Table) -> Table:
        """Two columns, for a step down and a step up: a residual of 0 loses by both."""
        return np.where(np.hstack([targets < scores, targets > scores]), 1.0, -1.0)

    def parabolas(self, targets: Table, scores: Table) -> tuple[Table, Table]:
        """Those of reweighted least squares, which touch the loss at the scores."""
        residuals = targets - scores
        sizes = np.abs(residuals)
        curvatures = 1 / np.maximum(sizes, LEAST_RESIDUAL * (sizes.mean() or 1))
        return residuals * curvatures, curvatures

    def default(self, rows: Rows) -> Table:
        return self.response(rows, 0)

    def response(self, rows: Rows, ridge: float) -> Table:
        """The weighted median of the residuals, or the mean of the two middle ones."""
        residuals = (rows.targets - rows.scores)[:, 0]
        order = residuals.argsort()
        before = rows.weights[order, 0].cumsum()
        middle = [before.searchsorted(before[-1] / 2), before.searchsorted(before[-1] / 2, "right")]
        return residuals[order[middle]].mean(keepdims=True)


CLASS_LOSSES = {"logit": Logit(), "exponential": Exponential(), "sigmoid": Sigmoid()}
NUMBER_LOSSES = {"squared": Squared(), "absolute": Absolute()}


def _row_sums(table: Table) -> Table:
    return table if table.shape[1] == 1 else table @ np.ones((table.shape[1], 1))


def _with_first(shares: Table) -> Table:
    """The single column of two classes as two."""
    return np.hstack([1 - shares, shares]) if shares.shape[1] == 1 else shares


def _shares(scores: Table) -> Table:
    if scores.shape[1] == 1:
        return 1 / (1 + np.exp(np.minimum(-scores, MAX_EXPONENT)))
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / _row_sums(odds)


def _rivals(targets: Table, scores: Table) -> Table:
    """The odds of each wrong class against the right one."""
    if scores.shape[1] == 1:
        return np.exp(np.minimum(scores * (1 - 2 * targets), MAX_EXPONENT))
    return (1 - targets) * np.exp(np.minimum(scores - _row_sums(targets * scores), MAX_EXPONENT))
