"""A table as it was read: the names of the objects and a list of typed columns."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.contexts.pattern_context import PatternContext
from fca.formats.parts import distinct
from fca.formats.tabular.cells import Cells
from fca.formats.tabular.columns import Column, NumberColumn, typed
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.marks import CROSSES, MARKS, TICKS
from fca.formats.tabular.naming import heads_names, holds_names_elsewhere
from fca.formats.tabular.number_cells import cells_of
from fca.many_valued.tables import SKIP, Kinds, check_kinds, product_of
from patterns import Described

if TYPE_CHECKING:
    import pandas

NOT_NAMES = "; if the column holds data, give --no-names"


@dataclass(frozen=True)
class Table:
    """Typed columns. In a `binary` table they are all crosses."""

    grid: Grid
    names: Cells | None
    objects: Sequence[str] | None
    columns: Sequence[Column | NumberColumn]
    binary: bool

    @classmethod
    def of(cls, grid: Grid, target: str | None) -> Table:
        """Type a grid's columns: as the user says, else as the file declares, else as they look."""
        every = cells_of(grid)
        given = _kinds(grid, every, target)
        kinds = {**grid.declared, **given}
        columns = [column for column in every if kinds.get(column.name) != SKIP]
        text = {
            c.name
            for c in columns
            if c.name in grid.free_text and c.all_differ() and "?" not in c.lowered
        }
        names = _names(grid, columns, {*(set(grid.declared) - text), *given, target})
        if grid.hollow_lines and grid.source.options.get("empty_rows"):
            return cls.of(grid.with_hollow_rows(every.index(names) if names else None), target)
        objects = _objects(grid, names) if names else None
        columns = [column for column in columns if column is not names]
        for column in columns:
            if column.name == "":
                cell = next(filter(None, column.distinct), "")
                raise column.error(cell, "stands under no name: the header has an empty cell")
        if names and len(every) == 1 and not _means_no_attributes(grid, names):
            raise grid.source.error(
                "this is one column of text, so it has no attributes. For a column of labels give "
                "--no-names; for other cells, --delimiter; for lines of items, --format baskets"
            )
        free = [column for column in columns if column.name != target]
        binary = all(kinds.get(column.name, "cross") == "cross" for column in free) and _marks(free)
        if binary and target is None:
            if grid.hollow_lines and not names and all(c.lowered <= TICKS | {""} for c in columns):
                return cls.of(grid.with_hollow_rows(), None)  # objects without any attribute
            if not given:
                return cls(grid, names, objects, list(map(_crosses, columns)), True)
        if binary:  # beside a target, yes and no stay the labels that they are typed as
            kinds |= {c.name: "cross" for c in free if target is None or c.kind() != "label"}
        return cls(grid, names, objects, typed(columns, kinds, target), binary and target is None)

    def to_context(self) -> BaseContext:
        size = len(self.grid.lines)
        if self.binary:
            crosses = [column for column in self.columns if isinstance(column, Column)]
            table = np.array([np.array(c.meanings, bool)[c.codes] for c in crosses], bool)
            heads = [column.name for column in self.columns]
            return Context(table.reshape(len(heads), size).T, self.objects, heads)
        structure = product_of({column.name: column.kind for column in self.columns})
        described = Described(structure, [c.described() for c in self.columns], size)
        return PatternContext.from_descriptions(described, structure, self.objects)

    def to_frame(self) -> pandas.DataFrame:
        import pandas

        index: Any = pandas.RangeIndex(len(self.grid.lines))
        if self.names:
            index = pandas.Index(self.objects, name=self.names.name or None)
        series = {column.name: column.series() for column in self.columns}
        frame = pandas.DataFrame(series, pandas.RangeIndex(len(index)), copy=False)
        frame.index = index
        return frame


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


def _names(grid: Grid, columns: list[Cells], data: set[Hashable]) -> Cells | None:
    """The column of object names, if there is one. Unless asked for, it is none of `data`."""
    wanted = grid.source.options.get("names")
    if isinstance(wanted, str):
        heads = {str(column.name): column for column in columns}
        check_kinds({wanted: "label"}, heads)
        return heads[wanted]
    if wanted is None and columns:
        return _found_names(columns, data)
    return columns[0] if wanted and columns else None


def _found_names(columns: list[Cells], data: set[Hashable]) -> Cells | None:
    """The first column if it looks like names, or else another that plainly holds them."""
    first, *others = columns
    others = [column for column in others if column.name not in data]
    if first.name not in data and first.holds_names(_marks_in(others)):
        return first
    for column in others:
        if (column.name == "" or heads_names(str(column.name))) and column.all_differ():
            return column
    texts = [column for column in others if column.is_text()]
    free = [column for column in columns if column.name not in data]
    found = [
        column
        for column in texts
        if holds_names_elsewhere(
            column.head, column.texts, _marks_in([c for c in free if c is not column])
        )
    ]
    return found[0] if len(found) == 1 else None


def _marks_in(columns: list[Cells]) -> set[str] | None:
    """The cells of some columns in lower case, if they are all marks."""
    if all(column.lowered <= MARKS for column in columns):
        return set().union(*(column.lowered for column in columns))
    return None


def _objects(grid: Grid, names: Cells) -> Sequence[str]:
    if not all(names.distinct):
        raise grid.error(f"this object has no name{NOT_NAMES}", names.texts, "")
    if names.all_differ():
        return names.distinct
    advice = f"{NOT_NAMES}; if each row is one item of a basket, --basket and --item"
    return distinct(grid.source, names.texts.cells, grid.lines, "object", advice)


def _means_no_attributes(grid: Grid, names: Cells) -> bool:
    """Whether a lone column is said to hold names, by its heading or by the user."""
    return (
        bool(grid.source.options.get("names")) or names.name == "" or heads_names(str(names.name))
    )


def _marks(columns: list[Cells]) -> bool:
    """Whether every cell is a mark. One odd cell among ticks is a slip, not a label."""
    odd = [column for column in columns if not column.lowered <= MARKS]
    if len(odd) == 1 and any(column.lowered & TICKS for column in columns):
        [column] = odd
        cells = [cell for cell in column.texts.cells if cell.lower() not in MARKS]
        size = len(column.grid.lines)
        if 1 == len(cells) < size and column.lowered & MARKS <= TICKS | {"", "."}:
            raise column.slip(cells[0], "is neither a cross nor a blank")
    return not odd


def _crosses(column: Cells) -> Column:
    meanings = [cell.lower() in CROSSES for cell in column.distinct]
    return Column(column.name, "cross", meanings, column.texts.codes)
