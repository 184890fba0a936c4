"""Where a command's listing goes: standard output, or a file that is written whole."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from fca.runtime.files import replacing

Output = Annotated[
    Path | None,
    typer.Option(
        "-o", "--output", metavar="OUT", help="Write to this file; as JSON if it ends in .json."
    ),
]


def wants_json(as_json: bool, output: Path | None) -> bool:
    return as_json or (output is not None and output.suffix.lower() == ".json")


def emit(pieces: Iterable[str], output: Path | None) -> None:
    """Write some text as it comes."""
    if output is None:
        with suppress(BrokenPipeError):  # a reader such as `head` has had enough: no failure
            sys.stdout.writelines(pieces)
        return
    with replacing(output) as file:
        file.writelines(map(str.encode, pieces))
