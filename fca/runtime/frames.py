"""Whatever is given as a table, as a DataFrame."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fca.errors import InputError

if TYPE_CHECKING:
    import pandas


def as_frame(table: Any) -> pandas.DataFrame:
    """A DataFrame with distinct column names."""
    import pandas

    try:
        frame = table if isinstance(table, pandas.DataFrame) else pandas.DataFrame(table)
    except (TypeError, ValueError) as error:
        raise InputError(f"this {type(table).__name__} is not a table: {error}") from None
    if frame.columns.has_duplicates:
        second = frame.columns.duplicated().argmax()
        first = frame.columns[: second + 1].duplicated("last").argmax()
        raise InputError(
            f"the column name {frame.columns.tolist()[second]!r} occurs twice: "
            f"as column {first + 1} and as column {second + 1}"
        )
    return frame
