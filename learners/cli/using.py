"""The commands that use a saved model."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pandas as pd
import typer

import fca
import learners
from fca.cli.common import Json
from fca.cli.reading import File, with_file
from learners.base import RuleModel

Saved = Annotated[Path, typer.Argument(metavar="MODEL.json", help="What `fit` saved.")]
UNCOVERED = "no rule covers the row, so it gets the prior"


@with_file
def predict(
    model: Saved,
    file: File,
    proba: Annotated[bool, typer.Option("--proba", help="Add each class's probability.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="OUT", help="Write a table, such as .csv or .xlsx."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Print the prediction for each row, one to a line."""
    if output:
        require_other(output, model, file.path)
    estimator = _predictor(model)
    if proba and not hasattr(estimator, "classes_"):
        raise fca.InputError(f"{model} predicts numbers, so it has no --proba")
    X = _rows(estimator, file)
    table = pd.DataFrame(index=X.index)
    if proba:
        shares = estimator.predict_proba(X)
        table["prediction"] = estimator.classes_[shares.argmax(axis=1)]
        table[[f"p({label})" for label in estimator.classes_]] = shares
    else:
        table["prediction"] = estimator.predict(X)
    if output:
        fca.write(fca.from_table(table), output)
    elif as_json:
        print(_json(table.rename_axis("object").reset_index().to_dict("records")))
    else:
        if proba:
            print(*table.columns, sep="\t")
        for prediction, *numbers in table.itertuples(index=False):
            print(prediction, *(f"{number:.4f}" for number in numbers), sep="\t")


@with_file
def explain(
    model: Saved,
    file: File,
    row: Annotated[
        list[int] | None, typer.Option(min=1, metavar="N", help="Only this row; the first is 1.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Print each row's prediction with the rules behind it."""
    estimator = _predictor(model)
    X = _rows(estimator, file)
    numbers = row or list(range(1, len(X) + 1))
    if max(numbers) > len(X):
        raise fca.InputError(f"there is no row {max(numbers)}: {file.path} has {len(X):,}")
    is_named = not X.index.equals(pd.RangeIndex(len(X)))
    X = X.iloc[[number - 1 for number in numbers]]
    rows = zip(numbers, X.index, estimator.predict(X).tolist(), estimator.explain(X), strict=True)
    start = _intercept(estimator)
    if as_json:
        items = [
            {"row": number, "object": name, "prediction": said, "rules": list(map(_fields, own))}
            for number, name, said, own in rows
        ]
        print(_json([item | start for item in items]))
        return
    for number, name, said, own in rows:
        print(f"row {number}{f' ({name})' * is_named}: {said}")
        if start:
            print(f"  intercept: {np.round(start['intercept'], 3).tolist()}")
        for text, count in Counter(list(map(str, own)) or [UNCOVERED]).items():
            print(f"  {text}{f' [{count} times]' * (count > 1)}")


def rules(
    model: Saved,
    draw: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Draw the rules' lattice to this file too.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Print the rules of a model, one to a line."""
    estimator = _loaded(model)
    if draw:
        fca.draw(estimator.lattice(), draw, labels="counts")
    if as_json:
        print(_json(list(map(_fields, estimator.rules_))))
    else:
        for rule in estimator.rules_:
            print(rule)


def require_other(output: Path, *inputs: Path) -> None:
    """Raise if writing a file would destroy one of the command's inputs."""
    if output.exists() and any(map(output.samefile, inputs)):
        raise fca.InputError(f"{output} is an input: give the output another name")


def _loaded(path: Path) -> Any:
    estimator = learners.load(path)
    if not isinstance(estimator, RuleModel):
        raise fca.InputError(f"{path} holds a {type(estimator).__name__}, which has no rules")
    return estimator


def _predictor(path: Path) -> Any:
    estimator = _loaded(path)
    if not hasattr(estimator, "predict"):
        raise fca.InputError(f"{path} holds a {type(estimator).__name__}, which does not predict")
    return estimator


def _rows(estimator: RuleModel, file: File) -> pd.DataFrame:
    """The file's columns, read as the kinds that the model was fitted with."""
    reader = estimator._reader
    if reader.names is None:
        raise fca.InputError("the model was not fitted on a table: use it from Python")
    kinds = {
        name: "number" if kind == "label" and reader.holds.get(name) == "numbers" else kind
        for name, kind in reader.kinds.items()
        if reader.named
    }
    X = file.table(kinds=kinds)
    if not len(X):
        raise fca.InputError(f"{file.path} has no rows")
    return X


def _intercept(estimator: RuleModel) -> dict[str, Any]:
    """What an additive model's responses are added to."""
    start = getattr(estimator, "intercept_", None)
    return {} if start is None else {"intercept": np.asarray(start).tolist()}


def _fields(rule: learners.Rule) -> dict[str, Any]:
    fields = {"text": str(rule), "conditions": rule.conditions, "support": rule.support}
    for name in ("label", "shares", "response"):
        if (value := getattr(rule, name)) is not None:
            is_mapping = isinstance(value, Mapping)
            fields[name] = {str(key): item for key, item in value.items()} if is_mapping else value
    return fields


def _json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, default=str)
