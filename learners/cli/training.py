"""The commands that learn from a file."""

from __future__ import annotations

import ast
import enum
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
from fca.cli.common import Json, parse_support
from fca.cli.reading import File, with_file
from learners.cli.using import require_other
from learners.data.targets import class_target, number_target

MAX_NUMERIC_CLASSES = 30


class Learner(enum.StrEnum):
    colibri = "colibri"
    forest = "forest"
    ender = "ender"


Target = Annotated[str, typer.Option(metavar="COLUMN", help="The column to predict.")]
Choice = Annotated[Learner, typer.Option(help="The learner.")]
Regression = Annotated[
    bool, typer.Option("--regression", help="The target is a number, not a class (ender only).")
]
NRules = Annotated[
    int | None,
    typer.Option(metavar="N", help="The rules that decide a row; for ender, all of its rules."),
]
MinSupport = Annotated[
    float | None,
    typer.Option(parser=parse_support, metavar="N", help="The least rows of a rule (5 or 5%)."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Any other parameter of the estimator."),
]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="The random seed.")]


@with_file
def evaluate(
    file: File,
    target: Target,
    model: Choice = Learner.ender,
    regression: Regression = False,
    n_rules: NRules = None,
    min_support: MinSupport = None,
    settings: Settings = None,
    seed: Seed = 0,
    folds: Annotated[int, typer.Option(min=2, metavar="N", help="The number of folds.")] = 5,
    shuffle: Annotated[bool, typer.Option(help="Shuffle the rows before folding.")] = True,
    as_json: Json = False,
) -> None:
    """Estimate how well a learner predicts, by cross-validation."""
    estimator = _estimator(
        model, regression, seed, settings, n_rules=n_rules, min_support=min_support
    )
    X, y = _training_table(file, target, regression)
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
        predicted = clone(estimator).fit(X.iloc[train], y.iloc[train]).predict(X.iloc[test])
        scores.append(_scores(y.iloc[train], y.iloc[test], predicted, regression))
    table = pd.DataFrame(scores)
    if as_json:
        print(json.dumps({"model": model, **table.mean().to_dict(), "folds": scores}))
        return
    for name, column in table.items():
        print(f"{name:<10}{column.mean():.3f} (sd {column.std():.3f})")


@with_file
def fit(
    file: File,
    target: Target,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="MODEL.json", help="Where to save the model.")
    ],
    model: Choice = Learner.ender,
    regression: Regression = False,
    n_rules: NRules = None,
    min_support: MinSupport = None,
    settings: Settings = None,
    seed: Seed = 0,
) -> None:
    """Learn from all rows, and save the model."""
    require_other(output, file.path)
    estimator = _estimator(
        model, regression, seed, settings, n_rules=n_rules, min_support=min_support
    )
    X, y = _training_table(file, target, regression)
    learners.save(estimator.fit(X, y), output)
    print(f"{output}: {model} on {len(X):,} rows and {X.shape[1]:,} columns", file=sys.stderr)


def _estimator(
    model: Learner, regression: bool, seed: int, settings: list[str] | None, **options: Any
) -> Any:
    if regression and model != Learner.ender:
        raise fca.InputError(f"{model} only classifies: --regression needs --model ender")
    estimator = {
        Learner.colibri: learners.CoLiBRiClassifier,
        Learner.forest: learners.ConceptForestClassifier,
        Learner.ender: learners.EnderRegressor if regression else learners.EnderClassifier,
    }[model]()
    known = [name for name in estimator.get_params() if name != "structure"]
    given = {"random_state": seed} if "random_state" in known else {}
    given |= {name: value for name, value in options.items() if value is not None}
    given |= dict(map(_setting, settings or ()))
    for name in given:
        if name not in known:
            raise fca.InputError(f"{model} has no parameter {name!r}; it has {', '.join(known)}")
    return estimator.set_params(**given)


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = map(str.strip, text.partition("="))
    if not equals:
        raise fca.InputError(f"--set takes NAME=VALUE, such as criterion=entropy, not {text!r}")
    try:
        return name.replace("-", "_"), ast.literal_eval(value)
    except (SyntaxError, ValueError):
        return name.replace("-", "_"), value


def _training_table(file: File, target: str, regression: bool) -> tuple[pd.DataFrame, pd.Series]:
    X = file.table(target, kinds={target: "number" if regression else "label"})
    if target not in X:
        raise fca.InputError(f"the target {target!r} cannot be skipped or name the rows")
    y = X.pop(target)
    if regression:
        number_target(y)
    elif len(classes := class_target(y)[0]) > MAX_NUMERIC_CLASSES:
        numbers = pd.to_numeric(pd.Series(classes).astype(str).str.replace(",", "."), "coerce")
        if numbers.notna().all() and (numbers % 1).any():
            raise fca.InputError(
                f"the target {target!r} has {len(classes):,} different numbers: use --regression"
            )
    return X, y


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
