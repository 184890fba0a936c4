"""`fca table`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from fca.cli.advice import Job
from fca.cli.output import emit
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.contexts.base import BaseContext
from fca.errors import InputError


@with_file
def table(
    file: File,
    arrows: Annotated[bool, typer.Option("--arrows", help="Add the arrow relations.")] = False,
    latex: Annotated[bool, typer.Option("--latex", help="Write a LaTeX tabular.")] = False,
    math: Annotated[
        bool, typer.Option("--math", help="In LaTeX, take $...$ in a name as a formula.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="OUT", help="Write to this file; as LaTeX if it ends in .tex."
        ),
    ] = None,
) -> None:
    """Print FILE's table, as text or as LaTeX."""
    latex = latex or (output is not None and output.suffix.lower() == ".tex")
    if math and not latex:
        raise InputError("--math needs --latex")

    def text_of(context: BaseContext, _: object = None) -> str:
        shown = context.arrows() if arrows else context
        return shown.to_latex(math=math) if latex else shown.to_text()

    context = file.context()
    with watched("Making the table", Job(context, text_of)):
        text = text_of(context)
    emit([text], output)
