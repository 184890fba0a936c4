"""A table as it was read: the names of the objects and a list of typed columns."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

import patterns
from fca.base_context import BaseContext
from fca.context import Context
from fca.formats.parts import distinct
from fca.formats.tabular.columns import Cells
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.marks import CROSSES, MARKS, TICKS
from fca.formats.tabular.naming import holds_names
from fca.names import checked_names
from fca.pattern_context import PatternContext
from fca.tables import SKIP, Kind, Kinds, check_kinds, product_of
from patterns import Described

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Column:
    """Values of one kind, with `None` for a missing one."""

    name: Hashable
    kind: Kind
    values: list[Any]

    def described(self) -> patterns.Column:
        """The patterns of the values. Each distinct value is described once."""
        places = {value: place for place, value in enumerate(dict.fromkeys(self.values))}
        codes = np.fromiter(map(places.__getitem__, self.values), np.intp, len(self.values))
        rows = [[value] for value in places]
        [few] = Described.describing(product_of({self.name: self.kind}), rows).columns
        return patterns.Column(few.structure, few.distinct, few.codes[codes])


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
        options = grid.source.options
        if options.get("decimal") not in (None, ".", ","):
            raise grid.source.error(f"the decimal mark is . or , and not {options['decimal']!r}")
        columns, kinds = _columns(grid), options.get("kinds") or {}
        if grid.header is None:
            kinds = {int(name) if str(name).isdecimal() else name: kinds[name] for name in kinds}
        check_kinds(kinds, [column.name for column in columns])
        if target is not None and target not in (grid.header or ()):
            heads = ", ".join(grid.header or ["none with names"])
            raise grid.source.error(f"there is no column {target!r}; there are {heads:.400}")
        columns = [column for column in columns if kinds.get(column.name) != SKIP]
        names = _names(grid, columns, {*kinds, *(declared or ()), target})
        columns = [column for column in columns if column is not names]
        for column in columns:
            if column.name == "":
                cell = next(filter(None, column.cells), "")
                raise column.error(cell, "stands under no name: the header has an empty cell")
        free = [column for column in columns if column.name != target]
        if all(kinds.get(column.name, "cross") == "cross" for column in free) and _binary(free):
            if grid.hollow_lines and not names and all(c.lowered <= TICKS | {""} for c in columns):
                return cls.of(_with_hollow_rows(grid), target)
            if all((declared or {}).get(column.name) in (None, "cross") for column in free):
                typed = _typed([c for c in columns if c.name == target], kinds, target)
                found = [typed[0] if c.name == target else _crosses(c) for c in columns]
                return cls(grid, names, found, target is None)
        return cls(grid, names, _typed(columns, {**(declared or {}), **kinds}, target), False)

    def to_context(self) -> BaseContext:
        objects, size = self.names.cells if self.names else None, len(self.grid.rows)
        if self.binary:
            table = np.array([c.values for c in self.columns], bool).reshape(
                len(self.columns), size
            )
            return Context(table.T, objects, [column.name for column in self.columns])
        structure = product_of({column.name: column.kind for column in self.columns})
        described = Described(structure, [c.described() for c in self.columns], size)
        return PatternContext.from_descriptions(described, structure, objects)

    def to_frame(self) -> pandas.DataFrame:
        import pandas

        index: Any = pandas.RangeIndex(len(self.grid.rows))
        if self.names:
            index = pandas.Index(self.names.cells, name=self.names.name or None)
        series = {c.name: pandas.Series(c.values, index, _dtype(c)) for c in self.columns}
        return pandas.DataFrame(series, index)


def _columns(grid: Grid) -> list[Cells]:
    heads: Sequence[Hashable] = grid.header or range(len(grid.columns))
    try:
        checked_names([head or (at,) for at, head in enumerate(heads)], len(heads), "column")
    except ValueError as error:
        raise grid.source.error(str(error), grid.header_line) from None
    return [Cells(grid, head, cells) for head, cells in zip(heads, grid.columns, strict=True)]


def _names(grid: Grid, columns: list[Cells], data: set[Any]) -> Cells | None:
    """The column of object names, if there is one. The columns in `data` are not it."""
    wanted = grid.source.options.get("names")
    if wanted is False or not columns:
        return None
    names = columns[0]
    if isinstance(wanted, str):
        found = [column for column in columns if str(column.name) == wanted]
        if not found:
            raise grid.source.error(f"there is no column {wanted!r} to take the names from")
        names = found[0]
    elif not wanted:
        others = set().union(*(column.lowered for column in columns[1:] if column.name not in data))
        head = None if grid.header is None else str(names.name)
        if names.name in data or not holds_names(
            head, names.cells, others if others <= MARKS else None
        ):
            return None
    advice = "if the column holds data, give --no-names"
    if "" in names.cells:
        raise grid.error(f"this object has no name; {advice}", names.cells, "")
    try:
        distinct(grid.source, names.cells, grid.lines, "object")
    except ValueError as error:
        raise type(error)(f"{error}; {advice}") from None
    return names


def _binary(columns: list[Cells]) -> bool:
    """Whether every cell is a mark. One odd cell among ticks is a slip, not a label."""
    odd = [column for column in columns if not column.lowered <= MARKS]
    if len(odd) == 1 and any(column.lowered & TICKS for column in columns):
        cells = [cell for cell in odd[0].cells if cell.lower() not in MARKS]
        if (
            len(cells) == 1
            and odd[0].lowered & MARKS <= TICKS | {"", "."}
            and len(odd[0].cells) > 1
        ):
            advice = f"mend it, or read the column as labels with --kind '{odd[0].name}=label'"
            raise odd[0].error(cells[0], f"is neither a cross nor a blank; {advice}")
    return not odd


def _crosses(column: Cells) -> Column:
    crosses = {cell for cell in column.distinct if cell.lower() in CROSSES}
    return Column(column.name, "cross", list(map(crosses.__contains__, column.cells)))


def _typed(columns: list[Cells], kinds: Kinds, target: str | None) -> list[Column]:
    """Each column's values. A structure as a kind gets the values that the cells suggest."""
    read_as = [
        _read_as(column, kinds.get(column.name), column.name == target) for column in columns
    ]
    pairs = list(zip(columns, read_as, strict=True))
    numerals = [n for column, kind in pairs if kind == "number" for n in column.numerals.values()]
    dates = [d for column, kind in pairs if kind == "date" for d in column.dates.values()]
    decimals = {found.mark for found in numerals if found.mark}
    day_firsts = {next(iter(found)) for found in dates if len(found) == 1}
    return [
        Column(column.name, kinds.get(column.name, kind), column.values(kind, decimals, day_firsts))
        for column, kind in pairs
    ]


def _read_as(column: Cells, kind: Kind | None, is_target: bool) -> Kind:
    if isinstance(kind, str | list | tuple):
        return kind
    if levels := getattr(kind, "levels", None):
        return levels
    found = column.kind()
    padded = any(cell[0] == "0" and cell[1:2].isdigit() for cell in column.present)
    return "label" if is_target and (found != "number" or padded) else found


def _with_hollow_rows(grid: Grid) -> Grid:
    """Without names, a row of empty cells among ticks is an object that has no attribute."""
    rows = dict.fromkeys(grid.hollow_lines, [""] * len(grid.columns))
    rows.update(zip(grid.lines, grid.rows, strict=True))
    return replace(grid, rows=[rows[n] for n in sorted(rows)], lines=sorted(rows), hollow_lines=[])


def _dtype(column: Column) -> Any:
    import pandas

    if isinstance(column.kind, list | tuple):
        return pandas.CategoricalDtype(list(column.kind), ordered=True)
    if column.kind == "number":
        whole = all(type(value) is int and abs(value) < 2**63 for value in column.values)
        return "int64" if whole else "float64"
    if column.kind == "cross":
        return "boolean" if None in column.values else "bool"
    return "datetime64[us]" if column.kind == "date" else object
