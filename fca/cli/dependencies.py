"""`fca dependencies`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

import typer

from fca.cli.advice import Cap, Job
from fca.cli.common import Json, parse_support
from fca.cli.output import Output, emit, wants_json
from fca.cli.pictures import Drawing, save_drawing
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.contexts.base import BaseContext
from fca.implications.dependencies.result import Dependencies
from fca.implications.dependencies.search import functional_dependencies
from fca.implications.implication import listing

PREMISE_SIZES = range(1, 9)


@with_file
def dependencies(
    file: File,
    max_premise: Annotated[
        int | None, typer.Option(metavar="N", help="The most columns in a premise or a key.")
    ] = None,
    max_violations: Annotated[
        float,
        typer.Option(parser=parse_support, metavar="N", help="Rows that may break one (5 or 1%)."),
    ] = 0,
    missing_equal: Annotated[
        bool, typer.Option("--missing-equal/--missing-distinct", help="Of two missing cells.")
    ] = True,
    max_dependencies: Annotated[
        int | None, typer.Option(metavar="N", help="The limit on their number. [default: 1000000]")
    ] = None,
    as_json: Json = False,
    output: Output = None,
    drawing: Drawing = None,
) -> None:
    """Print which columns determine which, and the keys. --json lists the rows that break each.

    A column of row names takes part only with --no-names.
    """

    def find(part: BaseContext, most: int | None) -> Dependencies:
        return functional_dependencies(
            part,
            max_premise=most,
            max_violations=max_violations,
            missing_equal=missing_equal,
            max_dependencies=max_dependencies,
        )

    context, cap = file.context(), Cap("--max-premise", PREMISE_SIZES, max_premise)
    with watched("Finding dependencies", Job(context, find, bins=False, cap=cap)):
        found = find(context, max_premise)
        text = found.to_json() if wants_json(as_json, output) else "".join(_lines(found))
    emit([text], output)
    save_drawing(found.lattice, drawing)


def _lines(found: Dependencies) -> Iterator[str]:
    yield f"{found}\n"
    yield from (f"# key: {listing(key)}\n" for key in found.keys)
