"""An estimator as versioned plain data: what a model file and a pickle both hold.

A pickle differs in two ways. It keeps arrays of numbers as arrays, and a value that JSON would
refuse or change stands in it as `{"object": value}`.
"""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

import fca
from fca.runtime.envelope import Envelope
from learners.data.reading import Reader, Structure
from learners.rules import Rule
from patterns import (
    ANY,
    Column,
    Described,
    PatternError,
    Product,
    pattern_from_data,
    pattern_to_data,
)

ENVELOPE = Envelope("fca-toolkit model", 2, "a model file")
RULE_FIELDS = ("support", "label", "shares", "response", "is_default")
STATE = "_learners_state"
NOTED = ("_n_rows_left_out", "_target")  # what any estimator may have been fitted with
REBUILT = ("_reader", "context_", "_table", "_keys", "rules_")
FITTED_IN_VERSION_1 = (
    *("classes_", "rules_", "exact_", "thresholds_", "_codes", "subsample_", "_seed"),
    *("intercept_", "validation_loss_", "_step_rules", "_step_responses"),
)


def pickled(cls: type, attributes: Mapping[str, Any], fitted: Iterable[str]) -> dict[str, Any]:
    """The pickled state of an estimator: its data, beside the attributes that others gave it."""
    body = Writer(for_pickle=True).model(cls, attributes, fitted)
    held = {*body["parameters"], *body["fitted"], *(REBUILT if body["reader"] else ())}
    others = {name: value for name, value in attributes.items() if name not in held}
    return others | {STATE: ENVELOPE.around(model=body)}


def unpickle(model: Any, cls: type, state: dict[str, Any]) -> None:
    """The inverse of `pickled`. A state of bare attributes is first made into one of version 1."""
    if STATE not in state:
        state = pickled(cls, state, FITTED_IN_VERSION_1)
        state[STATE]["version"] = 1
    vars(model).update(state)
    with ENVELOPE.opened(vars(model).pop(STATE)) as data:
        body = upgraded(data, cls)
    restore(model, body)


def upgraded(data: dict[str, Any], cls: Any) -> dict[str, Any]:
    """The model in an envelope of any version, as the present version has it.

    Every file and pickle passes here, so this is where a change to what is saved is made up for.
    """
    body, writer = data["model"], Writer(for_pickle=True)
    if data["version"] == 1:
        parameters = inspect.signature(cls).parameters
        lacking = {name: item.default for name, item in parameters.items()} | cls._in_version_1
        added = writer.model(cls, lacking, cls._in_version_1.keys() - parameters.keys())
        body = body | {
            "parameters": added["parameters"] | body["parameters"],
            "fitted": added["fitted"] | body["fitted"] if body["reader"] else body["fitted"],
        }
    return body


def restore(model: Any, body: dict[str, Any], structure: Structure | None = None) -> None:
    """Give an estimator the parameters and the fit that `Writer.model` wrote."""
    others = dict(vars(model))
    parameters = {name: _read(data) for name, data in body["parameters"].items()}
    if body["reader"]:
        reader = _reader(body["reader"], structure)
        if isinstance(parameters.get("structure"), bool):
            parameters["structure"] = reader.given if parameters["structure"] else None
        model._adopt(reader)
        if body["context"]:
            model.context_ = _context(body["context"], reader.structure)
    vars(model).update(others | parameters)
    vars(model).update({name: _value(data, model) for name, data in body["fitted"].items()})
    if body["context"]:
        model._restore()


@dataclasses.dataclass(frozen=True)
class Writer:
    """Makes the data. For a file, it raises at what JSON cannot hold."""

    for_pickle: bool

    def model(self, cls: type, given: Mapping[str, Any], fitted: Iterable[str]) -> dict[str, Any]:
        """The data of an estimator with the attributes `given`."""
        reader, context = given.get("_reader"), given.get("context_")
        names = sorted(given.keys() & inspect.signature(cls).parameters)
        return {
            "estimator": cls.__name__,
            "parameters": {name: self._parameter(name, given[name], reader) for name in names},
            "reader": None if reader is None else self._reader(reader),
            "context": None if reader is None or context is None else self._context(context),
            "fitted": {
                name: self._value(given[name]) for name in (*fitted, *NOTED) if name in given
            },
        }

    def _data(self, value: Any, structure: Any = None) -> Any:
        """A plain value, or a pattern of a structure."""
        if not self.for_pickle:
            return pattern_to_data(structure, value)
        with suppress(PatternError):
            data = pattern_to_data(structure, value)
            if type(copy := pattern_from_data(structure, data)) is type(value) and copy == value:
                return data
        return {"object": value}

    def _parameter(self, name: str, value: Any, reader: Reader | None) -> Any:
        if name == "structure" and reader and (not self.for_pickle or _is_given(value, reader)):
            return value is not None
        if isinstance(value, np.random.RandomState) and not self.for_pickle:
            return None  # the fit has used it up
        try:
            return self._data(value)
        except PatternError:
            raise fca.InputError(f"{name}={value!r} cannot be saved as JSON") from None

    def _reader(self, reader: Reader) -> dict[str, Any]:
        data = {name: self._data(v) for name, v in vars(reader).items() if name != "structure"}
        try:
            return data | {"structure": self._data(reader.structure)}
        except PatternError:
            return data | {"structure": type(reader.structure).__name__}

    def _context(self, context: fca.PatternContext) -> dict[str, Any]:
        numbered = context.objects == tuple(range(len(context)))
        return {
            "objects": None if numbered else list(context.objects),
            "columns": [
                {
                    "distinct": [self._data(p, column.structure) for p in column.distinct],
                    "codes": column.codes if self.for_pickle else column.codes.tolist(),
                }
                for column in context.descriptions.columns
            ],
        }

    def _value(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._value(item) for item in value]
        if isinstance(value, np.ndarray) and not self.for_pickle:
            items = self._data(value.ravel().tolist())
            return {"array": items, "dtype": value.dtype.str, "shape": value.shape}
        if type(value) is Rule:
            fields = {name: self._data(getattr(value, name)) for name in RULE_FIELDS}
            rows = value.context.descriptions
            return {"premise": [self._parts(rows, p) for p in value.premise]} | fields
        return {"value": self._data(value)}

    def _parts(self, rows: Described, pattern: Any) -> list[Any]:
        """The [column, part] pairs that say something."""
        parts = zip(rows.columns, rows.split(pattern), strict=True)
        return [
            [place, self._data(part, column.structure)]
            for place, (column, part) in enumerate(parts)
            if part is not getattr(column.structure, "top", ANY)
        ]


def _is_given(structure: Any, reader: Reader) -> bool:
    return structure == reader.given if reader.widened else structure is reader.structure


def _read(data: Any, structure: Any = None) -> Any:
    is_kept = isinstance(data, dict) and "object" in data
    return data["object"] if is_kept else pattern_from_data(structure, data)


def _reader(data: dict[str, Any], structure: Structure | None) -> Reader:
    fields = {name: _read(item) for name, item in data.items()}
    saved = fields.pop("structure")
    if not isinstance(saved, str):
        reader = Reader(saved, **fields)
        if structure is not None and structure != reader.given:
            raise fca.InputError(f"the model has the structure {reader.given!r}, not {structure!r}")
        return reader
    if type(structure).__name__ != saved or structure is None:
        raise fca.InputError(
            f"the model has a structure of its author's own: pass that {saved} to learners.load "
            "as structure="
        )
    if isinstance(structure, Product):  # a model without data has kept only some of the columns
        structure = Product({name: structure.columns[name] for name in fields["names"]})
    return Reader(structure, **fields)


def _context(data: dict[str, Any], structure: Structure) -> fca.PatternContext:
    factors = [column.structure for column in Described.of(structure, []).columns]
    columns = [
        Column(
            factor,
            [_read(item, factor) for item in column["distinct"]],
            np.array(column["codes"], np.intp),
        )
        for factor, column in zip(factors, data["columns"], strict=True)
    ]
    described = Described(structure, columns, len(columns[0].codes) if columns else 0)
    return fca.PatternContext.from_descriptions(described, structure, data["objects"])


def _value(data: Any, model: Any) -> Any:
    if isinstance(data, list):
        return [_value(item, model) for item in data]
    if "array" in data:
        return np.array(_read(data["array"]), data["dtype"]).reshape(data["shape"])
    if "premise" in data:
        premise = [_pattern(model.context_.descriptions, item) for item in data["premise"]]
        return model._rule(premise, **{name: _read(data[name]) for name in RULE_FIELDS})
    return _read(data["value"])


def _pattern(rows: Described, data: list[Any]) -> Any:
    parts = [getattr(column.structure, "top", ANY) for column in rows.columns]
    for place, item in data:
        parts[place] = _read(item, rows.columns[place].structure)
    return rows.join(parts)
