"""A table with its ordered columns cut at a few round thresholds."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from datetime import datetime, timedelta
from decimal import ROUND_FLOOR, Decimal
from typing import Any, TypeVar, cast

import numpy as np

from fca.contexts.base import BaseContext
from fca.contexts.pattern_context import PatternContext
from fca.runtime.arguments import whole_number
from patterns import Column, Described, Discretize, Product, Projected

__all__ = ["rounded"]

AnyContext = TypeVar("AnyContext", bound=BaseContext)

# How far a threshold may lie from its quantile to be rounder, as a share of one range's objects.
_LEEWAY = 0.35
_CLOCK_STEPS = (86_400, 3_600, 900, 60, 1)


def rounded(context: AnyContext, bins: int = 8, *, keep: Iterable[Hashable] = ()) -> AnyContext:
    """The same objects, with each ordered column projected on round thresholds.

    The thresholds lie near the quantiles that cut a column into `bins` ranges of equal count. Each
    extent of the result is an extent of `context`. Columns of at most `bins` values, those named
    in `keep`, columns without an order and other kinds of context stay as they are.

    >>> from fca import from_table
    >>> table = rounded(from_table({"age": range(18, 83), "town": ["Oulu"] * 65}), 3)
    >>> table.conditions(table.intent([25, 30]))
    ['age >= 40', 'age <= 60', 'town = Oulu']
    """
    bins = whole_number("bins", bins, 2)
    if not isinstance(context, PatternContext):
        return context
    described, kept = context.descriptions, set(keep)
    is_table = isinstance(context.structure, Product)
    names = list(described.structure.columns) if is_table else [None] * len(described.columns)
    columns = [
        column if name in kept else _projected(column, bins)
        for name, column in zip(names, described.columns, strict=True)
    ]
    if columns == list(described.columns) or (len(columns) > 1 and not is_table):
        return context
    factors = [column.structure for column in columns]
    structure = Product(dict(zip(names, factors, strict=True))) if is_table else factors[0]
    rows = Described(structure, columns, len(context))
    return cast(AnyContext, PatternContext.from_descriptions(rows, structure, context.objects))


def round_thresholds(column: Column, bins: int) -> list[float]:
    """Where `rounded` cuts a column, ascending; nowhere if it has no order or few values."""
    if not hasattr(column.structure, "to_text"):
        return []
    ends = [np.array([pair[side] for pair in column.distinct], float) for side in (0, 1)]
    points = np.array_equal(*(side[np.isfinite(side)] for side in ends))
    numbers = np.concatenate([side[column.codes] for side in ends[: 1 if points else 2]])
    numbers = np.sort(numbers[np.isfinite(numbers)])
    if np.count_nonzero(np.diff(numbers)) < bins:
        return []
    return sorted(set(_thresholds(column.structure, numbers, bins)))


def _projected(column: Column, bins: int) -> Column:
    if not (thresholds := round_thresholds(column, bins)):
        return column
    projection = Discretize(thresholds)
    coarse = Column.of(Projected(column.structure, projection), map(projection, column.distinct))
    return Column(coarse.structure, coarse.distinct, coarse.codes[column.codes])


def _thresholds(structure: Any, numbers: Any, bins: int) -> Iterator[float]:
    """For each quantile of sorted numbers, the roundest number near it."""
    least, most = numbers[[0, -1]].tolist()
    for step in range(1, bins):
        places = (step + np.array([-_LEEWAY, 0, _LEEWAY])) / bins * (len(numbers) - 1)
        low, middle, high = numbers[places.round().astype(int)].tolist()
        threshold = _roundest(structure, low, middle, high)
        yield threshold
        # Bounds include their ends, so it takes a second one to tell the rest from many zeros.
        if threshold == least:
            above = float(numbers[numbers.searchsorted(least, "right")])
            yield _roundest(structure, (least + above) / 2, above, above)
        if threshold == most:
            below = float(numbers[numbers.searchsorted(most) - 1])
            yield _roundest(structure, below, below, (below + most) / 2)


def _roundest(structure: Any, low: float, middle: float, high: float) -> float:
    """The roundest number from `low` to `high`; of two, the nearer to `middle`."""
    for pair in _ever_closer(structure, middle):
        if inside := [number for number in pair if low <= number <= high]:
            return min(inside, key=lambda number: abs(number - middle))
    return middle


def _ever_closer(structure: Any, number: float) -> Iterator[tuple[float, float]]:
    """Round numbers on either side of one, in the column's own units, the roundest first."""
    if not hasattr(structure, "to_value"):
        exact = Decimal(repr(number))
        for power in range(exact.adjusted() + 1, exact.adjusted() - 17, -1):
            for step in (Decimal(10) ** power, Decimal(10) ** power / 2):
                floor = (exact / step).to_integral_value(ROUND_FLOOR) * step
                yield float(floor), float(floor + step)
        return
    value = structure.to_value(number)
    if isinstance(value, datetime) and value.year < datetime.max.year:
        for months in (12, 3, 1):
            first = (12 * value.year + value.month - 1) // months * months
            start, end = (datetime(at // 12, at % 12 + 1, 1) for at in (first, first + months))
            yield structure.to_number(start), structure.to_number(end)
    for seconds in _CLOCK_STEPS if isinstance(value, datetime | timedelta) else ():
        yield number // seconds * seconds, (number // seconds + 1) * seconds
