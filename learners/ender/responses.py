"""The responses of given rules, fitted together."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls

from learners.ender.coverage import Coverage
from learners.ender.losses import Loss, Rows, Table

MOST_STEPS = 30
STEPS_FOR_EACH_STAGE = 6
SETTLED = 3e-4  # the share of the loss that a step must take off for another to be tried
HALVINGS = 12
KEPT_PROMISE = 0.1  # of the slope's fall. Classes that step apart can overshoot, and gain little
JITTER = 1e-9


@dataclass(frozen=True)
class Objective:
    """The rows' weighted loss, less a part of their pull.

    Where `tilt` is the loss's slopes at some scores, those scores are best. Under the logit and the
    squared loss, a share of such a tilt moves each target by that share towards their prediction.
    """

    loss: Loss
    targets: Table
    weights: Table
    tilt: Table

    @classmethod
    def of(cls, loss: Loss, rows: Rows, trust: float = 1) -> Objective:
        """Follow the targets by the share `trust`, and the rows' scores by the rest."""
        slopes, _ = loss.parabolas(rows.targets, rows.scores)
        return cls(loss, rows.targets, rows.weights, (1 - trust) * slopes)

    def terms(self, scores: Table, rows: Any = slice(None)) -> Table:
        """The weighted slopes and then curvatures of some rows, which have these scores."""
        slopes, curvatures = self.loss.parabolas(self.targets[rows], scores)
        return self.weights[rows] * np.concatenate([slopes - self.tilt[rows], curvatures], axis=1)

    def losses(self, scores: Table) -> tuple[float, float]:
        """The loss, and what the tilt adds to it."""
        loss = np.vdot(self.weights, self.loss.values(self.targets, scores))
        return float(loss), float(np.vdot(self.weights * self.tilt, scores))


@dataclass(frozen=True)
class Responses:
    """Responses, that of the default rule first, and what holds each in check.

    Attributes:
        values: one row for each rule.
        ridges: the penalty on half the square of each one's distance from its `anchor`.
        signs: the sign that each must have; 0 is either.
    """

    values: Table
    ridges: Table
    signs: NDArray[np.intp]
    anchor: Table | float = 0.0

    def fitted(
        self, objective: Objective, coverage: Coverage, steps: int = MOST_STEPS
    ) -> Responses:
        """Newton's method from `values`, for each class apart, with halved steps where need be."""
        values, width = self.values, self.values.shape[1]
        scores = coverage.scores(values)
        total, loss = self._total(objective, values, scores)
        for _ in range(steps):
            terms = objective.terms(scores)
            pulls = coverage.sums(terms[:, :width]) - self.ridges[:, None] * (values - self.anchor)
            bends = (coverage.overlaps(curvatures) for curvatures in terms[:, width:].T)
            step = np.column_stack(list(map(self._step, bends, pulls.T, values.T)))
            change, promise = coverage.scores(step), np.vdot(pulls, step)
            for share in 0.5 ** np.arange(HALVINGS):
                moved = values + share * step, scores + share * change
                lower, loss = self._total(objective, *moved)
                if lower < total - KEPT_PROMISE * share * promise:
                    break
            else:
                break
            (values, scores), fall, total = moved, total - lower, lower
            if fall < SETTLED * loss:
                break
        return replace(self, values=np.where(values * self.signs[:, None] < 0, 0.0, values))

    def staged(self, objective: Objective, coverage: Coverage, start: Table) -> Iterator[Table]:
        """The best responses of the first 0, 1, 2, ... rules alone. `start` is a default rule."""
        values = start[None]
        for count in range(1, len(coverage) + 1):
            first = Responses(values, self.ridges[:count], self.signs[:count])
            lines = coverage.take(range(1, count))
            values = first.fitted(objective, lines, STEPS_FOR_EACH_STAGE).values
            yield values
            values = np.vstack([values, np.zeros_like(start)])

    def _total(self, objective: Objective, values: Table, scores: Table) -> tuple[float, float]:
        """What is minimised, and its part that has no tilt."""
        loss, tilt = objective.losses(scores)
        loss += self.ridges @ ((values - self.anchor) ** 2).sum(axis=1) / 2
        return loss + tilt, loss

    def _step(self, bends: Table, pulls: Table, values: Table) -> Table:
        """The step to the parabola's lowest point that keeps the signs."""
        diagonal = bends.diagonal()
        bends = bends + np.diag(self.ridges + JITTER * (diagonal + (diagonal.max() or 1)))
        if not self.signs.any():
            return np.asarray(np.linalg.solve(bends, pulls), float)
        # With the free responses first, the last rows of the factor bind only the others.
        order, n_free = np.argsort(self.signs != 0, kind="stable"), np.sum(self.signs == 0)
        factor = np.linalg.cholesky(bends[np.ix_(order, order)]).T
        goal = np.linalg.solve(factor.T, (pulls + bends @ values)[order])
        signs, free = self.signs[order[n_free:]], slice(n_free)
        bound = (
            signs * nnls(factor[n_free:, n_free:] * signs, goal[n_free:], maxiter=50 * len(goal))[0]
        )
        rest = np.linalg.solve(factor[free, free], goal[free] - factor[free, n_free:] @ bound)
        return np.append(rest, bound)[order.argsort()] - values
