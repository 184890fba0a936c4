"""`fca convert`: from one format to another."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

import fca
from fca.cli.advice import Job
from fca.cli.common import MinSupport
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.errors import InputError
from fca.formats.registry import for_writing
from fca.formats.tabular.numbers import numeral
from fca.lattices.order import ConceptOrder
from fca.runtime.arguments import support_count
from fca.runtime.files import check_outputs

Scales = Annotated[
    list[str] | None,
    typer.Option(
        "--scale",
        metavar="[COLUMN=]SCALE",
        help="Make a table binary: auto, nominal, ordinal, reverse-ordinal, interordinal, "
        "dichotomic, plain, skip, bins:3, quantiles:4, cuts:18,65, or a file with your own scale.",
    ),
]


@with_file
def convert(
    file: File,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write.")],
    to: Annotated[
        str | None, typer.Option(metavar="NAME", help="The format of OUT, if not its extension's.")
    ] = None,
    scales: Scales = None,
    representation: Annotated[
        bool, typer.Option("--representation", help="The least binary context with these extents.")
    ] = False,
    clarify: Annotated[
        bool, typer.Option("--clarify", help="Drop equal rows and columns.")
    ] = False,
    reduce: Annotated[bool, typer.Option("--reduce", help="Drop reducible ones too.")] = False,
    transpose: Annotated[bool, typer.Option("--transpose", help="Swap rows and columns.")] = False,
    numbered: Annotated[bool, typer.Option("--numbered", help="Use numbers for names.")] = False,
    lattice: Annotated[bool, typer.Option("--lattice", help="Save the lattice, as JSON.")] = False,
    min_support: MinSupport = 0,
) -> None:
    """Write what FILE holds in another format."""
    holds_lattices = for_writing(out, to).name == "json"
    if min_support and not lattice:
        raise InputError("--min-support needs --lattice")
    check_outputs([out], [Path(text.rpartition("=")[2]) for text in scales or ()])
    held = file.read()
    context = held.context if isinstance(held, ConceptOrder) else held
    changed: Any = _scaled(context, scales) if scales else context
    changed = changed.representation() if representation else changed
    steps = {"clarify": clarify, "reduce": reduce, "transpose": transpose, "numbered": numbered}
    for step in filter(steps.__getitem__, steps):
        if not isinstance(changed, fca.Context):
            raise InputError(f"--{step} needs a binary context; add --scale auto")
        changed = getattr(changed, step)()
    if held is not context and changed is context and holds_lattices and not min_support:
        changed = held
    elif lattice:
        job = Job(changed, fca.Lattice, support_count(min_support, len(changed)))
        with watched("Finding concepts", job):
            changed = fca.Lattice(changed, min_support)
    fca.write(changed, out, format=to)


def _scaled(context: Any, texts: list[str]) -> fca.Context:
    """A scale without a column is for all that it suits, and that have none of their own."""
    heads = {str(name): name for name in getattr(context.structure, "columns", ["x"])}
    given = {column: _scale(scale) for column, _, scale in (text.rpartition("=") for text in texts)}
    others = given.pop("", None)
    named = {heads.get(column, column): scale for column, scale in given.items()}
    return fca.scale(context, named, others=others)


def _scale(text: str) -> Any:
    match text.split(":", 1):
        case ["bins" | "quantiles" as name, count] if count.isdecimal():
            return fca.Bins(int(count), equal="width" if name == "bins" else "count")
        case ["cuts", cuts]:
            return fca.Bins([_cut(cut.strip()) for cut in cuts.split(",")])
    return fca.read(text, names=True) if Path(text).suffix else text


def _cut(text: str) -> Any:
    found = numeral(text)
    return found.values.get(".", text) if found else text
