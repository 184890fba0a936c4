"""The commands that learn from a file."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pandas as pd
import typer
from sklearn import metrics
from sklearn.base import clone
from sklearn.model_selection import KFold, StratifiedKFold

import fca
import learners
from fca.cli.common import Json
from fca.cli.reading import File, with_file
from fca.runtime.figures import figure
from learners.cli import choosing, saved
from learners.cli.saved import KnownTarget, Saved
from learners.data.targets import class_target, number_target
from learners.saving import require_own_rules

MAX_NUMERIC_CLASSES = 30

Target = Annotated[str, typer.Option(metavar="COLUMN", help="The column to predict.")]
Weights = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="How much each row counts in learning.")
]
ModelOutput = Annotated[
    Path, typer.Option("-o", "--output", metavar="MODEL.json", help="Where to save the model.")
]
NoData = Annotated[
    bool, typer.Option("--no-data", help="Save no training row, and no value that no rule names.")
]


@with_file
def evaluate(
    file: File,
    target: Target,
    model: choosing.Choice = choosing.Learner.ender,
    regression: choosing.Regression = False,
    n_rules: choosing.NRules = None,
    min_support: choosing.MinSupport = None,
    max_conditions: choosing.MaxConditions = None,
    monotonic_cst: choosing.Monotonic = None,
    exclude: choosing.Exclude = None,
    interaction_cst: choosing.Interactions = None,
    settings: choosing.Settings = None,
    seed: choosing.Seed = 0,
    sample_weight: Weights = None,
    folds: Annotated[int, typer.Option(min=2, metavar="N", help="The number of folds.")] = 5,
    shuffle: Annotated[bool, typer.Option(help="Shuffle the rows before folding.")] = True,
    as_json: Json = False,
) -> None:
    """Estimate how well a learner predicts, by cross-validation."""
    X, y, weights = _training_table(file, target, regression, sample_weight)
    limits = choosing.constraints(X.columns, monotonic_cst, exclude, interaction_cst)
    limits |= {"n_rules": n_rules, "min_support": min_support, "max_conditions": max_conditions}
    estimator = choosing.chosen(model, regression, seed, settings, **limits)
    largest = len(y) // 2 if regression else y.value_counts().max()
    if folds > largest:
        raise fca.InputError(f"{len(y)} rows are too few for {folds} folds: lower --folds")
    splitter = (KFold if regression else StratifiedKFold)(
        folds, shuffle=shuffle, random_state=seed if shuffle else None
    )
    scores: list[dict[str, float]] = []
    for train, test in splitter.split(X, y):
        if sys.stderr.isatty():  # a bar over the folds would hide the learner's own, finer one
            print(f"fold {len(scores) + 1} of {folds}", file=sys.stderr)
        own = {name: column[train] for name, column in weights.items()}
        fitted = clone(estimator).fit(X.iloc[train], y.iloc[train], **own)
        predicted = fitted.predict(X.iloc[test])
        scores.append(_scores(y.iloc[train], y.iloc[test], predicted, regression))
    table = pd.DataFrame(scores)
    if as_json:
        print(json.dumps({"model": model, **table.mean().to_dict(), "folds": scores}))
        return
    for name, column in table.items():
        print(f"{name:<10}{figure(column.mean(), '.3f')} (sd {column.std():.3f})")


@with_file
def fit(
    file: File,
    target: Target,
    output: ModelOutput,
    model: choosing.Choice = choosing.Learner.ender,
    regression: choosing.Regression = False,
    n_rules: choosing.NRules = None,
    min_support: choosing.MinSupport = None,
    max_conditions: choosing.MaxConditions = None,
    monotonic_cst: choosing.Monotonic = None,
    exclude: choosing.Exclude = None,
    interaction_cst: choosing.Interactions = None,
    settings: choosing.Settings = None,
    seed: choosing.Seed = 0,
    sample_weight: Weights = None,
    no_data: NoData = False,
) -> None:
    """Learn from all rows, and save the model."""
    X, y, weights = _training_table(file, target, regression, sample_weight)
    limits = choosing.constraints(X.columns, monotonic_cst, exclude, interaction_cst)
    limits |= {"n_rules": n_rules, "min_support": min_support, "max_conditions": max_conditions}
    estimator = choosing.chosen(model, regression, seed, settings, **limits)
    if no_data:
        require_own_rules(estimator)
    _save(estimator.fit(X, y, **weights), target, output, no_data)
    print(f"{output}: {model} on {len(X):,} rows and {X.shape[1]:,} columns", file=sys.stderr)


@with_file
def refit(
    model: Saved,
    file: File,
    output: ModelOutput,
    drop: Annotated[
        list[int] | None,
        typer.Option(min=1, metavar="N", help="Leave out the rule on this line of `rules`."),
    ] = None,
    add: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITIONS", help="Add a rule, such as 'age <= 25 and job = none'."),
    ] = None,
    target: KnownTarget = None,
    sample_weight: Weights = None,
    no_data: NoData = False,
) -> None:
    """Drop or add rules, fit all responses to a file's rows, and save the model."""
    estimator = saved.sum_of_rules(model)
    if max(drop or [0]) > (size := len(estimator.rules_)):
        raise fca.InputError(f"there is no rule {max(drop or [0])}: {model} has {size:,}")
    kept = [rule for line, rule in enumerate(estimator.rules_, 1) if line not in (drop or ())]
    X, y = saved.answered_rows(estimator, file, target)
    weights = _popped_weights(X, sample_weight)
    no_data |= not len(estimator.context_)  # a model that had no rows is not given any
    _save(estimator.refit(X, y, rules=[*kept, *(add or ())], **weights), y.name, output, no_data)
    print(f"{output}: {len(estimator.rules_):,} rules on {len(X):,} rows", file=sys.stderr)


def _save(estimator: Any, target: Any, output: Path, no_data: bool) -> None:
    estimator._target = target
    learners.save(estimator, output, data=not no_data)


def _popped_weights(X: pd.DataFrame, column: str | None) -> dict[str, Any]:
    """The arguments of `fit` that a column of weights makes."""
    if column is not None and column not in X:
        raise fca.InputError(f"there is no column {column!r} of weights; there are {list(X)}")
    return {} if column is None else {"sample_weight": X.pop(column).to_numpy()}


def _training_table(
    file: File, target: str, regression: bool, weights: str | None
) -> tuple[pd.DataFrame, pd.Series, dict[str, Any]]:
    table = file.table(target, kinds={target: "number" if regression else "label"})
    X, y = saved.split_target(table, target)
    if regression:
        number_target(y)
    elif len(classes := class_target(y)[0]) > MAX_NUMERIC_CLASSES:
        numbers = pd.to_numeric(pd.Series(classes).astype(str).str.replace(",", "."), "coerce")
        if numbers.notna().all() and (numbers % 1).any():
            raise fca.InputError(
                f"the target {target!r} has {len(classes):,} different numbers: use --regression"
            )
    return X, y, _popped_weights(X, weights)


def _scores(
    known: pd.Series, truth: pd.Series, predicted: Any, regression: bool
) -> dict[str, float]:
    """A fold's scores. The baseline always says the training rows' mean, or their largest class."""
    if regression:
        return {
            "r2": metrics.r2_score(truth, predicted),
            "mae": metrics.mean_absolute_error(truth, predicted),
            "baseline": float(np.mean(abs(truth - known.mean()))),
        }
    return {
        "accuracy": metrics.accuracy_score(truth, predicted),
        "macro_f1": metrics.f1_score(truth, predicted, average="macro", zero_division=0),
        "baseline": float(np.mean(truth == known.mode()[0])),
    }
