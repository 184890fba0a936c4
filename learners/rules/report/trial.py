"""A model's answers on held-out rows, beside the right ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import metrics

import fca
from learners.data.targets import class_target, number_target
from learners.rules.additive import SumOfRules
from learners.rules.cells import cells
from learners.rules.rule import Rule
from patterns import Described

Table = NDArray[np.float64]

MOST_VOTING_RULES = 100
MOST_ROWS_EXPLAINED = 200


@dataclass(frozen=True)
class Trial:
    """What a report is made of. Tables have a row for each row, and a column for each class.

    Attributes:
        classes: the model's; none in regression, where tables have one column.
        truth: 1 for the row's class and 0 for the others, or the row's number.
        predicted: the probabilities, or the predicted number.
        rules: a sum of rules, the most important first; else the most used of the voting rules.
        rows: the descriptions.
        cells: what the rows hold.
        effects: by column, the most important first, how far it moves each row's `shown` scores
            from the average. For voters, whose vote has no parts, the `shown` probabilities.
        is_sum: whether the model is a sum of rules.
    """

    classes: list[Any]
    truth: Table
    predicted: Table
    rules: list[Rule]
    rows: Described
    cells: pd.DataFrame
    effects: dict[Hashable, Table]
    is_sum: bool

    @classmethod
    def of(cls, model: Any, X: Any, y: Any) -> Trial:
        rows = model._describe(X)
        classes = model.classes_.tolist() if hasattr(model, "classes_") else []
        if not len(rows):
            raise fca.InputError("there are no rows to report on")
        truth = _one_hot(y, classes) if classes else number_target(y)[:, None]
        if len(truth) != len(rows):
            raise fca.InputError(f"X has {len(rows):,} rows, but y has {len(truth):,}")
        predicted = model.predict_proba(X) if classes else model.predict(X)[:, None]
        is_sum = isinstance(model, SumOfRules)
        rules = _by_importance(model) if is_sum else _most_used(model, rows)
        table = cells(model._reader, rules, X)
        if is_sum:
            columns, amounts = model._contributions(X, centred=True)
            sizes = np.abs(amounts).mean(axis=(0, 2))
            order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
            effects = {columns[place]: amounts[:, place] for place in order}
        else:
            effects = dict.fromkeys(table, predicted[:, _shown(classes)])
        return cls(classes, truth, predicted, rules, rows, table, effects, is_sum)

    @property
    def shown(self) -> list[int]:
        """The columns of the tables that say something: of two classes, just the second."""
        return _shown(self.classes)

    @property
    def ranked(self) -> list[int]:
        """Those of `shown` whose class some rows have and some have not."""
        return [place for place in self.shown if 0 < self.truth[:, place].mean() < 1]

    def scores(self) -> dict[str, float]:
        """How well the model does, beside what always saying the same would do."""
        truth, predicted = self.truth, self.predicted
        if not self.classes:
            return {
                "R²": metrics.r2_score(truth, predicted) if len(truth) > 1 else np.nan,
                "mean absolute error": np.abs(truth - predicted).mean(),
                "that of the mean": np.abs(truth - truth.mean()).mean(),
            }
        areas = [metrics.roc_auc_score(truth[:, c], predicted[:, c]) for c in self.ranked]
        return {
            "AUC" if len(self.shown) == 1 else "mean AUC": np.mean(areas) if areas else np.nan,
            "accuracy": np.mean(truth.argmax(axis=1) == predicted.argmax(axis=1)),
            "share of the largest class": truth.mean(axis=0).max(),
            "Brier score": np.square(truth - predicted)[:, self.shown].sum(axis=1).mean(),
        }


def _shown(classes: list[Any]) -> list[int]:
    return [1] if len(classes) == 2 else list(range(len(classes) or 1))


def _one_hot(y: Any, classes: list[Any]) -> Table:
    found, codes = class_target(y)
    if unknown := [label for label in found.tolist() if label not in classes]:
        raise fca.InputError(f"the target has the class {unknown[0]!r}; the model's are {classes}")
    places = np.array([classes.index(label) for label in found.tolist()])
    return np.eye(len(classes))[places[codes]]


def _by_importance(model: Any) -> list[Rule]:
    """By the standard deviation of what each rule adds to the training rows' scores."""
    shares = model._usual()
    spreads = [rule._weight for rule in model.rules_] * np.sqrt(shares * (1 - shares))
    return [model.rules_[place] for place in np.argsort(-spreads, kind="stable")]


def _most_used(model: Any, rows: Described) -> list[Rule]:
    step = -(-len(rows) // MOST_ROWS_EXPLAINED)
    explanations = model._explain(rows.take(slice(None, None, step)))
    uses = Counter(rule for own in explanations for rule in own if rule.premise)
    return [rule for rule, _ in uses.most_common(MOST_VOTING_RULES)]
