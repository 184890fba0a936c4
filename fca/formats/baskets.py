"""Baskets: the items of one object on each line, perhaps after its id."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from fca.contexts.context import Context
from fca.formats import excel
from fca.formats.basket_layout import ENOUGH_ROWS, Layout
from fca.formats.basket_signs import are_baskets, is_open_question
from fca.formats.delimited import NOT_IN_A_CELL, Delimited, join
from fca.formats.parts import crosses_of, names_of, natural_order, require_used
from fca.formats.source import Source
from fca.formats.tabular.header import Row

EMPTY_BASKET = '""'


def recognises(source: Source) -> bool:
    if not is_open_question(source):
        return False
    return are_baskets(Layout.of(Delimited.of(source, ",").sample(), {}))


def read(source: Source) -> Context:
    layout = Layout.of(_rows(source), source.options)
    if not layout.rows and not layout.heading:
        raise source.error("the file holds no baskets")
    if layout.ids_in_doubt:
        raise source.error(
            "the first cell of each line could be an id or an item; say which with "
            "--names 1 or --no-names"
        )
    if source.options.get("header") is None and _may_start_with_heading(layout):
        line = layout.rows[0].line
        advice = f"say which with --header {line} or --header 0"
        raise source.error(f"this row could be a heading or a basket; {advice}", line)
    items = natural_order(item for basket in layout.baskets for item in basket)
    context = Context.from_sets(layout.baskets, items)
    return context.rename(layout.ids) if _ids_are_names(layout) else context


def write(context: Context) -> Iterator[str]:
    objects, items = names_of(context, NOT_IN_A_CELL)
    require_used(context)
    baskets = [[items[place] for place in places] for places in crosses_of(context)]
    if context.objects == tuple(range(len(context))):
        heading, rows, ids = ["items"], baskets, None
    else:
        heading, ids = ["id", "items"], objects
        rows = [[name, *basket] for name, basket in zip(objects, baskets, strict=True)]
    needs_heading = ids or not rows or any(item.startswith("sep=") for item in rows[0])
    forms = [[heading, *rows]] if needs_heading else [rows, [heading, *rows]]
    for form in forms:
        lines = [Row(line, row or [""]) for line, row in enumerate(form, 1)]
        layout = Layout.of(lines, {"format": "baskets"})
        if (layout.ids, layout.baskets) == (ids, baskets) and not _may_start_with_heading(layout):
            return join(form, ",")
    return join([heading, *([*row, ""] for row in rows)], ",")  # no cell is then unpacked


def _rows(source: Source) -> list[Row]:
    if excel.recognises(source):
        _, cells, lines, _ = excel.cells_of(source)
        return [Row(line, row) for line, row in zip(lines, cells, strict=True) if any(row)]
    cells, lines = Delimited.of(source, ",").rows()
    return [
        Row(line, row)
        for line, row in zip(lines, cells, strict=True)
        if any(row) or (row == [""] and source.lines[line - 1 : line] == [EMPTY_BASKET])
    ]


def _ids_are_names(layout: Layout) -> bool:
    """A first cell may also be a date or a customer that recurs, or the size of the basket."""
    ids = layout.ids or []
    are_sizes = layout.heading is not None and layout.heading.cells[0].lower() == "item(s)"
    return bool(ids) and all(ids) and len(set(ids)) == len(ids) and not are_sizes


def _may_start_with_heading(layout: Layout) -> bool:
    """Whether the first of many rows shares no item, and is the longest or alone in that."""
    if layout.heading or len(layout.baskets) < ENOUGH_ROWS:
        return False
    first, *others = layout.baskets
    counts = Counter(item for basket in others for item in basket)
    if not first or not counts.keys().isdisjoint(first) or len(counts) >= counts.total() / 2:
        return False
    return len(first) >= max(map(len, others)) or min(counts.values()) > 1
