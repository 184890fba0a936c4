"""Columns that name the rows, and so can only mislead a learner."""

from __future__ import annotations

import re
import warnings

import numpy as np
import pandas as pd

from learners.data.tables import as_numbers

MIN_ROWS = 50
DISTINCT_SHARE = 0.95
MAX_SERIAL_SPREAD = 4  # of a counter's range over the rows that a split has left of it
NAME = re.compile(r"(?i:(^|[\W_])(id|key|no|nr|number|index|serial)$|^id[\W_])|[a-z]I[dD]$")


def warn_of_identifiers(frame: pd.DataFrame, kinds: dict[object, object]) -> None:
    """Warn of each column that has another label, or another serial number, for almost each row."""
    for name, column in frame.items() if len(frame) >= MIN_ROWS else ():
        is_label = kinds[name] == "label" and _is_distinct(column)
        if is_label or (kinds[name] == "number" and _is_serial(column, frame.shape[1] > 1)):
            warnings.warn(
                f"the column {name!r} looks like an identifier: {column.nunique():,} different "
                f"values in {len(column):,} rows. Rules on it will hardly hold of new rows, so "
                "leave it out",
                stacklevel=5,
            )


def _is_distinct(column: pd.Series) -> bool:
    return column.nunique() >= DISTINCT_SHARE * len(column)


def _is_serial(column: pd.Series, has_rivals: bool) -> bool:
    """Distinct whole numbers that are named as a key or, beside other columns, count the rows."""
    values = as_numbers(column)
    if not (np.isfinite(values).all() and (values == values.round()).all()):
        return False
    if NAME.search(str(column.name)):
        return _is_distinct(column)
    counts_rows = np.ptp(values) < MAX_SERIAL_SPREAD * len(values) or (np.diff(values) > 0).all()
    return bool(has_rivals and counts_rows and column.is_unique)
