"""Structures and patterns as JSON data and back. Loading runs no code that the data names."""

from __future__ import annotations

import dataclasses
import datetime
import decimal
import math
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, TypeVar

from patterns.core.protocols import Structure
from patterns.core.values import Extreme, plain, sort_key
from patterns.errors import PatternError

__all__ = ["from_data", "pattern_from_data", "pattern_to_data", "to_data"]

Class = TypeVar("Class", bound=type)

_CLASSES: dict[str, type] = {}
_READERS: dict[str, Callable[[Any], Any]] = {
    "float": float,
    "extreme": lambda name: Extreme[name],
    "datetime": datetime.datetime.fromisoformat,
    "date": datetime.date.fromisoformat,
    "time": datetime.time.fromisoformat,
    "duration": lambda parts: datetime.timedelta(*parts),
    "decimal": decimal.Decimal,
    "period": lambda parts: import_module("pandas").Period(ordinal=parts[0], freq=parts[1]),
    "bin": lambda parts: _bin(*from_data(parts)),
    "tuple": lambda items: tuple(map(from_data, items)),
    "set": lambda items: frozenset(map(from_data, items)),
    "dict": lambda pairs: {from_data(key): from_data(value) for key, value in pairs},
}


def saveable(cls: Class) -> Class:
    """Let a built-in dataclass or named tuple be saved. Its name and fields become file format."""
    _CLASSES[cls.__name__] = cls
    return cls


def _fields(value: Any) -> list[str]:
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value) if field.init]
    return list(value._fields)


def _is_of_pandas(value: Any, class_name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get("pandas"), class_name, ()))


def _bin(left: Any, right: Any, closed: str) -> Any:
    """A level of `pandas.cut`, whose ends must be of pandas' own types if they are times."""
    pandas = import_module("pandas")
    own = {datetime.datetime: pandas.Timestamp, datetime.timedelta: pandas.Timedelta}
    return pandas.Interval(*(own.get(type(end), plain)(end) for end in (left, right)), closed)


def to_data(value: Any) -> Any:
    """Plain values, built-in structures and built-in projections as data for `json.dumps`.

    Raises:
        PatternError: for anything else, such as a user's own class.

    >>> from_data(to_data((1, frozenset("a"), float("inf"))))
    (1, frozenset({'a'}), inf)
    """
    value = plain(value)
    name = type(value).__name__
    if _CLASSES.get(name) is type(value):
        return {name: {field: to_data(getattr(value, field)) for field in _fields(value)}}
    match value:
        case float() if not math.isfinite(value):
            return {"float": str(value)}
        case None | bool() | int() | float() | str():
            return value
        case Extreme():
            return {"extreme": value.name}
        case datetime.datetime():
            return {"datetime": value.isoformat()}
        case datetime.date():
            return {"date": value.isoformat()}
        case datetime.time():
            return {"time": value.isoformat()}
        case datetime.timedelta():
            return {"duration": [value.days, value.seconds, value.microseconds]}
        case decimal.Decimal():
            return {"decimal": str(value)}
        case _ if _is_of_pandas(value, "Period"):
            return {"period": [value.ordinal, value.freqstr]}
        case _ if _is_of_pandas(value, "Interval"):
            return {"bin": to_data([value.left, value.right, value.closed])}
        case list():
            return [to_data(item) for item in value]
        case tuple() if type(value) is tuple:
            return {"tuple": [to_data(item) for item in value]}
        case frozenset() | set():
            return {"set": [to_data(item) for item in sorted(value, key=sort_key)]}
        case Mapping():
            return {"dict": [[to_data(key), to_data(item)] for key, item in value.items()]}
    raise PatternError(f"a value of type {name} cannot be saved")


def from_data(data: Any) -> Any:
    """The inverse of `to_data`.

    Raises:
        PatternError: if `to_data` cannot have made the data.
    """
    if isinstance(data, list):
        return [from_data(item) for item in data]
    if not isinstance(data, dict):
        return data
    try:
        [(tag, body)] = data.items()
        if tag in _READERS:
            return _READERS[tag](body)
        getattr(import_module("patterns"), tag)  # a class registers when its module is loaded
        return _CLASSES[tag](**{field: from_data(item) for field, item in body.items()})
    except PatternError:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise PatternError(f"this is not a saved value: {str(data)[:80]}") from None


def encode(structure: Structure, pattern: Any) -> Any:
    """A pattern through the structure's `encode`, if it has one."""
    own = getattr(structure, "encode", None)
    return own(pattern) if own and not isinstance(pattern, Extreme) else pattern


def decode(structure: Structure, data: Any) -> Any:
    """The inverse of `encode`."""
    own = getattr(structure, "decode", None)
    return own(data) if own and not isinstance(data, Extreme) else data


def pattern_to_data(structure: Structure, pattern: Any) -> Any:
    """A pattern of any structure as data for `json.dumps`."""
    try:
        return to_data(encode(structure, pattern))
    except PatternError as error:
        raise PatternError(f"{error}: give its structure encode and decode methods") from None


def pattern_from_data(structure: Structure, data: Any) -> Any:
    """The inverse of `pattern_to_data`."""
    return decode(structure, from_data(data))
