"""What rows hold in the columns that a model reads, to be shown to a person."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from fca.runtime.frames import as_frame, as_pandas
from learners.data.reading import Reader
from learners.data.tables import has_names
from learners.rules.columns import parts_of
from learners.rules.rule import Rule
from patterns import Categories


def cells(reader: Reader, rules: Sequence[Rule], X: Any) -> pd.DataFrame:
    """The model's columns. Rows that are no table's get a column of booleans for each condition."""
    if reader.names is None:
        rows = reader.describe(X)
        tested = {part.column: part.lifted for rule in rules for part in parts_of(rule)}
        flags = {name: rows.having(pattern) for name, pattern in tested.items()}
        return pd.DataFrame(flags, pd.RangeIndex(len(rows)))
    if reader.kinds:
        return reader.frame(X)
    frame, names = as_frame(reader._rows(as_pandas(X))), list(reader.names)
    return frame[names] if has_names(frame) or not names else frame.set_axis(names, axis=1)


def said(reader: Reader, name: Hashable, cell: Any) -> str:
    """One of `cells` as a statement, such as `age = 30` or `income is missing`."""
    if reader.names is None:
        return str(name) if cell else f"not ({name})"
    labels = Categories()
    texts = labels.conditions(labels.describe(hashable(cell)), str(name))
    return texts[0].removesuffix(" 00:00:00") if texts else f"{name} is missing"


def hashable(cell: Any) -> Hashable:
    """A cell of several items as a frozenset, and any other as it is."""
    return frozenset(cell) if isinstance(cell, set | list | np.ndarray) else cell
