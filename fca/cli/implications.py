"""`fca implications`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from fca.cli.advice import Job
from fca.cli.common import Json, parse_support
from fca.cli.output import Output, emit, wants_json
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.errors import InputError
from fca.implications.basis import canonical_basis, least_support
from fca.implications.generators import proper_premises
from fca.implications.implication_set import ImplicationSet

Background = Annotated[
    Path | None,
    typer.Option(
        metavar="KNOWN", help="A file of known implications: lines such as 'a, b -> c', or JSON."
    ),
]
MaxMemory = Annotated[
    int | None, typer.Option(metavar="BYTES", help="The limit on memory. [default: 2 GiB]")
]


@with_file
def implications(
    file: File,
    min_support: Annotated[
        float | None,
        typer.Option(
            parser=parse_support,
            metavar="N",
            help="The least number (5) or share (5%) of objects with the premise. "
            "[default: 0; for a table of numbers and labels, 1]",
        ),
    ] = None,
    max_premise: Annotated[
        int | None, typer.Option(metavar="N", help="The most attributes in a premise.")
    ] = None,
    background: Background = None,
    proper: Annotated[
        bool, typer.Option("--proper", help="The basis of proper premises: more, but shorter.")
    ] = False,
    max_implications: Annotated[
        int | None, typer.Option(metavar="N", help="The limit on their number. [default: 1000000]")
    ] = None,
    max_memory: MaxMemory = None,
    as_json: Json = False,
    output: Output = None,
) -> None:
    """Print the canonical basis, with the support of each implication in brackets."""
    if proper and background:
        raise InputError("--background applies to the canonical basis, not to --proper")
    options: dict[str, Any] = {
        "max_premise": max_premise,
        "max_implications": max_implications,
        "max_memory": max_memory,
    }
    if background:
        options["background"] = ImplicationSet.load(background)
    method: Callable[..., ImplicationSet] = proper_premises if proper else canonical_basis
    context, find = file.context(), partial(method, **options)
    job = Job(context, find, least_support(context, min_support), may_project=not background)
    with watched("Finding implications", job):
        basis = find(context, min_support)
        text = basis.to_json() if wants_json(as_json, output) else f"{basis}\n"
    emit([text], output)
