"""ENDER for numbers."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin

import fca
from learners.data.reading import Structure
from learners.data.targets import number_target
from learners.data.weights import row_weights
from learners.ender.ensemble import Ender
from learners.ender.losses import NUMBER_LOSSES, Rows, Table

MAX_TARGET = 1e100


class EnderRegressor(RegressorMixin, Ender):
    """A boosted ensemble of rules that predicts `intercept_` plus the covering rules' responses.

    The other arguments and the attributes are those of `EnderClassifier`.

    Args:
        loss: `"squared"`, whose responses are means, or `"absolute"`, whose responses are medians.
        technique: `"newton"` (for the squared loss only), `"gradient_descent"`,
            `"gradient_boosting"` or `"constant_step"`. `"auto"` is gradient boosting that prefers
            short and general rules, and may take a set of labels as one condition.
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
        pool_size: int | None = None,
        learning_rate: float | None = None,
        subsample: float = 0.7,
        n_tries: int | None = None,
        beta: float = 0.2,
        max_conditions: int | None = None,
        min_support: float = 1,
        monotonic_cst: Mapping[Any, int] | Sequence[int] | None = None,
        interaction_cst: str | Sequence[Collection[Any]] | None = None,
        exclude: Sequence[Any] | None = None,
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
        self.pool_size = pool_size
        self.learning_rate = learning_rate
        self.subsample = subsample
        self.n_tries = n_tries
        self.beta = beta
        self.max_conditions = max_conditions
        self.min_support = min_support
        self.monotonic_cst = monotonic_cst
        self.interaction_cst = interaction_cst
        self.exclude = exclude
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
        self._fit(X, self._rows(y, sample_weight))
        return self

    def predict(self, X: Any) -> Table:
        """The score of each row."""
        return self._scores(X)[:, 0]

    def staged_predict(self, X: Any) -> Iterator[Table]:
        """`predict` with the first 1, 2, 3, ... rules."""
        return (scores[:, 0] for scores in self._staged_scores(X))

    def _rows(self, y: Any, sample_weight: Any) -> Rows:
        targets = number_target(y)[:, None]
        if np.abs(targets).max(initial=0) > MAX_TARGET:
            raise fca.InputError(f"the target has values beyond {MAX_TARGET:g}: scale it down")
        weights = row_weights(sample_weight, len(targets))
        return Rows(targets, np.zeros_like(targets), weights[:, None])
