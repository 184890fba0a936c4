"""A table as it was read: the names of the objects and a list of typed columns."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.contexts.names import checked_names
from fca.contexts.pattern_context import PatternContext
from fca.formats.parts import distinct
from fca.formats.tabular.cells import Cells
from fca.formats.tabular.columns import Column, typed
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.marks import CROSSES, MARKS, TICKS
from fca.formats.tabular.naming import heads_names, holds_names
from fca.many_valued.tables import SKIP, Kinds, check_kinds, product_of
from patterns import Described

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Table:
    """Typed columns. In a `binary` table they are all crosses."""

    grid: Grid
    names: Cells | None
    columns: list[Column]
    binary: bool

    @classmethod
    def of(cls, grid: Grid, target: str | None, declared: Kinds | None = None) -> Table:
        """Type a grid's columns: as the user says, else as the file declares, else as they look."""
        columns = _columns(grid)
        given = _kinds(grid, columns, target)
        kinds = {**(declared or {}), **given}
        columns = [column for column in columns if kinds.get(column.name) != SKIP]
        names = _names(grid, columns, {*kinds, target})
        columns = [column for column in columns if column is not names]
        for column in columns:
            if column.name == "":
                cell = next(filter(None, column.cells), "")
                raise column.error(cell, "stands under no name: the header has an empty cell")
        free = [column for column in columns if column.name != target]
        binary = all(kinds.get(column.name, "cross") == "cross" for column in free) and _marks(free)
        if binary and target is None:
            if grid.hollow_lines and not names and all(c.lowered <= TICKS | {""} for c in columns):
                return cls.of(_with_hollow_rows(grid), None)
            if not given:
                return cls(grid, names, list(map(_crosses, columns)), True)
        if binary:  # beside a target, yes and no stay the labels that they are typed as
            kinds |= {c.name: "cross" for c in free if target is None or c.kind() != "label"}
        return cls(grid, names, typed(columns, kinds, target), binary and target is None)

    def to_context(self) -> BaseContext:
        objects, size = self.names.cells if self.names else None, len(self.grid.rows)
        if self.binary:
            table = np.array([column.values for column in self.columns], bool)
            heads = [column.name for column in self.columns]
            return Context(table.reshape(len(heads), size).T, objects, heads)
        structure = product_of({column.name: column.kind for column in self.columns})
        described = Described(structure, [c.described() for c in self.columns], size)
        return PatternContext.from_descriptions(described, structure, objects)

    def to_frame(self) -> pandas.DataFrame:
        import pandas

        index: Any = pandas.RangeIndex(len(self.grid.rows))
        if self.names:
            index = pandas.Index(self.names.cells, name=self.names.name or None)
        series = {c.name: pandas.Series(c.values, index, c.dtype()) for c in self.columns}
        return pandas.DataFrame(series, index)


def _columns(grid: Grid) -> list[Cells]:
    heads: Sequence[Hashable] = grid.header or range(len(grid.columns))
    try:
        checked_names([head or (at,) for at, head in enumerate(heads)], len(heads), "column")
    except ValueError as error:
        raise grid.source.error(str(error), grid.header_line) from None
    return [Cells(grid, head, cells) for head, cells in zip(heads, grid.columns, strict=True)]


def _kinds(grid: Grid, columns: list[Cells], target: str | None) -> Kinds:
    """The kinds that the user gave. They and the target must be of columns that there are."""
    kinds = grid.source.options.get("kinds") or {}
    if grid.header is None:
        kinds = {int(name) if str(name).isdecimal() else name: kinds[name] for name in kinds}
    heads = [column.name for column in columns]
    check_kinds(kinds, heads)
    if target is not None:
        check_kinds({target: "label"}, heads)
    return kinds


def _names(grid: Grid, columns: list[Cells], data: set[Any]) -> Cells | None:
    """The column of object names, if there is one. Unless asked for, it is none of `data`."""
    wanted = grid.source.options.get("names")
    if isinstance(wanted, str):
        heads = {str(column.name): column for column in columns}
        check_kinds({wanted: "label"}, heads)
        names: Cells | None = heads[wanted]
    elif wanted is None and columns:
        names = _found_names(grid, columns, data)
    else:
        names = columns[0] if wanted and columns else None
    if names:
        advice = "; if the column holds data, give --no-names"
        if "" in names.cells:
            raise grid.error(f"this object has no name{advice}", names.cells, "")
        distinct(grid.source, names.cells, grid.lines, "object", advice)
    return names


def _found_names(grid: Grid, columns: list[Cells], data: set[Any]) -> Cells | None:
    """The first column if it looks like names, or else another that is headed as such."""
    first, *others = columns
    others = [column for column in others if column.name not in data]
    marks = set().union(*(column.lowered for column in others))
    head = None if grid.header is None else str(first.name)
    if first.name not in data and holds_names(head, first.cells, marks if marks <= MARKS else None):
        return first
    headed = (c for c in others if c.name == "" or heads_names(str(c.name)))
    return next((c for c in headed if len(c.distinct) == len(c.cells) and all(c.cells)), None)


def _marks(columns: list[Cells]) -> bool:
    """Whether every cell is a mark. One odd cell among ticks is a slip, not a label."""
    odd = [column for column in columns if not column.lowered <= MARKS]
    if len(odd) == 1 and any(column.lowered & TICKS for column in columns):
        [column] = odd
        cells = [cell for cell in column.cells if cell.lower() not in MARKS]
        if 1 == len(cells) < len(column.cells) and column.lowered & MARKS <= TICKS | {"", "."}:
            raise column.slip(cells[0], "is neither a cross nor a blank")
    return not odd


def _crosses(column: Cells) -> Column:
    crosses = {cell for cell in column.distinct if cell.lower() in CROSSES}
    return Column(column.name, "cross", list(map(crosses.__contains__, column.cells)))


def _with_hollow_rows(grid: Grid) -> Grid:
    """Without names, a row of empty cells among ticks is an object that has no attribute."""
    rows = dict.fromkeys(grid.hollow_lines, [""] * len(grid.columns))
    rows.update(zip(grid.lines, grid.rows, strict=True))
    return replace(grid, rows=[rows[n] for n in sorted(rows)], lines=sorted(rows), hollow_lines=[])
