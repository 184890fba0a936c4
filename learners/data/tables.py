"""Whatever a user passes as a table, as a DataFrame, and its columns as labels or numbers."""

from __future__ import annotations

from collections.abc import Hashable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype
from scipy.sparse import issparse
from sklearn.utils import check_array

import fca
from fca.runtime.frames import as_frame, as_pandas
from fca.runtime.limits import MAX_MEMORY

BYTES_PER_CELL = 16  # a number, and the code of its description
EXACT_IN_FLOATS = 2**53


class CellError(fca.InputError, TypeError):
    """A cell is neither a number nor a label."""


def has_names(X: Any) -> bool:
    """Whether `X` is a frame, of any library, whose columns are not just numbered."""
    X = as_pandas(X)
    return isinstance(X, pd.DataFrame) and list(X.columns) != list(range(X.shape[1]))


def named_table(X: Any) -> pd.DataFrame:
    """A frame, an array or a list of rows as a DataFrame. Unnamed columns are x0, x1, ..."""
    X = _dense(X) if issparse(X) else as_pandas(X)
    if not isinstance(X, pd.DataFrame):
        if isinstance(X, list | tuple):
            X = np.array(X, object)
            if X.ndim == 1 and len(X) and not np.isscalar(X[0]):
                raise fca.InputError("X is no table: its rows differ in length, or need structure=")
        X = pd.DataFrame(check_array(X, dtype=None, ensure_all_finite=False), copy=False)
    if not has_names(X):
        return X.set_axis([f"x{place}" for place in range(X.shape[1])], axis=1)
    return as_frame(X)


def sparse_rows(X: Any) -> list[frozenset[int]]:
    """For each row of a sparse matrix, the positions of the columns that are not zero."""
    rows = (X != 0).tocsr()
    return [frozenset(own.tolist()) for own in np.split(rows.indices, rows.indptr[1:])[:-1]]


def object_names(X: Any) -> list[Hashable] | None:
    """A DataFrame's index names its rows, if it is distinct whole numbers or texts."""
    if not isinstance(X, pd.DataFrame | pd.Series) or X.index.equals(pd.RangeIndex(len(X))):
        return None
    usable = X.index.is_unique and infer_dtype(X.index, skipna=False) in ("integer", "string")
    return X.index.tolist() if usable else None


def factorized(column: pd.Series) -> tuple[NDArray[np.intp], pd.Index]:
    """Each cell's position among the distinct labels, or -1 if it is missing; and the labels."""
    try:
        codes, distinct = pd.factorize(np.asarray(column))
    except TypeError as error:
        raise CellError(
            f"the column {column.name!r} has a cell of an {error}. Without structure=, each cell "
            "of the argument must be a string or a number"
        ) from None
    return codes, pd.Index(distinct, object, tupleize_cols=False)


def as_numbers(column: pd.Series, *, exact: bool = False) -> NDArray[Any]:
    """Floats or, if `exact`, Python's own numbers. A missing cell is NaN."""
    for cell in () if column.dtype.kind in "biuf" else column.dropna():
        if not isinstance(cell, Real | Decimal | np.bool_):
            raise fca.InputError(f"the column {column.name!r} needs numbers, not {cell!r}")
    if exact:
        return column.astype(object).to_numpy(object, na_value=np.nan)
    return column.to_numpy(np.float64, na_value=np.nan)


def has_huge_integers(column: pd.Series) -> bool:
    """Whether a column is of whole numbers that floats would not all tell apart."""
    if infer_dtype(column) != "integer":
        return False
    return bool((abs(as_numbers(column)) >= EXACT_IN_FLOATS).any())


def _dense(X: Any) -> NDArray[Any]:
    if np.prod(X.shape, dtype=float) * BYTES_PER_CELL > MAX_MEMORY:
        raise fca.LimitError(
            f"as a table of numbers, a sparse matrix of the shape {X.shape} needs more than "
            f"{MAX_MEMORY:,} bytes: keep fewer columns, or pass structure=patterns.Sets() to "
            "learn from which cells are not zero"
        )
    return X.toarray()
