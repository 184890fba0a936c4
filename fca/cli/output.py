"""Where a command's results go: standard output, or files that are checked and written whole."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from fca.runtime.files import check_outputs, replacing

Output = Annotated[
    Path | None,
    typer.Option(
        "-o", "--output", metavar="OUT", help="Write to this file; as JSON if it ends in .json."
    ),
]


def checking_outputs(command: Callable[..., Any]) -> Callable[..., Any]:
    """A command that checks the files that it will write before it starts.

    Those are the paths of the parameters that are named `output` or shown as `OUT` in the help.
    Every other path is an input.
    """
    parameters = inspect.signature(command, eval_str=True).parameters.values()
    written = {parameter.name for parameter in parameters if _is_output(parameter)}

    @functools.wraps(command)
    def run(**arguments: Any) -> Any:
        outputs: list[Path] = []
        inputs: list[Path] = []
        for name, given in arguments.items():
            values = given if isinstance(given, list | tuple) else [given]
            (outputs if name in written else inputs).extend(
                v for v in values if isinstance(v, Path)
            )
        check_outputs(outputs, inputs)
        return command(**arguments)

    return run


def _is_output(parameter: inspect.Parameter) -> bool:
    notes = getattr(parameter.annotation, "__metadata__", ())
    return parameter.name == "output" or any(getattr(n, "metavar", "") == "OUT" for n in notes)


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
