"""Parquet, through pyarrow. Its columns are of the kinds that it stores."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fca.formats.source import Source
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.table import Table
from fca.formats.tabular.texts import Numbers, Texts, coded
from fca.many_valued.tables import column_kinds, spelled
from fca.runtime.frames import as_frame
from patterns.core.values import is_missing, plain

if TYPE_CHECKING:
    import pandas


def recognises(source: Source) -> bool:
    return source.data.startswith(b"PAR1") and source.data.endswith(b"PAR1")


def read_grid(source: Source) -> Grid:
    frame = _frame(source)
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    elif frame.index.dtype.kind != "i" and frame.index.is_unique:
        frame = frame.reset_index(names="")
    frame = as_frame(frame.set_axis(list(map(str, frame.columns)), axis=1))
    kinds = column_kinds(frame)
    return Grid(
        source,
        list(kinds),
        [],
        range(1, len(frame) + 1),
        ".",
        typed_numbers=True,
        declared=kinds,
        free_text=[name for name, kind in kinds.items() if kind in ("label", "number")],
        ready=[_column(column, kinds[name]) for name, column in frame.items()],
    )


def read_table(source: Source, target: str | None) -> Table:
    return Table.of(read_grid(source), target)


def _frame(source: Source) -> pandas.DataFrame:
    try:
        import pyarrow.parquet
    except ImportError:
        raise source.error(
            "reading Parquet needs pyarrow: pip install 'fca-toolkit[parquet]'"
        ) from None
    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(source.data))
        source.check_cells(file.metadata.num_rows * file.metadata.num_columns)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        source.check_size(sum(group.total_byte_size for group in groups))
        return as_frame(file.read(use_pandas_metadata=True))
    except (pyarrow.ArrowException, OSError) as error:
        raise source.error(f"this is not a Parquet file, or a damaged one ({error})") from None


def _column(column: pandas.Series, kind: Any) -> Texts | Numbers:
    if kind == "number" and isinstance(column.dtype, np.dtype) and column.dtype.kind in "if":
        numbers = column.to_numpy(np.int64 if column.dtype.kind == "i" else np.float64)
        others = numbers[(numbers != 0) & (numbers != 1) & ~np.isnan(numbers)][:2]
        if len(others) > 1:
            return Numbers(numbers, list(map(spelled, others.tolist())), partial(_texts, column))
    return _texts(column)


def _texts(column: pandas.Series) -> Texts:
    values, codes = coded(list(map(_value, column.tolist())))
    return Texts(["" if value is None else spelled(value) for value in values], codes, values)


def _value(cell: Any) -> Any:
    if isinstance(cell, list | np.ndarray):
        return frozenset(_value(item) for item in cell if not is_missing(item))
    if isinstance(cell, dict):
        return str(cell)
    return None if is_missing(cell) else plain(getattr(cell, "start_time", cell))
