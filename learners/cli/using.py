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
from fca.runtime.figures import figure
from learners.base import RuleModel
from learners.cli import saved
from learners.cli.saved import RowNumbers, Saved

TableOutput = Annotated[
    Path | None,
    typer.Option("-o", "--output", metavar="OUT", help="Write a table, such as .csv or .xlsx."),
]
UNCOVERED = "no rule covers the row, so it gets the prior"


@with_file
def predict(
    model: Saved,
    file: File,
    proba: Annotated[bool, typer.Option("--proba", help="Add each class's probability.")] = False,
    output: TableOutput = None,
    as_json: Json = False,
) -> None:
    """Print the prediction for each row, one to a line."""
    estimator = saved.predictor(model)
    if proba and not hasattr(estimator, "classes_"):
        raise fca.InputError(f"{model} predicts numbers, so it has no --proba")
    X = saved.rows_for(estimator, file)
    table = pd.DataFrame(index=X.index)
    if proba:
        shares = estimator.predict_proba(X)
        table["prediction"] = estimator.classes_[shares.argmax(axis=1)]
        table[[f"p({label})" for label in estimator.classes_]] = shares
    else:
        table["prediction"] = estimator.predict(X)
    if output or as_json:
        write_table(table, output)
    else:
        if proba:
            print(*table.columns, sep="\t")
        for prediction, *numbers in table.itertuples(index=False):
            print(prediction, *(figure(number, ".4f") for number in numbers), sep="\t")


@with_file
def explain(
    model: Saved,
    file: File,
    row: RowNumbers = None,
    as_json: Json = False,
) -> None:
    """Print each row's prediction with the rules behind it."""
    estimator = saved.predictor(model)
    numbers, X = saved.numbered(saved.rows_for(estimator, file), row, file)
    rows = zip(numbers, X.index, estimator.predict(X).tolist(), estimator.explain(X), strict=True)
    start = _intercept(estimator)
    if as_json:
        items = [
            {"row": number, "object": name, "prediction": said, "rules": list(map(_fields, own))}
            for number, name, said, own in rows
        ]
        print(as_json_text([item | start for item in items]))
        return
    for heading, (_, _, said, own) in zip(saved.headings(numbers, X), rows, strict=True):
        print(f"{heading}: {said}")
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
    estimator = saved.rule_model(model)
    if draw:
        fca.draw(estimator.lattice(), draw)
    if as_json:
        print(as_json_text(list(map(_fields, estimator.rules_))))
    else:
        for rule in estimator.rules_:
            print(rule)


def write_table(table: pd.DataFrame, output: Path | None) -> None:
    """A table with its rows' names: to a file or, with none, as JSON to standard output."""
    if output:
        fca.write(fca.from_table(table), output)
    else:
        rows = zip(table.index, table.to_dict("records"), strict=True)
        print(as_json_text([{"object": name} | fields for name, fields in rows]))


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


def as_json_text(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, default=str)
