"""Telling a file of baskets from a table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

from fca.errors import InputError
from fca.formats.basket_layout import Layout, items_wander
from fca.formats.source import Source
from fca.formats.tabular.header import Row
from fca.formats.tabular.marks import MARKS, NO_VALUE
from fca.formats.tabular.naming import heads_items
from fca.formats.tabular.numbers import numeral

TABLE_OPTIONS = ("format", "header", "names", "kinds", "basket", "item", "fuzzy")
ENOUGH_CELLS = 300


def is_open_question(source: Source) -> bool:
    """Whether no option has said what kind of file it is."""
    return all(source.options.get(key) in (None, {}) for key in TABLE_OPTIONS)


def holds_items(layout: Layout) -> bool:
    """Whether the cells are neither marks nor fractions, and seldom repeat within a row."""
    cells = list(chain.from_iterable(layout.baskets))
    repeats = len(cells) - sum(len(set(basket)) for basket in layout.baskets)
    first = cells[:ENOUGH_CELLS]
    return (
        len(layout.baskets) > 1
        and repeats < len(cells) / 6
        and sum(map(_is_value, first)) < len(first) / 6
    )


def lengths_vary(layout: Layout) -> bool:
    """Whether over a fifth of the rows are not of the usual length, with no gap inside."""
    lengths = Counter(map(len, layout.baskets))
    holes = sum(not all(row.cells[: sum(map(bool, row.cells))]) for row in layout.rows)
    return holes <= len(layout.rows) / 50 and max(lengths.values()) < 0.8 * lengths.total()


def are_baskets(layout: Layout) -> bool:
    """Whether the rows can be nothing but baskets."""
    if not (holds_items(layout) and lengths_vary(layout) and items_wander(layout.baskets)):
        return False
    if layout.ids_in_doubt or layout.separator == " " or not _has_no_table_header(layout):
        return False
    return _is_ragged(layout) or (_widest(layout) > 2 and not _are_numbers(layout))


def may_be_baskets(layout: Layout) -> bool:
    """Whether reading the rows as a table would be a guess."""
    if not holds_items(layout) or not (lengths_vary(layout) or _has_no_table_header(layout)):
        return False
    if not items_wander(layout.baskets):  # as they need not, if each basket is sorted
        is_headless = layout.heading is None and not layout.starts_with_strangers()
        return is_headless and lengths_vary(layout) and not _are_numbers(layout)
    if not lengths_vary(layout):
        return not _are_numbers(layout)
    return _has_no_table_header(layout) or (_widest(layout) > 2 and not _are_numbers(layout))


@contextmanager
def watching_for_baskets(
    source: Source, sample: Sequence[Row], target: str | None, format: str
) -> Iterator[None]:
    """Around the reading of a table: ask first if it may be baskets, and say so if it fails."""
    if target is not None or not is_open_question(source) or _is_cross_table(sample):
        yield
        return
    layout = Layout.of(sample, {})
    if may_be_baskets(layout):
        advice = "--format baskets"
        if layout.heading is None and layout.starts_with_strangers():
            line = layout.rows[0].line
            advice += f" (with --header {line} if line {line} is a heading)"
        raise source.error(
            f"the lines look like baskets of items; for one basket a line give {advice}, "
            f"and for a table --format {format}"
        )
    try:
        yield
    except InputError as error:
        layout = Layout.of(sample, {"format": "baskets"})
        if "--format baskets" in str(error) or not _could_be_short_of_signs(layout):
            raise
        raise InputError(f"{error}; if each line is a basket, give --format baskets") from None


def _is_cross_table(sample: Sequence[Row]) -> bool:
    """Whether the corner is empty, and under the names there are only crosses and blanks."""
    if not sample or sample[0].cells[0]:
        return False
    return {cell for row in sample[1:] for cell in row.cells[1:]} <= {"X", ""}


def _could_be_short_of_signs(layout: Layout) -> bool:
    """Whether a file that is no table could be baskets whose items just happen not to wander."""
    cells = list(chain.from_iterable(layout.baskets))
    if not cells or sum(map(_is_value, cells)) > len(cells) / 2:
        return False
    widths = Counter(len(row.cells) for row in layout.rows)
    is_uneven = lengths_vary(layout) or widths.total() - max(widths.values()) > 1
    return is_uneven or not layout.starts_with_strangers()


def _is_value(cell: str) -> bool:
    if cell.isdecimal():
        return cell == "0"
    return cell.lower() in MARKS or cell.lower() in NO_VALUE or bool(numeral(cell))


def _has_no_table_header(layout: Layout) -> bool:
    if layout.heading is None:
        return not layout.starts_with_strangers()
    last = list(filter(None, layout.heading.cells))[-1:]
    return any(heads_items(head) or head.isdecimal() for head in last) and (
        not _are_numbers(layout) or layout.separator is not None or lengths_vary(layout)
    )


def _is_ragged(layout: Layout) -> bool:
    return len({len(row.cells) for row in layout.rows}) > 1 or layout.separator is not None


def _widest(layout: Layout) -> int:
    return max(map(len, layout.baskets))


def _are_numbers(layout: Layout) -> bool:
    items = list(chain.from_iterable(layout.baskets[1:]))
    return sum(map(str.isdecimal, items)) > len(items) / 2
