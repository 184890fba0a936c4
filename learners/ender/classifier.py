"""ENDER for classes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin

from learners.data.reading import Structure
from learners.data.targets import class_target
from learners.ender.ensemble import Ender
from learners.ender.losses import CLASS_LOSSES, Table
from learners.ender.weights import row_weights, with_class_weights


class EnderClassifier(ClassifierMixin, Ender):
    """A boosted ensemble of rules, each of which is a concept of the training rows.

    A row's score is `intercept_` plus the responses of the rules that cover it. With two classes
    that is one number, positive for `classes_[1]`. With more, it is one number for each class.

    Args:
        n_rules: the most rules that the model may have, once repeats are merged.
        loss: `"logit"`, `"exponential"` or `"sigmoid"`.
        technique: how a premise is judged: `"newton"` (not for the sigmoid loss), `"simultaneous"`
            (for the exponential loss only), `"gradient_descent"`, `"gradient_boosting"` or
            `"constant_step"`. `"auto"` is Newton's where it is defined, else gradient boosting,
            and it adds no condition that raises the gain by less than 8%.
        learning_rate: the share of each response that is kept. By default it follows `n_rules`.
        subsample: the share of the rows that a premise is grown on. Its response comes from all.
        n_tries: the number of samples in a round. Of their premises, the best on all the rows is
            kept. By default it follows `n_rules`; the original ENDER has 1.
        beta: the step of `"constant_step"`.
        max_conditions: the most conditions that a rule may have.
        min_support: the least number (int) or share (float) of the rows that a rule must cover.
        max_cuts: the most thresholds in a column of numbers. No more than 254 are used.
        search: `"greedy"` descends the lattice; `"exact"` finds its best concept.
        max_nodes: the most concepts that one exact search may score.
        early_stopping: hold out some rows, and keep the rules up to their least loss.
        validation_fraction: the share of the rows to hold out.
        n_iter_no_change: stop after this many rules that have not lowered that loss.
        class_weight: a weight for some classes, or `"balanced"` for equal totals.
        structure: a pattern structure for the rows. By default, `X` is a table.
        random_state: the seed of the samples.

    Attributes:
        classes_: the sorted classes.
        rules_: the rules, in the order in which they were found.
        intercept_: the response of the default rule, which covers every row.
        context_: the training rows.
        exact_: whether every round's search was exact and came to its end.
        validation_loss_: with early stopping, the held-out mean loss under 0, 1, 2, ... rules.

    >>> sizes, kinds = [[1], [2], [3], [7], [8], [9]], ["low"] * 3 + ["high"] * 3
    >>> model = EnderClassifier(2, learning_rate=1, subsample=1).fit(sizes, kinds)
    >>> print(*model.rules_, sep="\\n")
    if x0 >= 5 then high (+0.857; 3 rows)
    if x0 <= 5 then low (+0.857; 3 rows)
    >>> model.predict([[4]]).tolist()
    ['low']
    """

    _losses = CLASS_LOSSES
    _usual_rate = 0.25
    _usual_tries = 3
    _saved = ("classes_", *Ender._saved)

    def __init__(
        self,
        n_rules: int = 100,
        *,
        loss: str = "logit",
        technique: str = "auto",
        learning_rate: float | None = None,
        subsample: float = 0.5,
        n_tries: int | None = None,
        beta: float = 0.2,
        max_conditions: int | None = None,
        min_support: float = 1,
        max_cuts: int = 64,
        search: str = "greedy",
        max_nodes: int = 200_000,
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        n_iter_no_change: int = 10,
        class_weight: Mapping[Any, float] | str | None = None,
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
        self.class_weight = class_weight
        self.structure = structure
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn the rules. A row of weight 2 counts as two rows, and one of weight 0 as none."""
        classes, codes = class_target(y)
        weights = row_weights(sample_weight, len(codes))
        weights = with_class_weights(weights, self.class_weight, classes.tolist(), codes)
        columns = np.arange(len(classes)) if len(classes) > 2 else 1
        self._fit(X, (codes[:, None] == columns).astype(np.float64), weights, classes.tolist())
        self.classes_ = classes
        return self

    def decision_function(self, X: Any) -> Table:
        """The score of each row or, with more than two classes, of each row and class."""
        return _flat(self._scores(X))

    def predict_proba(self, X: Any) -> Table:
        """The softmax of the scores, or of twice the scores under the exponential loss."""
        return self._probabilities(self._scores(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each row."""
        return self._labels(self._scores(X))

    def staged_decision_function(self, X: Any) -> Iterator[Table]:
        """`decision_function` as it was with 1, 2, 3, ... rules."""
        return map(_flat, self._staged_scores(X))

    def staged_predict_proba(self, X: Any) -> Iterator[Table]:
        """`predict_proba` as it was with 1, 2, 3, ... rules."""
        return map(self._probabilities, self._staged_scores(X))

    def staged_predict(self, X: Any) -> Iterator[NDArray[Any]]:
        """`predict` as it was with 1, 2, 3, ... rules."""
        return map(self._labels, self._staged_scores(X))

    def _probabilities(self, scores: Table) -> Table:
        if len(self.classes_) == 1:
            return np.ones_like(scores)
        return CLASS_LOSSES[self.loss].probabilities(scores)

    def _labels(self, scores: Table) -> NDArray[Any]:
        return self.classes_[self._probabilities(scores).argmax(axis=1)]


def _flat(scores: Table) -> Table:
    return scores[:, 0] if scores.shape[1] == 1 else scores
