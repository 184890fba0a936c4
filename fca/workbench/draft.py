"""Unsaved work, kept in a hidden folder beside the file so that it outlives the server.

The folder has the table as it was opened and the edits since. Its server holds a lock on it, which
ends with the process: a folder without a lock was left behind, and is taken up.
"""

from __future__ import annotations

import glob
import json
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

import fca
from fca.contexts.base import BaseContext
from fca.drawing.positions import checked_nodes
from fca.errors import FcaError, InputError
from fca.formats.source import ReadOptions
from fca.runtime.envelope import Envelope
from fca.runtime.files import replacing
from fca.workbench.answers import Answers
from fca.workbench.home import Home
from fca.workbench.sheet import Sheet
from fca.workbench.state import MAX_UNDONE, Arrangement, State

ENVELOPE = Envelope("fca-draft", 1, "a file of unsaved edits")
_EDITS = "edits.json"


class _Copy(NamedTuple):
    name: str
    options: ReadOptions
    content: bytes


class Draft:
    """The folder of one server. It exists only while there is unsaved work."""

    def __init__(self, start: State, home: Home) -> None:
        self._start = start
        # A copy of the file is made far sooner than the JSON of a large table.
        is_whole = home.seen.get(home.path.name) and not home.left_out
        self._copy = (
            _Copy(home.path.name, home.options, home.path.read_bytes()) if is_whole else None
        )
        self._folder: Path | None = None
        self._lock: FileLock | None = None

    def recovered(self, home: Home) -> tuple[list[State], Home] | None:
        """The states of the latest work that was left behind, with the files as they were then."""
        folders = home.path.parent.glob(f"{glob.escape(_prefix(home))}*/{_EDITS}")
        for path in sorted(folders, key=lambda path: -path.stat().st_mtime):
            if self._hold(path.parent):
                try:
                    return self._read(path.parent, home)
                except (FcaError, OSError) as error:
                    raise InputError(
                        f"cannot restore the unsaved edits of {home.path.name}: {error}. To do "
                        f"without them, delete the folder {path.parent}"
                    ) from None
        return None

    def write(self, state: State, home: Home, on_disk: BaseContext) -> None:
        if self._folder is None:
            self._hold(Path(mkdtemp(prefix=_prefix(home), dir=home.path.parent)))
        assert self._folder is not None
        has_table = bool(state.edits) or state.context is not on_disk
        table = self._folder / _table_name(self._copy and self._copy.name)
        if has_table and not table.exists():
            self._write_table(table)
        data = ENVELOPE.around(
            table=has_table,
            copy=self._copy and {"name": self._copy.name, "options": self._copy.options},
            seen=home.seen,
            reading=_reading(home),
            answers=self._start.answers.to_data(),
            edits=state.edits,
            arrangements=list(state.kept_arrangements.items()),
        )
        with replacing(self._folder / _EDITS) as file:
            file.write(json.dumps(data).encode())

    def discard(self) -> None:
        if self._folder and self._lock:
            (self._folder / _EDITS).unlink(missing_ok=True)
            self._lock.release()
            shutil.rmtree(self._folder, ignore_errors=True)
        self._folder = self._lock = None

    def _write_table(self, path: Path) -> None:
        if self._copy is None:
            fca.write(self._start.context, path)
            return
        with replacing(path) as file:
            file.write(self._copy.content)

    def _read_table(self, folder: Path, copy: Any) -> BaseContext:
        path = folder / _table_name(copy and copy["name"])
        self._copy = copy and _Copy(copy["name"], copy["options"], path.read_bytes())
        held = fca.read(path, **(copy["options"] if copy else {}))
        return getattr(held, "context", held)

    def _hold(self, folder: Path) -> bool:
        lock = FileLock(folder / "lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        self._folder, self._lock = folder, lock
        return True

    def _read(self, folder: Path, home: Home) -> tuple[list[State], Home]:
        with ENVELOPE.loaded(folder / _EDITS) as data:
            sheet = (
                Sheet(self._read_table(folder, data["copy"]))
                if data["table"]
                else self._start.sheet
            )
            self._start = State(sheet, Answers.from_data(data["answers"]))
            states = [self._start]
            for edit in data["edits"]:
                states = [*states[-MAX_UNDONE:], states[-1].after(edit)]
            places = {int(n): Arrangement(read=checked_nodes(at)) for n, at in data["arrangements"]}
            home = replace(home, seen=dict(data["seen"]))
            if data["table"] and data["reading"] != _reading(home):
                home = replace(home, left_out=("what the earlier reading options left out",))
        return [replace(state, arrangements=dict(places)) for state in states], home


def _table_name(copied: str | None) -> str:
    return f"table-{Path(copied).name}" if copied else "table.json"


def _prefix(home: Home) -> str:
    return f".{home.path.name if home.seen else 'new table'}.unsaved-"


def _reading(home: Home) -> str:
    """The options that can leave a part of the file out."""
    return repr([home.left_out, *map(home.options.get, ("kinds", "sheet", "header"))])
