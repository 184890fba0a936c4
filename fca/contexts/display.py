"""A context as a table to look at: text for `print`, HTML for Jupyter, and LaTeX."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache, partial
from html import escape
from typing import Any, NamedTuple

import numpy as np

from fca.contexts.operations import check_cells
from fca.runtime.latex import escaped
from fca.runtime.progress import checkpoint
from patterns import Described
from patterns.core.hooks import conditions_of

MAX_ROWS, MAX_COLUMNS = 60, 40
CROSS, DOWN, UP, DOUBLE, MORE = "×", "↙", "↗", "↕", "…"
LATEX_SYMBOLS = {
    CROSS: r"$\times$",
    DOWN: r"$\swarrow$",
    UP: r"$\nearrow$",
    DOUBLE: r"\rlap{$\swarrow$}$\nearrow$",
}
LONGEST_LEVEL_HEAD = 4
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Grid(NamedTuple):
    """The names of all rows and columns, and the texts of the cells that were asked for."""

    rows: Sequence[Any]
    columns: Sequence[Any]
    cells: Sequence[Sequence[str]]


class Tabular:
    """Whatever has a grid of cells. `print` and Jupyter show its top left corner."""

    def to_text(self) -> str:
        """The whole table as lines of text, with aligned columns."""
        return _aligned(self._lines())

    def to_latex(self, *, math: bool = False) -> str:
        """The whole table as a LaTeX `tabular`. Long heads are turned, which needs `graphicx`.

        Names are text. With `math`, each part of one between two $ is a formula.
        """
        heads, *body = self._lines()
        marks_only = all(not cell or cell in LATEX_SYMBOLS for line in body for cell in line[1:])
        longest = max(len(re.sub(r"\$.*?\$", "x", head) if math else head) for head in heads)
        turn = r"\rotatebox{90}" if marks_only and longest > LONGEST_LEVEL_HEAD else ""
        # The braces keep a name that starts with [ or * from being read as an option of \\.
        lines = [
            ["", *(f"{turn}{{{escaped(head, math)}}}" for head in heads[1:])],
            *(
                [f"{{{escaped(name, math)}}}"]
                + [LATEX_SYMBOLS.get(cell) or escaped(cell, math) for cell in cells]
                for name, *cells in body
            ),
        ]
        rows = "".join(" & ".join(line) + " \\\\ \\hline\n" for line in lines)
        layout = "|l||" + "c|" * (len(heads) - 1)
        return f"\\begin{{tabular}}{{{layout}}}\n\\hline\n{rows}\\end{{tabular}}\n"

    def __str__(self) -> str:
        lines = self._lines(MAX_ROWS, MAX_COLUMNS)
        is_cut = MORE in (lines[0][-1], lines[-1][0])
        return _aligned(lines) + repr(self)[1:-1] if is_cut else _aligned(lines)[:-1]

    def _repr_html_(self) -> str:
        heads, *body = self._lines(MAX_ROWS, MAX_COLUMNS)
        lines = [_tagged("th", heads), *(_tagged("th", r[:1]) + _tagged("td", r[1:]) for r in body)]
        table = "".join(f"<tr>{line}</tr>" for line in lines)
        # The classes keep MathJax from reading $x$ in a name as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><table>{table}</table>'
            f"<p>{escape(repr(self)[1:-1])}</p></div>"
        )

    def _grid(self, rows: slice, columns: slice) -> Grid:
        raise NotImplementedError

    def _lines(self, height: int | None = None, width: int | None = None) -> list[list[str]]:
        """The heads and then each row, its name first, with dots for what is left out."""
        names, heads, cells = self._grid(slice(height), slice(width))
        more = [MORE] * (len(heads[:width]) < len(heads))
        lines = [["", *heads[:width], *more]]
        lines += [[name, *row, *more] for name, row in zip(names, cells, strict=False)]
        if len(cells) < len(names):
            lines.append([MORE, *[""] * (len(lines[0]) - 1)])
        plain = cache(partial(_CONTROLS.sub, " "))
        return [list(map(plain, map(str, line))) for line in lines]


def grid_of_crosses(context: Any, rows: slice, columns: slice) -> Grid:
    corner = context.subcontext(context.objects[rows], context.attributes[columns])
    check_cells(*corner.shape)
    cells = np.array(["", CROSS], object).take(corner.to_numpy()).tolist()
    return Grid(context.objects, context.attributes, cells)


def grid_of_patterns(context: Any, rows: slice, columns: slice) -> Grid:
    """One column for each of the structure's."""
    shown = Described.of(context.structure, context.descriptions).take(rows)
    texts = [
        list(map(cache(partial(_cell_text, column.structure)), column))
        for column in shown.columns[columns]
    ]
    cells = [[column[row] for column in texts] for row in range(len(shown))]
    return Grid(
        context.objects, list(getattr(context.structure, "columns", ["description"])), cells
    )


def _cell_text(structure: Any, pattern: Any) -> str:
    return ", ".join(conditions_of(structure, pattern)).removeprefix("x = ")


def _aligned(lines: list[list[str]]) -> str:
    from rich.cells import cell_len

    def padded(column: tuple[str, ...]) -> Iterable[str]:
        checkpoint()
        lengths = {text: cell_len(text) for text in set(column)}
        width = max(lengths.values())
        texts = {text: text + " " * (width - length) for text, length in lengths.items()}
        return map(texts.__getitem__, column)

    columns = map(padded, zip(*lines, strict=True))
    return "".join("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))


def _tagged(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
