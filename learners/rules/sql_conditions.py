"""One column's pattern as a condition in SQL. None is true of NULL, unless it says so."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from sqlglot import exp

import fca
from learners.data.reading import Structure
from patterns import (
    KNOWN,
    MISSING,
    Categories,
    Dates,
    Durations,
    Interval,
    Intervals,
    LabelGroups,
    LabelSets,
    Lacking,
    Ordered,
    OrMissing,
    Projected,
    Sets,
    Taxonomy,
)

EXACT_INTEGERS = 2**53


class Cell(NamedTuple):
    """A column, by its name and as the query refers to it."""

    name: Hashable
    column: exp.Column
    dialect: str

    def refusal(self, what: str) -> fca.InputError:
        return fca.InputError(
            f"the column {self.name!r} holds {what}, which cannot be tested in {self.dialect}"
        )


def condition(structure: Structure, pattern: Any, cell: Cell) -> Any:
    """What is true of just the cells that have a pattern.

    A subclass of a structure may read its values in another way, so only exact types are known.
    """
    if type(structure) not in WRITERS:
        raise cell.refusal(f"patterns of {type(structure).__name__}")
    return WRITERS[type(structure)](structure, pattern, cell)


def number(value: float) -> Any:
    """A literal that loses no digit. Without an exponent, some databases would take a decimal."""
    if isinstance(value, int) or (value.is_integer() and abs(value) <= EXACT_INTEGERS):
        text = str(int(value))
    else:
        text = repr(value).replace("inf", "9e999")
        text += "" if "e" in text else "e0"
    return exp.Literal(this=text, is_string=False)


def _literal(value: Any, cell: Cell) -> Any:
    match value:
        case bool() | str():
            return exp.convert(value)
        case int() | float():
            return number(value)
        case Decimal():
            return exp.Literal(this=str(value), is_string=False)
        case date() if cell.dialect != "sqlite":
            return exp.cast(exp.convert(str(value)), "timestamp")
        case timedelta() if cell.dialect != "sqlite":
            microseconds = exp.convert(str(value // timedelta(microseconds=1)))
            return exp.Interval(this=microseconds, unit=exp.var("MICROSECOND"))
    raise cell.refusal(f"values of the type {type(value).__name__}")


def _among(labels: Iterable[Hashable], cell: Cell, excluded: bool = False) -> Any:
    labels = _sorted(labels)
    literals = [_literal(label, cell) for label in labels]
    if cell.dialect == "sqlite":  # where a column of labels is text, and '3.0' is not 3
        whole = [label for label in labels if isinstance(label, float) and label.is_integer()]
        literals += [exp.Literal(this=repr(label), is_string=False) for label in whole]
    if not literals:
        return _is_null(cell).not_() if excluded else exp.false()
    if len(literals) == 1:
        return (cell.column.neq if excluded else cell.column.eq)(literals[0])
    among = cell.column.isin(*literals)
    return among.not_() if excluded else among


def _sorted(labels: Iterable[Hashable]) -> list[Any]:
    return sorted(labels, key=repr)


def _is_null(cell: Cell) -> Any:
    return cell.column.is_(exp.null())


def _between(value: Any, pattern: Interval, literal: Callable[[float], Any]) -> Any:
    low, high = pattern
    tests = [value >= literal(low)] if low > -math.inf else []
    tests += [value <= literal(high)] if high < math.inf else []
    return exp.and_(*tests) if tests else exp.true()


def _times(structure: Any, pattern: Interval, cell: Cell) -> Any:
    if isinstance(structure, Dates) and cell.dialect == "sqlite":  # which keeps dates as text
        days = exp.Anonymous(this="JULIANDAY", expressions=[cell.column.copy()])
        return _between(days, pattern, lambda end: exp.func("JULIANDAY", _iso(structure, end)))
    return _between(cell.column, pattern, lambda end: _literal(structure.to_value(end), cell))


def _iso(structure: Dates, seconds: float) -> Any:
    return exp.convert(structure.to_text(seconds))


def _levels(structure: Ordered, pattern: Interval, cell: Cell) -> Any:
    """Levels that are no labels, such as those of `pandas.cut`, are stored as their texts."""
    levels = [v for rank, v in enumerate(structure.levels) if pattern[0] <= rank <= pattern[1]]
    return _among([v if isinstance(v, str | int | float) else str(v) for v in levels], cell)


def _terms(structure: Taxonomy, term: Hashable, cell: Cell) -> Any:
    terms = {term, *structure.parents}
    return _among([other for other in terms if structure.subsumes(term, other)], cell)


def _items(structure: Sets, items: frozenset[Hashable], cell: Cell) -> Any:
    tests = [_has(_literal(item, cell), cell) for item in _sorted(items)]
    return exp.and_(*tests) if tests else exp.true()


def _has(item: Any, cell: Cell) -> Any:
    """A cell of several items is an array, or in SQLite the JSON text of one."""
    if cell.dialect != "sqlite":
        return exp.ArrayContains(this=cell.column.copy(), expression=item)
    each = exp.Table(this=exp.Anonymous(this="JSON_EACH", expressions=[cell.column.copy()]))
    return exp.Exists(this=exp.select("1").from_(each).where(exp.column("value").eq(item)))


def _or_missing(structure: OrMissing, pattern: Any, cell: Cell) -> Any:
    if pattern is MISSING or pattern is KNOWN:
        return _is_null(cell) if pattern is MISSING else _is_null(cell).not_()
    return condition(structure.structure, pattern, cell)


def _lacking(structure: Lacking, pattern: Any, cell: Cell) -> Any:
    """A missing cell neither has nor lacks."""
    inner, had = structure.structure, structure.had(pattern)
    tests = [condition(inner, lacked, cell).not_() for lacked in structure.lacked(pattern)]
    is_there = _is_null(cell).not_() if had == structure.top else condition(inner, had, cell)
    return exp.and_(is_there, *tests)


def _label_set(structure: Structure, pattern: Any, cell: Cell) -> Any:
    return _among(pattern.labels, cell, pattern.excluded)


WRITERS: dict[type, Callable[[Any, Any, Cell], Any]] = {
    Projected: lambda structure, pattern, cell: condition(structure.structure, pattern, cell),
    Intervals: lambda structure, pattern, cell: _between(cell.column, pattern, number),
    Dates: _times,
    Durations: _times,
    Ordered: _levels,
    Categories: lambda structure, label, cell: _among([label], cell),
    LabelSets: _label_set,
    LabelGroups: _label_set,
    OrMissing: _or_missing,
    Lacking: _lacking,
    Taxonomy: _terms,
    Sets: _items,
}
