"""The FILE of every command, with the options that say how to read it."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fca.cli import selection
from fca.cli.selection import Selection
from fca.contexts.base import BaseContext
from fca.errors import InputError
from fca.formats.reading import read, read_table
from fca.formats.source import ReadOptions
from fca.lattices.lattice import Lattice
from fca.lattices.order import ConceptOrder
from fca.runtime.arguments import support_count
from fca.runtime.progress import Progress

if TYPE_CHECKING:
    import pandas

OPTIONS: dict[str, tuple[Any, str, str | None, str]] = {
    "format": (str, "--format", "NAME", "The format of FILE, if not that of its extension."),
    "encoding": (str, "--encoding", "NAME", "If not UTF-8, UTF-16 or Windows-1252."),
    "delimiter": (str, "--delimiter", "CHAR", "What stands between cells; 'tab' for a tab."),
    "decimal": (str, "--decimal", "CHAR", "The decimal mark: . or ,"),
    "header": (int, "--header", "LINE", "The line of the column names; 0 for none."),
    "names": (str, "--names", "COLUMN", "The column of object names."),
    "no_names": (bool, "--no-names", None, "The first column is data, not names."),
    "kinds": (
        list[str],
        "--kind",
        "COLUMN=KIND",
        "Read a column as number, label, date, duration, cross, set or levels (S<M<L), or skip it.",
    ),
    "day_first": (bool, "--day-first/--month-first", None, "How to read 01/02/2024."),
    "sheet": (str, "--sheet", "NAME", "The sheet of a workbook, by name or number."),
    "basket": (list[str], "--basket", "COLUMN", "In a long table, a column that names the basket."),
    "item": (str, "--item", "COLUMN", "In a long table, the column of the items."),
    "fuzzy": (str, "--fuzzy", "LOGIC", "Read grades from 0 to 1: lukasiewicz or goedel."),
    "grades": (str, "--grades", "N|LIST", "With --fuzzy: how many grades, or such as 0,0.5,1."),
    "number_repeats": (bool, "--number-repeats", None, "Number a name that occurs again: a (2)."),
    "empty_rows": (bool, "--empty-rows/--no-empty-rows", None, "Keep rows of empty cells."),
    "max_bytes": (int, "--max-bytes", "N", "How large FILE may be, unpacked."),
}


@dataclass(frozen=True)
class File:
    """A command's input."""

    path: Path
    options: ReadOptions = field(default_factory=ReadOptions)
    chosen: Selection = field(default_factory=Selection)

    def read(self) -> Any:
        """The context or the lattice that the file holds, or the chosen part of its context."""
        with Progress("Reading"):
            return self.chosen.of(read(self.path, **self.options))

    def context(self) -> BaseContext:
        """The file's context, or that of its lattice."""
        held = self.read()
        return held.context if isinstance(held, ConceptOrder) else held

    def without(self, column: str) -> tuple[BaseContext, pandas.Series]:
        """The context of a table without one column, and that column."""
        labels = self.table(column)[column]
        kinds = {**(self.options.get("kinds") or {}), column: "skip"}
        rest = File(self.path, {**self.options, "kinds": kinds}).context()
        return self.chosen.cut(rest, labels.index if self.chosen.where else None, [column]), labels

    def lattice(self, min_support: float = 0, **options: Any) -> ConceptOrder:
        """The saved lattice, unless `min_support` asks for another; else the context's."""
        held = self.read()
        if isinstance(held, ConceptOrder):
            if support_count(min_support, len(held.context)) in (
                0,
                getattr(held, "min_support", 0),
            ):
                return held
            held = held.context
        return Lattice(held, min_support, **options)

    def table(self, target: str | None = None, **options: Any) -> pandas.DataFrame:
        """The typed columns. What the user gave goes before `options`."""
        kinds = {**(options.get("kinds") or {}), **(self.options.get("kinds") or {})}
        merged: Any = {**options, **self.options, "kinds": kinds}
        return self.chosen.of_frame(read_table(self.path, target=target, **merged), target)


def with_file(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's parameter `file: File` into the argument FILE and the reading options."""
    optional = inspect.signature(command).parameters["file"].default is None
    file = typer.Argument(
        metavar="[FILE]" if optional else "FILE", help="A file of any known format."
    )
    argument = Annotated[Path, file]
    parameters = [
        parameter.replace(annotation=argument) if name == "file" else parameter
        for name, parameter in inspect.signature(command, eval_str=True).parameters.items()
    ]
    # A model keeps the numbers that it is given, so the commands of models take no --bins.
    of_models = not command.__module__.startswith("fca.")
    choices = {k: v for k, v in selection.OPTIONS.items() if not (of_models and k == "bins")}
    for name, (kind, flag, metavar, text) in (choices | OPTIONS).items():
        option = typer.Option(flag, metavar=metavar, help=text, show_default=False)
        annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
        parameters.append(
            inspect.Parameter(
                f"read_{name}", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
            )
        )

    @functools.wraps(command)
    def run(file: Path | None, **arguments: Any) -> None:
        given: Any = {name: arguments.pop(f"read_{name}") for name in OPTIONS}
        if given.pop("no_names"):
            given["names"] = False
        given["kinds"] = dict(map(_kind, given["kinds"] or ())) or None
        given["basket"] = given["basket"] or None
        if grades := given["grades"]:
            given["grades"] = int(grades) if grades.isdecimal() else grades.split(",")
        options: Any = {name: value for name, value in given.items() if value is not None}
        chosen = Selection(**{name: arguments.pop(f"read_{name}") for name in choices})
        command(file=file and File(file, options, chosen), **arguments)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _kind(text: str) -> tuple[str, str | list[str]]:
    column, equals, kind = text.rpartition("=")
    if not equals:
        raise InputError(
            f"--kind takes COLUMN=KIND, such as age=number or size=S<M<L, not {text!r}"
        )
    return column.strip(), [level.strip() for level in kind.split("<")] if "<" in kind else kind
