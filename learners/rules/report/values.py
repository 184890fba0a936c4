"""The values of a column in an order for showing: in few groups, or all in a row."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from learners.rules.cells import hashable

MOST_LABELS = 10
MOST_BINS = 20


def is_quantity(column: pd.Series) -> bool:
    """Whether a column is better shown on an axis than as a list of labels."""
    is_number = is_numeric_dtype(column) and not is_bool_dtype(column)
    return (is_number or column.dtype.kind == "M") and column.nunique() > 2


def ranks(column: pd.Series) -> tuple[NDArray[np.intp], list[Any]]:
    """Each cell's position among the distinct values, and those. A missing cell comes after all.

    Values that have no order of their own go from the most frequent to the least.
    """
    is_ordered = is_quantity(column) or getattr(column.dtype, "ordered", False)
    if column.dtype.kind == "O" and not is_ordered:
        column = pd.Series([hashable(cell) for cell in column], dtype=object)
    codes, distinct = pd.factorize(column, sort=is_ordered)
    order = np.arange(len(distinct))
    if not is_ordered:
        order = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")
    return np.append(np.argsort(order), len(order))[codes], distinct.take(order).tolist()


def bins(column: pd.Series) -> list[tuple[Any, NDArray[np.bool_]]]:
    """Groups of rows from low to high, with their middle values.

    A value weighs the root of its count, so that a column of mostly zeros still shows the rest.
    """
    places, values = ranks(column)
    known = places < len(values)
    groups = places
    if len(values) > MOST_BINS:
        weights = np.sqrt(np.bincount(places[known]))
        before = np.append(0, np.cumsum(weights))
        groups = (before * MOST_BINS // before[-1])[places]
    members = [known & (groups == group) for group in np.unique(groups[known])]
    return [(values[int(np.median(places[rows]))], rows) for rows in members]


def labels(column: pd.Series) -> list[tuple[str, NDArray[np.bool_]]]:
    """The rows of each of the first labels, of all the others, and of missing cells."""
    places, values = ranks(column)
    groups = [(_text(value), places == place) for place, value in enumerate(values[:MOST_LABELS])]
    others = (places >= MOST_LABELS) & (places < len(values))
    groups += [(f"({len(values) - MOST_LABELS:,} more)", others)]
    groups += [("(missing)", places == len(values))]
    return [(text, rows) for text, rows in groups if rows.any()]


def _text(value: Any) -> str:
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(_text, value))) + "}"
    return f"{value:.15g}" if isinstance(value, float) else str(value)
