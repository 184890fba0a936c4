"""`fca open`."""

from __future__ import annotations

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from fca.cli.reading import File, with_file
from fca.contexts.context import Context

UNTITLED = "untitled.csv"


@with_file
def open(
    file: File | None = None,
    browser: Annotated[bool, typer.Option(help="Open the address in the browser.")] = True,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 is any free one.")
    ] = 0,
) -> None:
    """Edit and explore a table in the browser. With no FILE, start an empty one."""
    from fca.workbench.document import Document
    from fca.workbench.home import Home
    from fca.workbench.server import Server

    os.environ["FCA_PROGRESS"] = "0"  # the page shows what is running
    if file is None:
        document = Document(Context([], [], []), Home(Path.cwd() / UNTITLED))
    else:
        home = Home(file.path.absolute(), file.options).looked_at()
        if file != File(file.path, file.options):
            home = replace(home, left_out=("what the command's options leave out or change",))
        document = Document(file.read(), home)

    server = Server(document, port)
    with suppress(KeyboardInterrupt):
        print(server.address, flush=True)
        print("The workbench is at this address until you press Ctrl-C.", file=sys.stderr)
        if browser:
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.run_until_stopped()
    if document.is_dirty:
        again = f"open {document.home.path.name}" if document.home.seen else "run fca open here"
        print(f"There are unsaved edits. They come back when you next {again}.", file=sys.stderr)
