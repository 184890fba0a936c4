"""A saved model as a command's input, and a file's rows as that model reads them."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

import pandas as pd
import typer

import fca
import learners
from fca.cli.reading import File
from learners.base import RuleModel
from learners.rules.additive import SumOfRules

Saved = Annotated[Path, typer.Argument(metavar="MODEL.json", help="What `fit` saved.")]
RowNumbers = Annotated[
    list[int] | None, typer.Option(min=1, metavar="N", help="Only this row; the first is 1.")
]
KnownTarget = Annotated[
    str | None,
    typer.Option(metavar="COLUMN", help="The right answers; by default the model's own target."),
]


def rule_model(path: Path) -> Any:
    estimator = learners.load(path)
    if not isinstance(estimator, RuleModel):
        raise fca.InputError(f"{path} holds a {type(estimator).__name__}, which has no rules")
    return estimator


def predictor(path: Path) -> Any:
    estimator = rule_model(path)
    if not hasattr(estimator, "predict"):
        raise fca.InputError(f"{path} holds a {type(estimator).__name__}, which does not predict")
    return estimator


def sum_of_rules(path: Path) -> Any:
    estimator = rule_model(path)
    if not isinstance(estimator, SumOfRules):
        raise fca.InputError(
            f"{path} holds a {type(estimator).__name__}, but this needs a sum of rules: "
            "fit with --model ender"
        )
    return estimator


def class_named(estimator: Any, text: str | None) -> Any:
    """The class that is typed so, or the text itself if there is none."""
    classes = estimator.classes_.tolist() if hasattr(estimator, "classes_") else []
    return next((label for label in classes if str(label) == text), text)


def rows_for(estimator: RuleModel, file: File) -> pd.DataFrame:
    """The file's columns, read as the kinds that the model was fitted with. No row is left out."""
    return _table(estimator, file, empty_rows=True)


def numbered(X: pd.DataFrame, numbers: list[int] | None, file: File) -> tuple[list[int], Any]:
    """The numbers that `--row` gave, or all; and those rows."""
    numbers = numbers or list(range(1, len(X) + 1))
    if max(numbers) > len(X):
        raise fca.InputError(f"there is no row {max(numbers)}: {file.path} has {len(X):,}")
    return numbers, X.iloc[[number - 1 for number in numbers]]


def headings(numbers: list[int], rows: pd.DataFrame) -> list[str]:
    """What a listing calls each row: its number, and its name if it has one."""
    is_named = rows.index.tolist() != [number - 1 for number in numbers]
    named = zip(numbers, rows.index, strict=True)
    return [f"row {number}{f' ({name})' * is_named}" for number, name in named]


def answered_rows(estimator: Any, file: File, target: str | None) -> tuple[pd.DataFrame, pd.Series]:
    """The file's rows, and their right answers, read as the model's were."""
    target = target or getattr(estimator, "_target", None) or _only_other(estimator, file)
    classes = pd.Series(getattr(estimator, "classes_", [0.0])).infer_objects()
    kind = {"b": "cross", "i": "number", "u": "number", "f": "number"}.get(classes.dtype.kind)
    return split_target(_table(estimator, file, target, {target: kind or "label"}), target)


def split_target(table: pd.DataFrame, target: str) -> tuple[pd.DataFrame, pd.Series]:
    if target not in table:
        raise fca.InputError(f"the target {target!r} cannot be skipped or name the rows")
    return table.drop(columns=target), table[target]


def _only_other(estimator: Any, file: File) -> str:
    """The one column that the model does not read, and that has its classes if it has any."""
    table = _table(estimator, file)
    others = [name for name in table if name not in estimator._reader.names]
    if len(others) > 1 and hasattr(estimator, "classes_"):
        classes = set(map(str, estimator.classes_))
        others = [name for name in others if set(map(str, table[name].dropna())) == classes]
    if len(others) != 1:
        raise fca.InputError("name the column of the right answers with --target")
    print(f"fca-learn: note: the target is taken to be {others[0]!r}", file=sys.stderr)
    return others[0]


def _table(
    estimator: RuleModel, file: File, target: str | None = None, more: Any = (), **options: Any
) -> pd.DataFrame:
    reader = estimator._reader
    if reader.names is None:
        raise fca.InputError("the model was not fitted on a table: use it from Python")
    kinds = {
        name: "number" if kind == "label" and reader.holds.get(name) == "numbers" else kind
        for name, kind in reader.kinds.items()
        if reader.named
    }
    X = file.table(target, kinds=kinds | dict(more), **options)
    if not len(X):
        raise fca.InputError(f"{file.path} has no rows")
    return X
