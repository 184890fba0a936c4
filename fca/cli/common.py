"""What the commands share: the options, and how a run ends."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer

from fca.cli.output import checking_outputs
from fca.errors import FcaError
from patterns import PatternError


def parse_support(text: Any) -> float:
    """A count such as `5`, or a share such as `0.05` or `5%`."""
    text = str(text).strip()
    try:
        if text.endswith("%"):
            return float(text[:-1]) / 100
        return int(text) if text.lstrip("+-").isdigit() else float(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a count (5) or a share (0.05 or 5%)") from None


MinSupport = Annotated[
    float,
    typer.Option(
        parser=parse_support,
        metavar="N",
        help="The least number of objects (5), or the least share of them (0.05 or 5%).",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", help="Threads to search with; -1 is one for each core.")
]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(import_module("importlib.metadata").version("fca-toolkit"))
        raise typer.Exit


def application(summary: str) -> typer.Typer:
    """A command with subcommands, whose usage errors are plain text."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback(help=summary)
    def options(
        version: bool = typer.Option(
            False, "--version", callback=_print_version, help="Print the version."
        ),
    ) -> None:
        pass

    return app


def run(app: typer.Typer, name: str) -> None:
    """Run a command. Bad input ends it with one message and status 2."""
    for command in app.registered_commands:
        command.callback = command.callback and checking_outputs(command.callback)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        try:
            app(prog_name=name)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (FcaError, PatternError, OSError) as error:
        about_file = isinstance(error, OSError) and error.filename
        message = f"{error.filename}: {error.strerror}" if about_file else error  # type: ignore[union-attr]
        print(f"{name}: {message}", file=sys.stderr)
        sys.exit(2)
