"""A large delimited table through pandas' parser, where that gives the grid that ours would.

The header is found from the first and the last lines. The parser's result is then checked against
the text, and anything irregular, such as a ragged or an empty row, leaves the file to our reader.
"""

from __future__ import annotations

import csv
import io
import warnings
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fca.errors import InputError
from fca.formats.delimited import Delimited, cleaned
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.marks import MARKS, NO_VALUE
from fca.formats.tabular.naming import heads_keys, heads_names
from fca.formats.tabular.numbers import numeral
from fca.formats.tabular.texts import Numbers, Texts, coded

if TYPE_CHECKING:
    import pandas

LEAST_CHARACTERS = 1 << 20  # below this, loading pandas takes longer than it saves
FIRST_LINES, LAST_LINES = 300, 3
GAPS = sorted({spell(gap) for gap in NO_VALUE for spell in (str.lower, str.upper, str.title)})


def grid_of(file: Delimited) -> Grid | None:
    """The grid of a large, regular file; `None` for any other."""
    if len(file.text) < LEAST_CHARACTERS:
        return None
    data = file.text.rstrip("\n").encode(errors="replace")
    breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    if len(breaks) < FIRST_LINES + LAST_LINES or not file.delimiter.isascii():
        return None
    try:
        rows, lines = file.rows_in(data[: breaks[FIRST_LINES - 1]].decode())
        last, _ = file.rows_in(data[breaks[-LAST_LINES] + 1 :].decode())
        lines += range(len(breaks) + 2 - len(last), len(breaks) + 2)
        outline = Grid.find(file.source, rows + last, lines, file.usual_decimal)
    except InputError:
        return None
    if outline.hollow_lines or len(outline.places) < 2 or len(outline.rows) < FIRST_LINES / 2:
        return None
    first = outline.lines[0]
    body = data[breaks[first - 2] + 1 :] if first > 1 else data
    size, width = len(breaks) + 2 - first, len(rows[lines.index(first)])
    if (columns := _columns(outline, body, file.delimiter, size, width)) is None:
        return None
    return replace(outline, lines=range(first, first + size), ready=columns)


def _columns(
    outline: Grid, body: bytes, delimiter: str, size: int, width: int
) -> list[Texts | Numbers] | None:
    samples = dict(zip(outline.places, zip(*outline.rows[:-LAST_LINES], strict=True), strict=True))
    heads = dict(zip(outline.places, outline.header or (), strict=False))
    plain = [at for at, cells in samples.items() if _are_numbers(heads.get(at), cells)]
    mark = _decimal_mark(outline, [cell for at in plain for cell in samples[at]])
    if mark is None or mark == delimiter:
        plain, mark = [], "."
    types = {at: object for at in range(width) if at not in plain}
    parse = partial(_parsed, body, delimiter)
    try:
        frame = parse(dtype=types, decimal=mark, na_values=dict.fromkeys(plain, (*GAPS, "NaN")))
    except ValueError:
        return None
    if frame.shape != (size, width):
        return None

    def load(at: int) -> Texts:
        return _texts(parse(usecols=[at], dtype=object)[at])

    columns: list[Texts | Numbers] = [
        _texts(column)
        if at in types
        else Numbers(column.to_numpy(), samples[at], partial(load, at))
        if _is_exact(column)
        else load(at)
        for at, column in frame.items()
    ]
    unused = [column for at, column in enumerate(columns) if at not in samples]
    if not _is_regular(body, delimiter, columns, size) or any(map(_has_cells, unused)):
        return None
    if any(_shows_other_mark(column, mark) for column in columns):
        columns = [c.load() if isinstance(c, Numbers) else c for c in columns]
    return [columns[at] for at in outline.places]


def _parsed(body: bytes, delimiter: str, **options: Any) -> pandas.DataFrame:
    import pandas

    if tuple(map(int, pandas.__version__.split(".")[:2])) < (3, 1):  # later ones are always exact
        options["float_precision"] = "round_trip"
    with warnings.catch_warnings(action="ignore"):  # about columns of mixed types
        return pandas.read_csv(
            io.BytesIO(body),
            sep=delimiter,
            header=None,
            skipinitialspace=True,
            keep_default_na=False,
            **options,
        )


def _are_numbers(head: str | None, cells: tuple[str, ...]) -> bool:
    """Whether a column starts with numbers that are neither marks nor likely to be names."""
    values = [cell for cell in cells if cell.lower() not in NO_VALUE]
    if head is not None and (not head or heads_names(head) or heads_keys(head)):
        return False
    if not all((found := numeral(cell)) and not found.unit for cell in set(values)):
        return False
    padded = any(cell[0] == "0" and cell[1:2].isdigit() for cell in values)
    return not padded and len(set(values) - MARKS) > 1


def _decimal_mark(outline: Grid, cells: list[str]) -> str | None:
    """The one mark that the option, some numbers or the delimiter point to."""
    if given := outline.source.options.get("decimal"):
        return given
    shown = {found.mark for found in map(numeral, set(cells)) if found and found.mark}
    return None if len(shown) > 1 else next(iter(shown), outline.usual_decimal)


def _is_exact(column: pandas.Series) -> bool:
    """Whether every cell was a number, and none is a whole one that a float may have rounded."""
    if column.dtype != np.float64:
        return column.dtype == np.int64
    sizes = abs(column.to_numpy())
    return not np.isfinite(sizes[sizes >= 2**53]).any()


def _texts(column: pandas.Series) -> Texts:
    codes, found = column.factorize(use_na_sentinel=False)
    typed = found.tolist()
    if (cells := cleaned(typed)) == typed:
        return Texts(cells, codes)
    distinct, places = coded(cells)
    return Texts(distinct, places[codes])


def _has_cells(column: Texts | Numbers) -> bool:
    return isinstance(column, Numbers) or any(column.distinct)


def _is_regular(body: bytes, delimiter: str, columns: list[Texts | Numbers], size: int) -> bool:
    """Whether no row is short or empty, and no cell huge. pandas itself refuses a long row."""
    expected, empty = size * (len(columns) - 1), np.ones(size, bool)
    for column in columns:
        if isinstance(column, Numbers):
            empty &= np.isnan(column.numbers)
            continue
        if max(map(len, column.distinct)) >= csv.field_size_limit():
            return False
        empty &= column.codes == (column.distinct.index("") if "" in column.distinct else -1)
        if delimiter in "".join(column.distinct):
            expected += np.array([c.count(delimiter) for c in column.distinct])[column.codes].sum()
    found = np.count_nonzero(np.frombuffer(body, np.uint8) == ord(delimiter))
    return found == expected and not empty.any()


def _shows_other_mark(column: Texts | Numbers, mark: str) -> bool:
    """Whether a column that stayed text has numbers that might put the decimal mark in doubt."""
    if isinstance(column, Numbers):
        return False
    other = "," if mark == "." else "."
    return any(numeral(cell) for cell in column.distinct if other in cell)
