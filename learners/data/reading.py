"""From what a user passes as `X` to descriptions, in the same way for training and for new rows."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype
from sklearn.utils import check_array

import fca
from fca.runtime.frames import as_frame
from patterns import (
    Categories,
    Described,
    Discretize,
    Intervals,
    PatternStructure,
    Product,
    Projected,
)

Structure = PatternStructure[Any, Any]
Cuts = Callable[[NDArray[np.float64]], Iterable[float]]

MAX_LABELS = 250
NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal", "boolean")
HOLDS = {"string": "text"} | dict.fromkeys(NUMBERS, "numbers")


class CellError(fca.InputError, TypeError):
    """A cell is neither a number nor a label."""


@dataclass(frozen=True)
class Reader:
    """How a fitted model reads rows.

    Attributes:
        structure: what describes a row.
        names: the columns in training order, or `None` if the rows are not those of a table.
        named: whether those names came with the data.
        kinds: the columns' kinds, for `fca.read_table`, if the structure was chosen from them.
        holds: `"text"` or `"numbers"` for each column of labels that held just the one.
        owner: the estimator's name, for messages.
    """

    structure: Structure
    owner: str
    names: tuple[Hashable, ...] | None = None
    named: bool = False
    kinds: Mapping[Any, Any] = field(default_factory=dict)
    holds: Mapping[Any, str] = field(default_factory=dict)

    def describe(self, X: Any) -> Described:
        """The descriptions of rows."""
        if not self.kinds:
            return Described.describing(self.structure, self._rows(X))
        frame = self.frame(X)
        for name, held in self.holds.items():
            codes, labels = _factorized(frame[name])
            frame[name] = pd.Categorical.from_codes(codes, labels)
            if (holds := _holds(labels)) not in (None, held):
                raise fca.InputError(f"the column {name!r} holds {holds}, but in training {held}")
        return Described.describing(self.structure, frame)

    def frame(self, X: Any) -> pd.DataFrame:
        """The training columns of a table: by name if both have names, and else by position."""
        frame, names = named_table(X), list(self.names or ())
        if has_names(X) and (self.named or set(names) <= set(frame.columns)):
            if absent := [name for name in names if name not in frame.columns]:
                raise fca.InputError(
                    f"the model needs the column {absent[0]!r}; there are {list(frame.columns)}"
                )
            frame = frame[names]
        elif frame.shape[1] != len(names):
            raise fca.InputError(
                f"X has {frame.shape[1]} features, but {self.owner} is expecting {len(names)} "
                "features as input"
            )
        frame = frame.set_axis(pd.Index(names, tupleize_cols=False), axis=1)
        return _with_floats(frame, self.kinds)

    def _rows(self, X: Any) -> Any:
        if isinstance(X, str | Mapping) or not isinstance(X, Iterable):
            raise fca.InputError(f"X must be a list with one value for each row, not {X!r:.60}")
        if isinstance(X, pd.DataFrame):
            if self.names is not None:
                return X if has_names(X) else X.to_numpy(object)
            return X.iloc[:, 0] if X.shape[1] == 1 else X.itertuples(index=False, name=None)
        return X


def read_training(
    X: Any, n_targets: int, structure: Structure | None, owner: str, cuts: Cuts, labels: Structure
) -> tuple[Reader, fca.PatternContext]:
    """The reader and the context of training rows.

    Without a `structure`, a column of numbers is cut at `cuts(column)`, and a column of text,
    booleans or just 0 and 1 gets the structure `labels`.
    """
    if structure is None:
        reader, frame = table_reader(X, n_targets, owner, cuts, labels)
        described = Described.describing(reader.structure, frame)
    else:
        names = _column_names(structure)
        reader = Reader(structure, owner, names, named=names is not None)
        described = reader.describe(X)
        _require_rows(len(described), n_targets)
    return reader, fca.PatternContext.from_descriptions(
        described, reader.structure, object_names(X)
    )


def _column_names(structure: Any) -> tuple[Hashable, ...] | None:
    """The columns of a `Product`, projected or not."""
    while hasattr(structure, "projection") and hasattr(structure, "structure"):
        structure = structure.structure
    return tuple(structure.columns) if hasattr(structure, "factors") else None


def has_names(X: Any) -> bool:
    return isinstance(X, pd.DataFrame) and list(X.columns) != list(range(X.shape[1]))


def named_table(X: Any) -> pd.DataFrame:
    """A DataFrame, an array or a list of rows as a DataFrame. Unnamed columns are x0, x1, ..."""
    if not isinstance(X, pd.DataFrame):
        if isinstance(X, list | tuple):
            X = np.array(X, object)
            if X.ndim == 1 and len(X) and not np.isscalar(X[0]):
                raise fca.InputError("X is no table: its rows differ in length, or need structure=")
        X = pd.DataFrame(check_array(X, dtype=None, ensure_all_finite=False), copy=False)
    if not has_names(X):
        return X.set_axis([f"x{place}" for place in range(X.shape[1])], axis=1)
    return as_frame(X)


def table_reader(
    X: Any, n_targets: int, owner: str, cuts: Cuts, labels: Structure
) -> tuple[Reader, pd.DataFrame]:
    """The reader that suits a table's columns, and the table as it reads it."""
    frame = named_table(X)
    _require_rows(len(frame), n_targets)
    if not frame.shape[1]:
        raise fca.InputError("there are no columns to learn from")
    kinds = fca.column_kinds(frame)
    frame = _with_floats(frame, kinds)
    columns, holds = dict[Any, Structure](), {}
    for name, column in frame.items():
        if kinds[name] == "number" and not _is_flag(values := column.to_numpy(np.float64)):
            columns[name] = Projected(Intervals(), Discretize(cuts(values)))
        elif kinds[name] in ("number", "cross", "label"):
            columns[name] = labels
            codes, distinct = _factorized(column)
            if held := _holds(distinct):
                holds[name] = held
            if len(distinct) > MAX_LABELS:
                columns[name] = Categories()
                frequent = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:MAX_LABELS]
                frame[name] = column.where(np.isin(codes, frequent))
            else:
                frame[name] = pd.Categorical.from_codes(codes, distinct)
        else:
            columns |= fca.table_structure(frame[[name]]).columns
    return Reader(Product(columns), owner, tuple(columns), has_names(X), kinds, holds), frame


def _require_rows(n_rows: int, n_targets: int) -> None:
    if n_rows != n_targets:
        raise fca.InputError(f"X has {n_rows:,} rows, but y has {n_targets:,}")


def _is_flag(values: NDArray[np.float64]) -> bool:
    return bool((values == 1).any() and ((values == 0) | (values == 1) | np.isnan(values)).all())


def _factorized(column: pd.Series) -> tuple[NDArray[np.intp], pd.Index]:
    """Each cell's position among the distinct labels, or -1 if it is missing; and the labels."""
    try:
        codes, distinct = pd.factorize(np.asarray(column))
    except TypeError as error:
        raise CellError(
            f"the column {column.name!r} has a cell of an {error}. Without structure=, each cell "
            "of the argument must be a string or a number"
        ) from None
    return codes, pd.Index(distinct, object, tupleize_cols=False)


def _holds(labels: pd.Index) -> str | None:
    return HOLDS.get(infer_dtype(labels))


def _with_floats(frame: pd.DataFrame, kinds: Mapping[Any, Any]) -> pd.DataFrame:
    frame = frame.copy(deep=False)
    for name, dtype in frame.dtypes.items():
        if kinds[name] == "number" and dtype != np.float64:
            column = frame[name]
            for cell in () if dtype.kind in "biuf" else column.dropna():
                if not isinstance(cell, Real | Decimal | np.bool_):
                    raise fca.InputError(f"the column {name!r} needs numbers, not {cell!r}")
            frame[name] = column.to_numpy(np.float64, na_value=np.nan)
    return frame


def object_names(X: Any) -> list[Hashable] | None:
    """A DataFrame's index names its rows, if it is distinct whole numbers or texts."""
    if not isinstance(X, pd.DataFrame | pd.Series) or X.index.equals(pd.RangeIndex(len(X))):
        return None
    usable = X.index.is_unique and infer_dtype(X.index, skipna=False) in ("integer", "string")
    return X.index.tolist() if usable else None
