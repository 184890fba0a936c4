"""The `fca` command. Each subcommand is a function of its own name, in a module of that name."""

from __future__ import annotations

import atexit
import gc
import sys
from importlib import import_module

YOUNG_OBJECTS = 500_000
"""Python looks for cycles after so many new objects: more than the imports of a command make."""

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
    # Looking for cycles among modules, as they load and at the end, takes a quarter of a short run.
    if sys.argv[1:2] != ["open"]:  # a server must go on freeing what it drops
        gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)
    from fca.cli.common import application, run

    app = application("Formal Concept Analysis: concepts, lattices and implications of a file.")
    # Loading only the command that is asked for keeps the start quick.
    for name in [name for name in COMMANDS if [name] == sys.argv[1:2]] or COMMANDS:
        app.command(name)(getattr(import_module(f"fca.cli.{name}"), name))
    run(app, "fca")
