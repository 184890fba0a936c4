"""The `fca` command. Each subcommand is a function of its own name, in a module of that name."""

from __future__ import annotations

import sys
from importlib import import_module

from fca.cli.common import application, run

COMMANDS = (
    "open",
    "info",
    "table",
    "properties",
    "count",
    "concepts",
    "draw",
    "implications",
    "rules",
    "explore",
    "subgroups",
    "factors",
    "dependencies",
    "convert",
)


def main() -> None:
    app = application("Formal Concept Analysis: concepts, lattices and implications of a file.")
    # Loading only the command that is asked for keeps the start quick.
    for name in [name for name in COMMANDS if [name] == sys.argv[1:2]] or COMMANDS:
        app.command(name)(getattr(import_module(f"fca.cli.{name}"), name))
    run(app, "fca")
