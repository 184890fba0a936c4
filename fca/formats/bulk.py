"""A large delimited table through pandas' parser, where that gives the grid that ours would.

The header is found from the first and the last lines. The parser's result is then checked against
the text, and anything irregular, such as a ragged or an empty row, leaves the file to our reader.
"""

from __future__ import annotations

import csv
import io
import re
import warnings
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fca.errors import InputError
from fca.formats.delimited import Delimited, cleaned
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.marks import MARKS, NO_VALUE
from fca.formats.tabular.naming import heads_keys, heads_names
from fca.formats.tabular.numbers import decimal_marks, numeral
from fca.formats.tabular.texts import Numbers, Texts, coded

if TYPE_CHECKING:
    import pandas

LEAST_CHARACTERS = 1 << 20  # below this, loading pandas takes longer than it saves
FIRST_LINES, LAST_LINES = 300, 3
SHORT_CELL = 32
GAPS = sorted({spell(gap) for gap in NO_VALUE for spell in (str.lower, str.upper, str.title)})

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?|-?inf", re.I | re.A)


def grid_of(file: Delimited) -> Grid | None:
    """The grid of a large, regular file; `None` for any other."""
    if len(file.text) < LEAST_CHARACTERS:
        return None
    data = file.text.rstrip("\n").encode(errors="replace")
    breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    if len(breaks) < FIRST_LINES + LAST_LINES or not file.delimiter.isascii():
        return None
    if np.diff(breaks, prepend=0, append=len(data)).max() > csv.field_size_limit():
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
    types = {at: _text_type(samples.get(at, ())) for at in range(width) if at not in plain}
    parse = partial(_parsed, body, delimiter)
    try:
        frame = parse(dtype=types, decimal=mark, na_values=dict.fromkeys(plain, (*GAPS, "NaN")))
    except ValueError:
        return None
    if frame.shape != (size, width):
        return None

    def load(at: int) -> Texts:
        return _texts(*parse(usecols=[at], dtype=object, na_filter=False)[at].factorize())

    def column_at(at: int) -> Texts | Numbers:
        cells = frame[at].to_numpy()
        if at in plain:
            return Numbers(cells, samples[at], partial(load, at)) if _is_exact(cells) else load(at)
        if types[at] is object:
            return _texts(*frame[at].factorize())
        return _short_texts(np.ascontiguousarray(cells, types[at])) or load(at)

    columns = list(map(column_at, range(width)))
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
    values = {cell for cell in set(cells) if cell.lower() not in NO_VALUE}
    if head is not None and (not head or heads_names(head) or heads_keys(head)):
        return False
    if not all(map(_NUMBER.fullmatch, values)):
        return False
    padded = any(cell[0] == "0" and cell[1:2].isdigit() for cell in values)
    return not padded and len(values - MARKS) > 1


def _decimal_mark(outline: Grid, cells: list[str]) -> str | None:
    """The one mark that the option, some numbers or the delimiter point to."""
    if given := outline.source.options.get("decimal"):
        return given
    shown = decimal_marks(cells)
    return None if len(shown) > 1 else next(iter(shown), outline.usual_decimal)


def _text_type(sample: tuple[str, ...]) -> Any:
    """Short cells that repeat are parsed to words of bytes, which makes no object for each."""
    longest = max((len(cell.encode()) for cell in set(sample)), default=0)
    repeat = len(set(sample)) <= len(sample) / 2
    return f"S{longest * 3 // 2 // 8 * 8 + 8}" if repeat and longest < SHORT_CELL else object


def _is_exact(column: NDArray[Any]) -> bool:
    """Whether every cell was a number, and none is a whole one that a float may have rounded."""
    if column.dtype != np.float64:
        return column.dtype == np.int64
    sizes = abs(column)
    return not np.isfinite(sizes[sizes >= 2**53]).any()


def _short_texts(cells: NDArray[np.bytes_]) -> Texts | None:
    """The column of cells of one size, or `None` if one fills it and so may have been cut."""
    import pandas

    if cells.view(np.uint8)[cells.itemsize - 1 :: cells.itemsize].any():
        return None
    first, *others = cells.view(np.int64).reshape(len(cells), -1).T
    codes = pandas.factorize(first)[0]
    for words in filter(np.any, others):
        codes = pandas.factorize(codes * len(cells) + pandas.factorize(words)[0])[0]
    last = int(codes.argmax())  # no new cell comes after this row
    firsts = np.maximum.accumulate(codes[: last + 1]).searchsorted(np.arange(codes[last] + 1))
    return _texts(codes, np.char.decode(cells[firsts]))


def _texts(codes: NDArray[np.intp], found: Any) -> Texts:
    typed = found.tolist()
    joined = "".join(typed)
    if ("'" not in joined and joined.split() == [joined]) or (cells := cleaned(typed)) == typed:
        return Texts(typed, codes)
    distinct, places = coded(cells)
    return Texts(distinct, places[codes])


def _has_cells(column: Texts | Numbers) -> bool:
    return isinstance(column, Numbers) or any(column.distinct)


def _is_regular(body: bytes, delimiter: str, columns: list[Texts | Numbers], size: int) -> bool:
    """Whether no row is short or empty. pandas itself refuses a long row."""
    expected, empty = size * (len(columns) - 1), np.ones(size, bool)
    for column in columns:
        if isinstance(column, Numbers):
            empty &= np.isnan(column.numbers)
            continue
        if empty.any():
            empty &= not all(column.distinct) and column.codes == column.distinct.index("")
        if delimiter in "".join(column.distinct):
            expected += np.array([c.count(delimiter) for c in column.distinct])[column.codes].sum()
    found = np.count_nonzero(np.frombuffer(body, np.uint8) == ord(delimiter))
    return found == expected and not empty.any()


def _shows_other_mark(column: Texts | Numbers, mark: str) -> bool:
    """Whether a column that stayed text has numbers that might put the decimal mark in doubt."""
    if isinstance(column, Numbers):
        return False
    other = "," if mark == "." else "."
    cells = column.distinct if other in "".join(column.distinct) else []
    return any(numeral(cell) for cell in cells if other in cell)
