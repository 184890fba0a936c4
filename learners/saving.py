"""Fitted models as JSON files. Loading runs no code that the file names."""

from __future__ import annotations

import dataclasses
import hashlib
import json
import os
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

import fca
from fca.runtime.files import replacing
from learners.base import MODELS, Model, RuleModel
from learners.data.reading import Reader, Structure
from learners.rules.rule import Rule
from patterns import (
    ANY,
    Column,
    Described,
    PatternError,
    from_data,
    pattern_from_data,
    pattern_to_data,
    to_data,
)

__all__ = ["load", "save"]

FORMAT = "fca-toolkit model"
VERSION = 1
RULE_FIELDS = ("support", "label", "shares", "response", "is_default")


def save(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a fitted estimator, whole or not at all.

    The file holds the training rows as the model describes them, since intents are made of them.

    Raises:
        fca.InputError: if the model is of another package, or a parameter is a function.
        patterns.PatternError: if a user's patterns need `encode` and `decode` methods.
    """
    name = type(model).__name__
    if MODELS.get(name) is not type(model):
        raise fca.InputError(f"only the estimators of learners can be saved, not a {name}")
    check_is_fitted(model)
    body = {
        "estimator": name,
        "parameters": _parameters_data(model),
        "reader": _reader_data(model._reader),
        "context": _context_data(model.context_) if isinstance(model, RuleModel) else None,
        "fitted": {name: _value_data(getattr(model, name)) for name in model._saved},
    }
    data = {"format": FORMAT, "version": VERSION, "sha256": _digest(body), "model": body}
    with replacing(path) as file:
        file.write(json.dumps(data, separators=(",", ":")).encode() + b"\n")


def load(path: str | os.PathLike[str], *, structure: Structure | None = None) -> Any:
    """Read an estimator that `save` wrote.

    Args:
        path: the file.
        structure: the model's structure, if that is or holds a class of your own.

    Raises:
        fca.InputError: if the file is no model, is damaged, or needs `structure`.
    """
    try:
        data = json.loads(Path(path).read_bytes())
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise fca.InputError("this is not a model file")
        if data["version"] != VERSION:
            raise fca.InputError(
                f"the model file has version {data['version']!r}, and this release reads {VERSION}"
            )
        if data["sha256"] != _digest(data["model"]):
            raise fca.InputError("the model file is damaged: it does not match its checksum")
        return _model(data["model"], structure)
    except (fca.InputError, PatternError) as error:
        raise fca.InputError(f"{path}: {error}") from None
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise fca.InputError(f"{path}: this is no model file, or a damaged one ({error})") from None


def _digest(body: Any) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def _model(body: dict[str, Any], structure: Structure | None) -> Model:
    reader = _reader(body["reader"], structure)
    parameters = {name: from_data(data) for name, data in body["parameters"].items()}
    if "structure" in parameters:
        parameters["structure"] = reader.structure if parameters["structure"] else None
    model = MODELS[body["estimator"]](**parameters)
    model._adopt(reader)
    if isinstance(model, RuleModel):
        model.context_ = _context(body["context"], reader.structure)
    for name in model._saved:
        setattr(model, name, _value(body["fitted"][name], model))
    model._restore()
    return model


def _parameters_data(model: Model) -> dict[str, Any]:
    data = {}
    for name, value in model.get_params(deep=False).items():
        if name == "structure":
            value = value is not None
        elif isinstance(value, np.random.RandomState):  # the fit has used it up
            value = None
        try:
            data[name] = to_data(value)
        except PatternError:
            raise fca.InputError(f"{name}={value!r} cannot be saved as JSON") from None
    return data


def _reader_data(reader: Reader) -> dict[str, Any]:
    names = [field.name for field in dataclasses.fields(reader) if field.name != "structure"]
    data = {name: to_data(getattr(reader, name)) for name in names}
    try:
        return data | {"structure": to_data(reader.structure)}
    except PatternError:
        return data | {"structure": type(reader.structure).__name__}


def _reader(data: dict[str, Any], structure: Structure | None) -> Reader:
    fields = {name: from_data(item) for name, item in data.items()}
    saved = fields.pop("structure")
    if not isinstance(saved, str):
        if structure is not None and structure != saved:
            raise fca.InputError(f"the model has the structure {saved!r}, not {structure!r}")
        return Reader(saved, **fields)
    if type(structure).__name__ != saved or structure is None:
        raise fca.InputError(
            f"the model has a structure of its author's own: pass that {saved} to learners.load "
            "as structure="
        )
    return Reader(structure, **fields)


def _context_data(context: fca.PatternContext) -> dict[str, Any]:
    numbered = context.objects == tuple(range(len(context)))
    return {
        "objects": None if numbered else list(context.objects),
        "columns": [
            {
                "distinct": [pattern_to_data(column.structure, p) for p in column.distinct],
                "codes": column.codes.tolist(),
            }
            for column in context.descriptions.columns
        ],
    }


def _context(data: dict[str, Any], structure: Structure) -> fca.PatternContext:
    factors = [column.structure for column in Described.of(structure, []).columns]
    columns = [
        Column(
            factor,
            [pattern_from_data(factor, item) for item in column["distinct"]],
            np.array(column["codes"], np.intp),
        )
        for factor, column in zip(factors, data["columns"], strict=True)
    ]
    described = Described(structure, columns, len(columns[0].codes))
    return fca.PatternContext.from_descriptions(described, structure, data["objects"])


def _value_data(value: Any) -> Any:
    if isinstance(value, list):
        return [_value_data(item) for item in value]
    if isinstance(value, np.ndarray):
        items = to_data(value.ravel().tolist())
        return {"array": items, "dtype": value.dtype.str, "shape": value.shape}
    if isinstance(value, Rule):
        premise = [_pattern_data(value.context.descriptions, p) for p in value.premise]
        return {"premise": premise} | {name: to_data(getattr(value, name)) for name in RULE_FIELDS}
    return {"value": to_data(value)}


def _value(data: Any, model: Any) -> Any:
    if isinstance(data, list):
        return [_value(item, model) for item in data]
    if "array" in data:
        return np.array(from_data(data["array"]), data["dtype"]).reshape(data["shape"])
    if "premise" in data:
        premise = [_pattern(model.context_.descriptions, item) for item in data["premise"]]
        return model._rule(premise, **{name: from_data(data[name]) for name in RULE_FIELDS})
    return from_data(data["value"])


def _pattern_data(rows: Described, pattern: Any) -> list[Any]:
    """The [column, part] pairs that say something."""
    return [
        [place, pattern_to_data(column.structure, part)]
        for place, (column, part) in enumerate(zip(rows.columns, rows.split(pattern), strict=True))
        if part is not getattr(column.structure, "top", ANY)
    ]


def _pattern(rows: Described, data: list[Any]) -> Any:
    parts = [getattr(column.structure, "top", ANY) for column in rows.columns]
    for place, item in data:
        parts[place] = pattern_from_data(rows.columns[place].structure, item)
    return rows.join(parts)
