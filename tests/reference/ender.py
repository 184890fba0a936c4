"""ENDER by its definitions, one row at a time, with derivatives by finite differences.

A row's scores are a list: one number for two classes or a regression, else one for each class.
"""

import math
import operator
from itertools import pairwise

import numpy as np


def margins(label, scores):
    if len(scores) == 1:
        return [scores[0] if label else -scores[0]]
    return [scores[label] - score for other, score in enumerate(scores) if other != label]


def exponential(label, scores):
    return sum(math.exp(-margin) for margin in margins(label, scores))


LOSSES = {
    "exponential": exponential,
    "logit": lambda label, scores: math.log(1 + exponential(label, scores)),
    "sigmoid": lambda label, scores: 1 - 1 / (1 + exponential(label, scores)),
    "squared": lambda target, scores: (target - scores[0]) ** 2 / 2,
    "absolute": lambda target, scores: abs(target - scores[0]),
}


def conditions(frame):
    """The rows of every condition that the columns allow."""
    found = []
    for name in frame:
        cells = [None if cell != cell else cell for cell in frame[name]]
        values = sorted({cell for cell in cells if cell is not None})
        if isinstance(values[0], str):
            tests = [(test, value) for value in values for test in (operator.eq, operator.ne)]
            tests.append((operator.ne, None))
        else:
            cuts = [(a + b) / 2 for a, b in pairwise(values)]
            tests = [(test, cut) for cut in cuts for test in (operator.ge, operator.le)]
        if None in cells:
            gaps = frozenset(i for i, cell in enumerate(cells) if cell is None)
            found += [gaps, frozenset(range(len(cells))) - gaps]
        for test, value in tests:
            found.append(
                frozenset(i for i, c in enumerate(cells) if c is not None and test(c, value))
            )
    return found


def extents(frame):
    """The rows of every conjunction of conditions."""
    found = {frozenset(range(len(frame)))}
    for rows in conditions(frame):
        found |= {rows & other for other in found}
    return found - {frozenset()}


class Round:
    """One round, given each row's target, scores and weight."""

    def __init__(self, loss, technique, targets, scores, weights, beta):
        self.loss, self.technique, self.weights, self.beta = loss, technique, weights, beta
        self.residuals = [target - own[0] for target, own in zip(targets, scores, strict=True)]
        width = len(scores[0])
        self.votes = [(0, 1), (0, -1)] if width == 1 else [(k, 1) for k in range(width)]

        def fall(column, step):
            """What a step in one score takes off each row's weighted loss."""
            move = step * np.eye(width)[column]
            rows = zip(targets, scores, weights, strict=True)
            return np.array(
                [w * (LOSSES[loss](y, f) - LOSSES[loss](y, f + move)) for y, f, w in rows]
            )

        self.g = [(fall(k, 1e-5) - fall(k, -1e-5)) / 2e-5 for k in range(width)]
        self.h = [-(fall(k, 1e-3) + fall(k, -1e-3)) / 1e-6 for k in range(width)]
        if loss == "absolute":  # which has no derivative at a residual of 0
            self.pulls = {(k, sign): fall(k, sign * 1e-7) / 1e-7 for k, sign in self.votes}
        else:
            self.pulls = {(k, sign): sign * self.g[k] for k, sign in self.votes}
        self.falls = {(k, sign): fall(k, sign * beta) for k, sign in self.votes}

    def right_and_wrong(self, rows, column, sign=1):
        pulls = [self.pulls[column, sign][row] for row in rows]
        return sum(pull for pull in pulls if pull > 0), -sum(pull for pull in pulls if pull < 0)

    def measure(self, rows, vote):
        """The authors' L(Φ). Lower is better."""
        right, wrong = self.right_and_wrong(rows, *vote)
        rows = list(rows)
        if self.technique == "simultaneous":
            return -math.sqrt(right) + math.sqrt(wrong)
        if self.technique == "gradient_descent":
            return -right + wrong
        if self.technique == "gradient_boosting":
            return (-right + wrong) / math.sqrt(sum(self.weights[row] for row in rows))
        if self.technique == "constant_step":
            return -self.falls[vote][rows].sum()
        pairs = zip(self.g, self.h, strict=True)
        return -sum(g[rows].sum() ** 2 / (h[rows].sum() + 1) for g, h in pairs)

    def best(self, rows):
        return min(self.measure(rows, vote) for vote in self.votes)

    def greedy(self, candidates):
        rows = frozenset(range(len(self.weights)))
        while True:
            parts = [rows & other for other in candidates if rows & other and rows - other]
            child = min(parts, key=self.best, default=rows)
            if self.best(child) > self.best(rows) - 1e-7:
                return rows
            rows = child

    def response(self, rows):
        whole = [self.step(sorted(rows), column) for column in range(len(self.g))]
        if len(whole) == 1 or self.technique == "newton":
            return whole
        voted, _ = min(self.votes, key=lambda vote: self.measure(rows, vote))
        return [step * (column == voted) for column, step in enumerate(whole)]

    def step(self, rows, column):
        is_newton = self.technique == "newton"
        right, wrong = self.right_and_wrong(rows, column)
        if self.loss == "exponential":
            smoothing = 0.5 if is_newton else 0.1
            return math.log((right + smoothing) / (wrong + smoothing)) / 2
        if self.loss == "sigmoid" and self.technique == "constant_step":
            votes = [vote for vote in self.votes if vote[0] == column]
            return self.beta * min(votes, key=lambda vote: self.measure(rows, vote))[1]
        if self.loss == "sigmoid":
            return math.copysign(3, right - wrong)
        if self.loss == "absolute":
            return min(
                (self.residuals[row] for row in rows),
                key=lambda step: sum(self.weights[i] * abs(self.residuals[i] - step) for i in rows),
            )
        return (right - wrong) / (self.h[column][rows].sum() + is_newton)
