"""How a context shows itself in Jupyter: the top left corner of its table."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import Any

from patterns.core.hooks import conditions_of

MAX_ROWS, MAX_COLUMNS = 60, 40


def html_table(context: Any) -> str:
    """A `Context` as crosses, and a `PatternContext` as one column for each of its structure's."""
    heads, rows = (_crosses if hasattr(context, "attributes") else _patterns)(context)
    more = ["…"] * (len(heads) > MAX_COLUMNS)
    lines = [_cells("th", ["", *heads[:MAX_COLUMNS], *more])]
    for name, row in zip(context.objects, rows, strict=False):
        lines.append(_cells("th", [name]) + _cells("td", [*row, *more]))
    if len(context) > MAX_ROWS:
        lines.append(_cells("th", ["…"]))
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    # The classes keep MathJax from reading $x$ in a name as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><table>{body}</table>'
        f"<p>{escape(repr(context)[1:-1])}</p></div>"
    )


def _cells(tag: str, texts: Iterable[Any]) -> str:
    return "".join(f"<{tag}>{escape(str(text))}</{tag}>" for text in texts)


def _crosses(context: Any) -> tuple[list[Any], list[list[str]]]:
    corner = context.subcontext(context.objects[:MAX_ROWS], context.attributes[:MAX_COLUMNS])
    rows = [["×" if cross else "" for cross in row] for row in corner.to_numpy()]
    return list(context.attributes), rows


def _patterns(context: Any) -> tuple[list[Any], list[list[str]]]:
    shown = context.descriptions.take(slice(MAX_ROWS))
    columns = [
        [", ".join(conditions_of(column.structure, p)).removeprefix("x = ") for p in column]
        for column in shown.columns[:MAX_COLUMNS]
    ]
    rows = [[column[row] for column in columns] for row in range(len(shown))]
    return list(getattr(context.structure, "columns", ["description"])), rows
