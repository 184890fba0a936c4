"""Reading a file of any format."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Unpack

from fca.errors import InputError
from fca.formats.registry import for_reading, is_long
from fca.formats.source import ReadOptions, Source
from fca.many_valued.long import from_long
from fca.runtime.frames import as_frame

if TYPE_CHECKING:
    import pandas

    from fca.formats.tabular.table import Table

__all__ = ["read", "read_table"]


def read(path: str | os.PathLike[str], **options: Unpack[ReadOptions]) -> Any:
    """What a file holds: a `Context`, a `PatternContext` or a saved `Lattice`.

    The format follows the extension and the content, and gzip is unpacked. A table of crosses gives
    a `Context`, and any other table a `PatternContext`.

    Keyword Args:
        format (str): the name of a format, such as `"cxt"`, `"csv"` or `"pairs"`.
        encoding (str): for text that is not UTF-8, UTF-16 or Windows-1252.
        delimiter (str): the character between the cells of a table.
        decimal (str): `"."` or `","`.
        header (int): the line that holds the column names, from 1; 0 if there is none.
        names (str | bool): the column of object names; `True` for the first, `False` for none.
        kinds (dict): the kind of some columns, as in `from_table`.
        day_first (bool): whether 01/02/2024 is in February.
        sheet (str): the sheet of a workbook, or one of a file's contexts, by name or number.
        basket (str | list): for a long table, with a row for each item, the column or columns that
            name its basket. Other columns are ignored. `path` may then also be a data frame.
        item (str): the column of the items of a long table.
        fuzzy (str): `"lukasiewicz"` or `"goedel"`, to read grades from 0 to 1 as a `FuzzyContext`.
        grades (int | list): its chain of grades, or their number.
        number_repeats (bool): call a name that occurs again `a (2)`, `a (3)` and so on.
        empty_rows (bool): keep a row of empty cells, as an object of which nothing is known.
        structure (PatternStructure): your own structure, for a file that was saved with it.
        max_bytes (int): how large the unpacked file may be. The default is 512 MiB, and no more
            than 16 MiB plus 100 times the packed size.

    Raises:
        InputError: if the file is damaged, or could mean two things. The message names the line.
        LimitError: if it is too large.
        OSError: if it cannot be opened.
    """
    given: object = path
    if not isinstance(given, str | os.PathLike):
        if set(options) != {"basket", "item"}:
            raise InputError(f"read takes a path, not a {type(path).__name__}: see from_table")
        return from_long(as_frame(given), options["basket"], options["item"])
    source = Source(path, options)
    with source.blamed():
        return for_reading(source).read(source)


def read_table(
    path: str | os.PathLike[str], *, target: str | None = None, **options: Unpack[ReadOptions]
) -> pandas.DataFrame:
    """A file as a DataFrame with typed columns and the object names as its index.

    `column_kinds` of the result, given as `kinds`, reads another file in the same way.

    Args:
        path: a table or a binary context, in any format.
        target: a column to be predicted. It is never taken for names or for crosses: it holds
            numbers if every cell is one, and otherwise labels as they are typed.
        options: those of `read`.
    """
    source = Source(path, options)
    with source.blamed():
        return table_of(source, target).to_frame()


def table_of(source: Source, target: str | None) -> Table:
    """The columns of a file. Other formats are read as if they had been converted to CSV."""
    from fca.formats.tabular.grid import Grid
    from fca.formats.tabular.rows import rows_of
    from fca.formats.tabular.table import Table

    format = for_reading(source)
    if format.is_table and not is_long(source):
        return format.module.read_table(source, target)
    held = format.read(source) if is_long(source) else format.module.read(source)
    context = getattr(held, "context", held)
    if not hasattr(context, "attributes") and not hasattr(context.structure, "columns"):
        raise source.error(
            "it is not a table. To learn from graphs or sequences, read them in Python with "
            "fca.read_tu or fca.read_spmf, and give the estimator a structure"
        )
    source.check_cells(len(context) * len(getattr(context, "attributes", ())))
    rows = [list(map(str, row)) for row in rows_of(context, "true", "false")]
    return Table.of(Grid(source, rows[0], rows[1:], range(2, len(rows) + 1), "."), target)
