"""The ways to judge a premise before its response is known.

A technique gives each row some terms, and a premise a gain from their sums over the covered rows.
The gain is the authors' L(Φ) with the sign changed, so larger is better.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

import fca
from learners.ender.losses import ClassLoss, ConvexLoss, Exponential, Loss, Rows, Sigmoid, Table

TINY = 1e-300
REGRESSION_HANDICAP = 50  # or rules are spent on a few outlying rows each


class LeastSquares(NamedTuple):
    """What `fca.LeastSquaresTable.descend` takes. Its gain is the technique's to a `power`."""

    weights: Table
    ridge: float
    side: int
    power: int


class Technique(ABC):
    """A measure of premises under one loss."""

    ridge: ClassVar[float] = 0.0
    loss: Loss

    @abstractmethod
    def terms(self, rows: Rows) -> Table:
        """What each row adds to the sums, if its weight is 1."""

    @abstractmethod
    def gains(self, sums: Table) -> Table:
        """For each premise, its gain as a vote for each class (in regression, down and up)."""

    @abstractmethod
    def hopes(self, terms: Table) -> Table:
        """What each row adds to the sums from which `bound` is found."""

    def bound(self, hopes: Table) -> Table:
        """A gain that no part of the covered rows can pass."""
        return hopes.max(axis=1)

    def whole_response(self, rows: Rows) -> Table:
        """What to add to each score of the covered rows."""
        return self.loss.response(rows, self.ridge)

    def voted(self, response: Table, sums: Table) -> Table:
        """The response of a rule that speaks for one class only."""
        if len(response) == 1:
            return response
        return np.where(np.arange(len(response)) == self.gains(sums[None]).argmax(), response, 0.0)

    def gain(self, sums: Table, side: int = 0) -> Table:
        """The gain of each premise's best vote or, with a `side`, of a single score's -1 or 1."""
        gains = self.gains(sums)
        return gains[:, int(side > 0)] if side else gains.max(axis=1)

    def score(self, terms: Table, side: int = 0) -> fca.Score:
        """`gain` for a descent."""
        return fca.Score(terms, lambda sums, _: self.gain(sums, side))

    def least_squares(self, terms: Table, side: int) -> LeastSquares:
        """The gain in the form that the engine has compiled, for a technique of `"auto"`."""
        raise NotImplementedError

    def bounded_score(self, terms: Table) -> fca.Score:
        """`score` for branch and bound."""
        width = terms.shape[1]
        return fca.Score(
            np.hstack([terms, self.hopes(terms)]),
            lambda sums, _: self.gains(sums[:, :width]).max(axis=1),
            lambda sums, _: self.bound(sums[:, width:]),
        )


@dataclass(frozen=True)
class GradientDescent(Technique):
    """W₊ - W₋."""

    loss: Loss

    def terms(self, rows: Rows) -> Table:
        return self.loss.slopes(rows.targets, rows.scores)

    def gains(self, sums: Table) -> Table:
        return _votes(sums)

    def hopes(self, terms: Table) -> Table:
        return np.maximum(_votes(terms), 0)


@dataclass(frozen=True)
class GradientBoosting(Technique):
    """(W₊ - W₋) / √(rows covered + `handicap`). The bound is Cauchy and Schwarz's inequality."""

    loss: Loss
    handicap: float = 0

    def terms(self, rows: Rows) -> Table:
        return np.hstack([self.loss.slopes(rows.targets, rows.scores), np.ones_like(rows.weights)])

    def gains(self, sums: Table) -> Table:
        return _votes(sums[:, :-1]) / np.sqrt(sums[:, -1:] + (self.handicap or TINY))

    def least_squares(self, terms: Table, side: int) -> LeastSquares:
        pulls = terms[:, :-1]
        if pulls.shape[1] > 1:  # a column for each vote
            pulls, side = pulls[:, [int(side > 0)]] if side else pulls, 1
        weights = np.hstack([pulls, terms[:, -1:].repeat(pulls.shape[1], axis=1)])
        return LeastSquares(weights, self.handicap or 1, side, power=2)

    def hopes(self, terms: Table) -> Table:
        return np.maximum(_votes(terms[:, :-1]), 0) ** 2 / (terms[:, -1:] + TINY)

    def bound(self, hopes: Table) -> Table:
        return np.sqrt(hopes.max(axis=1))


@dataclass(frozen=True)
class Simultaneous(Technique):
    """√W₊ - √W₋, whose square is what the best response takes off the exponential loss."""

    loss: Exponential

    def terms(self, rows: Rows) -> Table:
        slopes = self.loss.slopes(rows.targets, rows.scores)
        return np.maximum(np.hstack([slopes, -slopes]), 0)

    def gains(self, sums: Table) -> Table:
        right, wrong = _halves(np.sqrt(sums))
        return _votes(right - wrong)

    def hopes(self, terms: Table) -> Table:
        return terms if terms.shape[1] == 2 else _halves(terms)[0]

    def bound(self, hopes: Table) -> Table:
        return np.sqrt(hopes.max(axis=1))


@dataclass(frozen=True)
class ConstantStep(Technique):
    """What a response of ±`beta` takes off the loss."""

    loss: Loss
    beta: float

    def terms(self, rows: Rows) -> Table:
        steps = self.beta * _votes(np.eye(rows.scores.shape[1])).T
        after = [self.loss.values(rows.targets, rows.scores + step) for step in steps]
        return self.loss.values(rows.targets, rows.scores) - np.hstack(after)

    def gains(self, sums: Table) -> Table:
        return sums

    def whole_response(self, rows: Rows) -> Table:
        """The sigmoid loss has no best step, so it takes the one that was judged."""
        if not isinstance(self.loss, Sigmoid):
            return super().whole_response(rows)
        falls = rows.total(self.terms(rows))
        return self.beta * np.sign(np.diff(falls) if rows.scores.shape[1] == 1 else falls)

    def hopes(self, terms: Table) -> Table:
        return np.maximum(terms, 0)


@dataclass(frozen=True)
class Newton(Technique):
    """(Σg)² / (Σh + 1), summed over the classes, all of which get a response."""

    loss: ConvexLoss
    ridge: ClassVar[float] = 1.0

    def terms(self, rows: Rows) -> Table:
        slopes = self.loss.slopes(rows.targets, rows.scores)
        return np.hstack([slopes, self.loss.curvatures(slopes)])

    def gains(self, sums: Table) -> Table:
        slopes, curvatures = _halves(sums)
        return (slopes**2 / (curvatures + self.ridge)).sum(axis=1, keepdims=True)

    def gain(self, sums: Table, side: int = 0) -> Table:
        return self.gains(sums)[:, 0] * (sums[:, 0] * side >= 0)

    def least_squares(self, terms: Table, side: int) -> LeastSquares:
        return LeastSquares(terms, self.ridge, side, power=1)

    def hopes(self, terms: Table) -> Table:
        slopes, curvatures = _halves(terms)
        sides = np.maximum(np.hstack([slopes, -slopes]), 0)
        return np.hstack([sides, sides**2 / (np.tile(curvatures, 2) + 1e-30)])

    def bound(self, hopes: Table) -> Table:
        """Rows of one sign with Σg²/h ≤ Q have Σh ≥ (Σg)² / Q, and then gain most all together."""
        slopes, ratios = _halves(hopes)
        best = slopes**2 / (slopes**2 / (ratios + TINY) + self.ridge)
        return np.maximum(*_halves(best)).sum(axis=1)

    def voted(self, response: Table, sums: Table) -> Table:
        return response


TECHNIQUES = (
    "auto",
    "newton",
    "simultaneous",
    "gradient_descent",
    "gradient_boosting",
    "constant_step",
)


def technique_for(name: str, loss: Loss, beta: float) -> Technique | None:
    """The technique of one of `TECHNIQUES`, if it is defined for the loss."""
    match name, loss:
        case "auto", _ if not isinstance(loss, ClassLoss):
            return GradientBoosting(loss, REGRESSION_HANDICAP)
        case "auto" | "newton", ConvexLoss():
            return Newton(loss)
        case "auto" | "gradient_boosting", _:
            return GradientBoosting(loss)
        case "simultaneous", Exponential():
            return Simultaneous(loss)
        case "gradient_descent", _:
            return GradientDescent(loss)
        case "constant_step", _:
            return ConstantStep(loss, beta)
    return None


def _votes(table: Table) -> Table:
    """One column for each vote: a single score can be voted down or up."""
    return np.hstack([-table, table]) if table.shape[1] == 1 else table


def _halves(table: Table) -> tuple[Table, Table]:
    half = table.shape[1] // 2
    return table[:, :half], table[:, half:]
