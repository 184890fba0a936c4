"""From what a user passes as `X` to descriptions, in the same way for training and for new rows."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
from pandas.api.types import infer_dtype
from scipy.sparse import issparse

import fca
from fca.runtime.frames import as_pandas
from learners.data.absences import completed, with_absences
from learners.data.columns import LABELS, ColumnChoices, Cuts, Structure
from learners.data.identifiers import warn_of_identifiers
from learners.data.tables import (
    as_numbers,
    factorized,
    has_huge_integers,
    has_names,
    named_table,
    object_names,
    sparse_rows,
)
from patterns import Described, Lacking, PatternError, Product, to_data

__all__ = ["Cuts", "Reader", "Structure", "read_training", "table_reader"]

NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal", "boolean")
HOLDS = {"string": "text"} | dict.fromkeys(NUMBERS, "numbers")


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
        exact: the columns of whole numbers too large for floats.
        widened: the columns of a user's structure that were put in a `Lacking`; `None` is all.
    """

    structure: Structure
    owner: str
    names: tuple[Hashable, ...] | None = None
    named: bool = False
    kinds: Mapping[Any, Any] = field(default_factory=dict)
    holds: Mapping[Any, str] = field(default_factory=dict)
    exact: tuple[Hashable, ...] = ()
    widened: tuple[Hashable, ...] = ()

    @property
    def given(self) -> Structure:
        """The structure as the user gave it."""
        whole: Any = self.structure
        if not self.widened:
            return whole
        if not isinstance(whole, Product):
            return _unwidened(whole)
        columns = whole.columns.items()
        return Product({name: _unwidened(s) if name in self.widened else s for name, s in columns})

    def describe(self, X: Any) -> Described:
        """The descriptions of rows."""
        if not self.kinds:
            return Described.describing(self.structure, self._rows(as_pandas(X)))
        frame = self.frame(X)
        for name, held in self.holds.items():
            frame[name] = labels = _categorical(frame[name])
            if (holds := _holds(labels)) not in (None, held):
                raise fca.InputError(f"the column {name!r} holds {holds}, but in training {held}")
        return Described.describing(self.structure, frame)

    def frame(self, X: Any) -> pd.DataFrame:
        """The training columns of a table: by name if both have names, and else by position."""
        X = as_pandas(X)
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
        return _with_numbers(frame, self.kinds, self.exact)

    def _rows(self, X: Any) -> Any:
        if issparse(X):
            return sparse_rows(X) if self.names is None else named_table(X).to_numpy()
        if isinstance(X, str | Mapping) or not isinstance(X, Iterable):
            raise fca.InputError(f"X must be a list with one value for each row, not {X!r:.60}")
        if isinstance(X, pd.DataFrame):
            if self.names is not None:
                return X if has_names(X) else X.to_numpy(object)
            return X.iloc[:, 0] if X.shape[1] == 1 else X.itertuples(index=False, name=None)
        return X


def read_training(
    X: Any,
    n_targets: int,
    structure: Structure | None,
    owner: str,
    cuts: Cuts,
    labels: Structure,
    **options: Any,
) -> tuple[Reader, fca.PatternContext]:
    """The reader and the context of training rows. The last arguments are `ColumnChoices`'."""
    X, choices = as_pandas(X), ColumnChoices(cuts, labels, **options)
    if structure is None:
        reader, frame = table_reader(X, n_targets, owner, choices)
        warn_of_identifiers(frame, dict(reader.kinds))
        described = Described.describing(reader.structure, frame)
    else:
        names = _column_names(structure)
        reader = Reader(structure, owner, names, named=names is not None)
        reader, described = _widened(reader, reader._rows(X), n_targets, choices)
    return reader, fca.PatternContext.from_descriptions(
        described, reader.structure, object_names(X)
    )


def table_reader(
    X: Any, n_targets: int, owner: str, choices: ColumnChoices
) -> tuple[Reader, pd.DataFrame]:
    """The reader that suits a table's columns, and the table as it reads it."""
    X = as_pandas(X)
    frame = named_table(X)
    _require_rows(len(frame), n_targets)
    if not frame.shape[1]:
        raise fca.InputError("there are no columns to learn from")
    kinds = fca.column_kinds(frame)
    exact = tuple(n for n in kinds if kinds[n] == "number" and has_huge_integers(frame[n]))
    frame = _with_numbers(frame, kinds, exact)
    columns, holds = dict[Any, Structure](), {}
    for name, kind in kinds.items():
        if kind in LABELS:
            frame[name] = labels = _categorical(frame[name])
            if held := _holds(labels):
                holds[name] = held
        columns[name] = choices.structure_of(frame[name], kind)
    return Reader(Product(columns), owner, tuple(columns), has_names(X), kinds, holds, exact), frame


def _widened(
    reader: Reader, rows: Any, n_targets: int, choices: ColumnChoices
) -> tuple[Reader, Described]:
    """A user's structure with "lacks" for its items and fragments, and the rows under it."""
    given = reader.structure
    rows = rows if hasattr(rows, "__len__") else list(rows)
    described = Described.describing(given, rows)
    _require_rows(len(described), n_targets)
    if not _can_be_saved(given):  # it is then passed again on loading, and so must serve as it is
        return reader, described
    wider = [with_absences(c, choices.classes, choices.max_absent) for c in described.columns]
    names = list(given.columns) if isinstance(given, Product) else [None]
    widened = tuple(
        name
        for name, structure, column in zip(names, wider, described.columns, strict=True)
        if structure is not column.structure
    )
    if not widened:
        return reader, described
    whole = (
        Product(dict(zip(names, wider, strict=True))) if isinstance(given, Product) else wider[0]
    )
    columns = list(map(completed, described.columns, wider))
    if None in columns:
        described = Described.describing(whole, rows)
    else:
        described = Described(whole, list(filter(None, columns)), len(described))
    return replace(reader, structure=whole, widened=widened), described


def _unwidened(structure: Any) -> Structure:
    return structure.structure if isinstance(structure, Lacking) else structure


def _can_be_saved(structure: Structure) -> bool:
    try:
        to_data(structure)
    except PatternError:
        return False
    return True


def _column_names(structure: Any) -> tuple[Hashable, ...] | None:
    """The columns of a `Product`, projected or not."""
    while hasattr(structure, "projection") and hasattr(structure, "structure"):
        structure = structure.structure
    return tuple(structure.columns) if hasattr(structure, "factors") else None


def _require_rows(n_rows: int, n_targets: int) -> None:
    if n_rows != n_targets:
        raise fca.InputError(f"X has {n_rows:,} rows, but y has {n_targets:,}")


def _categorical(column: pd.Series) -> pd.Categorical:
    return pd.Categorical.from_codes(*factorized(column))


def _holds(labels: pd.Categorical) -> str | None:
    return HOLDS.get(infer_dtype(labels.categories))


def _with_numbers(
    frame: pd.DataFrame, kinds: Mapping[Any, Any], exact: tuple[Hashable, ...]
) -> pd.DataFrame:
    frame = frame.copy(deep=False)
    for name, dtype in frame.dtypes.items():
        if kinds[name] == "number" and (dtype != "float64" or name in exact):
            numbers = as_numbers(frame[name], exact=name in exact)
            frame[name] = pd.Series(numbers, frame.index, numbers.dtype)
    return frame
