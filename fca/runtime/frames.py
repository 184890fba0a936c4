"""Whatever is given as a table, as a pandas DataFrame."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from fca.errors import InputError

if TYPE_CHECKING:
    import narwhals.stable.v2 as nw
    import pandas
    from narwhals import Series

_SIGNS_OF_A_FRAME = ("columns", "__arrow_c_stream__", "__arrow_c_array__")


def as_frame(table: Any) -> pandas.DataFrame:
    """A DataFrame with distinct column names, from any frame or what pandas makes one of."""
    import pandas

    table = as_pandas(table)
    try:
        frame = table if isinstance(table, pandas.DataFrame) else pandas.DataFrame(table)
    except (TypeError, ValueError) as error:
        raise InputError(f"this {type(table).__name__} is not a table: {error}") from None
    _require_distinct(frame.columns.tolist() if frame.columns.has_duplicates else [])
    return frame


def as_pandas(value: Any) -> Any:
    """A frame or series of Polars, Arrow, DuckDB and the like as one of pandas; else `value`."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.DataFrame):
        return _without_opaque_columns(value)
    if pandas and isinstance(value, pandas.Series):
        return value
    if not any(hasattr(type(value), sign) for sign in _SIGNS_OF_A_FRAME):
        return value
    import narwhals.stable.v2 as nw

    if hasattr(value, "column_names"):  # Arrow allows a name twice
        _require_distinct(value.column_names)
    if hasattr(value, "__arrow_c_array__"):  # narwhals takes Arrow's data only in chunks
        import pyarrow

        is_table = hasattr(value, "schema")
        value = pyarrow.table(value) if is_table else pyarrow.chunked_array([value])
    found = nw.from_native(value, pass_through=True, allow_series=True)
    if isinstance(found, nw.LazyFrame):
        found = found.collect()
    if isinstance(found, nw.Series):
        return _series(found)
    return _frame(found) if isinstance(found, nw.DataFrame) else value


def _without_opaque_columns(frame: pandas.DataFrame) -> pandas.DataFrame:
    """Lists and dictionaries that pandas keeps in Arrow, and cannot look into, in its own types."""
    for place, dtype in enumerate(frame.dtypes):
        if hasattr(getattr(dtype, "pyarrow_dtype", None), "value_type"):
            frame = frame.copy(deep=False)
            frame.isetitem(place, frame.iloc[:, place].array.__arrow_array__().to_pandas().array)
    return frame


def _frame(frame: nw.DataFrame[Any]) -> pandas.DataFrame:
    import pandas

    if frame.implementation.is_polars():
        return pandas.DataFrame({column.name: _series(column) for column in frame.iter_columns()})
    converted = frame.to_pandas()  # with the index that an Arrow table keeps for pandas
    for column in frame.iter_columns():
        if _has_gaps_among_integers(column) and column.name in converted:
            converted[column.name] = _series(column).array
    return converted


def _series(column: Series[Any]) -> pandas.Series:
    import narwhals.stable.v2 as nw
    import pandas

    values: Any
    if _has_gaps_among_integers(column):  # as floats, large ones would be rounded
        values = pandas.array(column.to_list(), "Int64" if column.max() < 2**63 else "UInt64")
    elif not column.implementation.is_polars():
        return column.to_pandas()
    # Polars' own conversion needs pyarrow, which its users may not have.
    elif isinstance(column.dtype, nw.Enum):
        values = pandas.Categorical(column.to_list(), column.dtype.categories, ordered=True)
    elif column.dtype.is_float() or column.dtype == nw.Int64:
        values = column.to_numpy()
    else:
        values = column.to_list()
    return pandas.Series(values, name=column.name or None)


def _has_gaps_among_integers(column: Series[Any]) -> bool:
    return column.dtype.is_integer() and 0 < column.null_count() < len(column)


def _require_distinct(names: list[Any]) -> None:
    first: dict[Any, int] = {}
    for place, name in enumerate(names):
        if first.setdefault(name, place) != place:
            raise InputError(
                f"the column name {name!r} occurs twice: "
                f"as column {first[name] + 1} and as column {place + 1}"
            )
