"""ENDER for numbers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin

import fca
from learners.data.reading import Structure
from learners.data.targets import number_target
from learners.ender.ensemble import Ender
from learners.ender.losses import NUMBER_LOSSES, Table
from learners.ender.weights import row_weights

MAX_TARGET = 1e100


class EnderRegressor(RegressorMixin, Ender):
    """A boosted ensemble of rules that predicts `intercept_` plus the covering rules' responses.

    The other arguments and the attributes are those of `EnderClassifier`.

    Args:
        loss: `"squared"`, whose responses are means, or `"absolute"`, whose responses are medians.
        technique: `"newton"` (for the squared loss only), `"gradient_descent"`,
            `"gradient_boosting"` or `"constant_step"`. `"auto"` is gradient boosting that counts 50
            more rows than a premise covers, and adds no condition that raises the gain by less than
            8%. Both make for general rules.
        beta: the step of `"constant_step"`, in the target's units.

    >>> model = EnderRegressor(1, loss="absolute", learning_rate=1, subsample=1)
    >>> model.fit([[1], [2], [3], [8], [9]], [10, 10, 10, 30, 30]).intercept_, model.rules_
    (10.0, [<Rule: if x0 >= 6 then +20 (2 rows)>])
    """

    _losses = NUMBER_LOSSES
    _usual_rate = 0.4
    _usual_tries = 6

    def __init__(
        self,
        n_rules: int = 100,
        *,
        loss: str = "squared",
        technique: str = "auto",
        learning_rate: float | None = None,
        subsample: float = 0.7,
        n_tries: int | None = None,
        beta: float = 0.2,
        max_conditions: int | None = None,
        min_support: float = 1,
        max_cuts: int = 128,
        search: str = "greedy",
        max_nodes: int = 200_000,
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        n_iter_no_change: int = 10,
        structure: Structure | None = None,
        random_state: Any = None,
    ) -> None:
        self.n_rules = n_rules
        self.loss = loss
        self.technique = technique
        self.learning_rate = learning_rate
        self.subsample = subsample
        self.n_tries = n_tries
        self.beta = beta
        self.max_conditions = max_conditions
        self.min_support = min_support
        self.max_cuts = max_cuts
        self.search = search
        self.max_nodes = max_nodes
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.n_iter_no_change = n_iter_no_change
        self.structure = structure
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn the rules. A row of weight 2 counts as two rows, and one of weight 0 as none."""
        targets = number_target(y)
        if np.abs(targets).max(initial=0) > MAX_TARGET:
            raise fca.InputError(f"the target has values beyond {MAX_TARGET:g}: scale it down")
        self._fit(X, targets[:, None], row_weights(sample_weight, len(targets)))
        return self

    def predict(self, X: Any) -> Table:
        """The score of each row."""
        return self._scores(X)[:, 0]

    def staged_predict(self, X: Any) -> Iterator[Table]:
        """`predict` as it was with 1, 2, 3, ... rules."""
        return (scores[:, 0] for scores in self._staged_scores(X))
