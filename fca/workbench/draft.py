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

from filelock import FileLock, Timeout

import fca
from fca.drawing.positions import checked_nodes
from fca.errors import FcaError, InputError
from fca.runtime.envelope import Envelope
from fca.runtime.files import replacing
from fca.workbench.answers import Answers
from fca.workbench.home import Home
from fca.workbench.sheet import Sheet
from fca.workbench.state import MAX_UNDONE, Arrangement, State

ENVELOPE = Envelope("fca-draft", 1, "a file of unsaved edits")
_TABLE, _EDITS = "table.json", "edits.json"


class Draft:
    """The folder of one server. It exists only while there is unsaved work."""

    def __init__(self, start: State) -> None:
        self._start = start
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

    def write(self, state: State, home: Home) -> None:
        if self._folder is None:
            self._hold(Path(mkdtemp(prefix=_prefix(home), dir=home.path.parent)))
        assert self._folder is not None
        if state.edits and not (self._folder / _TABLE).exists():
            fca.write(self._start.context, self._folder / _TABLE)
        data = ENVELOPE.around(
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
            sheet = Sheet(fca.read(folder / _TABLE)) if data["edits"] else self._start.sheet
            self._start = State(sheet, Answers.from_data(data["answers"]))
            states = [self._start]
            for edit in data["edits"]:
                states = [*states[-MAX_UNDONE:], states[-1].after(edit)]
            places = {int(n): Arrangement(read=checked_nodes(at)) for n, at in data["arrangements"]}
            home = replace(home, seen=dict(data["seen"]))
            if data["edits"] and data["reading"] != _reading(home):
                home = replace(home, left_out=("what the earlier reading options left out",))
        return [replace(state, arrangements=dict(places)) for state in states], home


def _prefix(home: Home) -> str:
    return f".{home.path.name}.unsaved-"


def _reading(home: Home) -> str:
    """The options that can leave a part of the file out."""
    return repr([home.left_out, *map(home.options.get, ("kinds", "sheet", "header"))])
