"""ENDER for classes."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin

import fca
from learners.data.reading import Structure
from learners.data.targets import class_target
from learners.data.weights import row_weights, with_class_weights
from learners.ender.ensemble import Ender
from learners.ender.losses import CLASS_LOSSES, Rows, Table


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
            keeps rules short, and may take a set of labels as one condition.
        pool_size: the rounds of boosting that grow a pool, from which `n_rules` are chosen and
            fitted together; 0 keeps the rules as they are boosted. By default it follows `n_rules`,
            and is 0 if `technique`, `learning_rate`, `n_tries` or `search` is set, or under the
            sigmoid or the absolute loss.
        learning_rate: the share of each response that boosting keeps.
        subsample: the share of the rows that a premise is grown on. Its response comes from all.
        n_tries: without a pool, the number of samples in a round. Of their premises, the best on
            all the rows is kept. By default it follows `n_rules`; the original ENDER has 1.
        beta: the step of `"constant_step"`.
        max_conditions: the most conditions that a rule may have.
        min_support: the least number (int) or share (float) of the rows that a rule must cover.
        monotonic_cst: for a column, 1 if the score must never fall as it rises, or -1 if it must
            never rise: a dict, or a list with 1, 0 or -1 for each column. Two classes only.
        interaction_cst: groups of columns, of which a rule may use only one; the columns that are
            not listed are one more. Or `"pairwise"`, or `"no_interactions"`.
        exclude: columns that no rule may use, and tuples of columns that none may use together.
        max_cuts: the most thresholds in a column of numbers, up to 254. By default 254, or 64
            if `technique` or `search` is set.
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
        rules_: the rules, in the order in which they were chosen. The list may be edited.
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
        pool_size: int | None = None,
        learning_rate: float | None = None,
        subsample: float = 0.5,
        n_tries: int | None = None,
        beta: float = 0.2,
        max_conditions: int | None = None,
        min_support: float = 1,
        monotonic_cst: Mapping[Any, int] | Sequence[int] | None = None,
        interaction_cst: str | Sequence[Collection[Any]] | None = None,
        exclude: Sequence[Any] | None = None,
        max_cuts: int | None = None,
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
        self.class_weight = class_weight
        self.structure = structure
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn the rules. A row of weight 2 counts as two rows, and one of weight 0 as none."""
        classes, codes = class_target(y)
        self._fit(X, self._coded(classes.tolist(), codes, sample_weight), classes)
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
        """`decision_function` with the first 1, 2, 3, ... rules."""
        return map(_flat, self._staged_scores(X))

    def staged_predict_proba(self, X: Any) -> Iterator[Table]:
        """`predict_proba` with the first 1, 2, 3, ... rules."""
        return map(self._probabilities, self._staged_scores(X))

    def staged_predict(self, X: Any) -> Iterator[NDArray[Any]]:
        """`predict` with the first 1, 2, 3, ... rules."""
        return map(self._labels, self._staged_scores(X))

    def _rows(self, y: Any, sample_weight: Any) -> Rows:
        given, codes = class_target(y)
        known = self.classes_.tolist()
        if new := [label for label in given.tolist() if label not in known]:
            raise fca.InputError(f"y has the class {new[0]!r}, but the model's are {known}")
        places = np.array([known.index(label) for label in given.tolist()])
        return self._coded(known, places[codes], sample_weight)

    def _coded(self, classes: list[Any], codes: NDArray[np.intp], sample_weight: Any) -> Rows:
        weights = row_weights(sample_weight, len(codes))
        weights = with_class_weights(weights, self.class_weight, classes, codes)
        columns = np.arange(len(classes)) if len(classes) > 2 else 1
        targets = (codes[:, None] == columns).astype(np.float64)
        return Rows(targets, np.zeros_like(targets), weights[:, None])

    def _probabilities(self, scores: Table) -> Table:
        if len(self.classes_) == 1:
            return np.ones_like(scores)
        return CLASS_LOSSES[self.loss].probabilities(scores)

    def _labels(self, scores: Table) -> NDArray[Any]:
        return self.classes_[self._probabilities(scores).argmax(axis=1)]


def _flat(scores: Table) -> Table:
    return scores[:, 0] if scores.shape[1] == 1 else scores
