"""The work in progress: its states for undo, its file, and the draft that protects it."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from fca.contexts.base import BaseContext
from fca.errors import FcaError
from fca.workbench.draft import Draft
from fca.workbench.edits import Edit
from fca.workbench.home import Home
from fca.workbench.sheet import Sheet
from fca.workbench.state import MAX_UNDONE, Arrangement, State
from patterns import PatternError


class Stale(FcaError):
    """A request comes from a page that has not seen the latest change."""


class Document:
    """Every change gets a new `revision`, and is made only for a page that has the last one."""

    def __init__(self, context: BaseContext, home: Home, is_named: bool = True) -> None:
        arrangements = {n: Arrangement(read=nodes) for n, nodes in home.read_arrangements().items()}
        self._saved = State(Sheet(context), home.read_answers(), (), arrangements)
        self._opened, self._opened_home, self._draft = self._saved, home, Draft(self._saved)
        recovered = self._draft.recovered(home)
        self._past, self.home = recovered or ([self._saved], home)
        self._future: list[State] = []
        self._is_named, self._is_recovered = is_named, bool(recovered)
        self._warning = ""
        self._lock = Lock()
        self.state, self._revision = self._past[-1], secrets.token_hex(4)

    @property
    def is_dirty(self) -> bool:
        return self.state is not self._saved

    def summary(self) -> dict[str, Any]:
        with self._lock:
            return {
                "revision": self._revision,
                "name": self.home.path.name,
                "named": self._is_named,
                "dirty": self.is_dirty,
                "recovered": self._is_recovered,
                "warning": self._warning,
                "canUndo": len(self._past) > 1,
                "canRedo": bool(self._future),
                **self.state.sheet.outline(),
            }

    def edit(self, revision: str, edit: Edit) -> None:
        with self._changing(revision) as state:
            if (after := state.after(edit)) is not state:
                self._past, self._future = [*self._past[-MAX_UNDONE:], after], []

    def undo(self, revision: str) -> None:
        with self._changing(revision):
            if len(self._past) > 1:
                self._future.append(self._past.pop())

    def redo(self, revision: str) -> None:
        with self._changing(revision):
            if self._future:
                self._past.append(self._future.pop())

    def save(self, revision: str, name: str | None) -> None:
        with self._changing(revision) as state:
            self.home = self.home.saved(state, name or self.home.path.name, self._saved.context)
            self._saved, self._is_named, self._is_recovered = state, True, False
            self._draft.discard()

    def discard(self, revision: str) -> None:
        """Give up recovered edits for the file as it was opened."""
        with self._changing(revision):
            if self._is_recovered:
                self._draft.discard()
                self._draft, self._is_recovered = Draft(self._opened), False
                self._past, self._future, self.home = [self._opened], [], self._opened_home

    @contextmanager
    def _changing(self, revision: str) -> Iterator[State]:
        with self._lock:
            if revision != self._revision:
                raise Stale("another tab has changed the table. This one shows it now: try again")
            yield self.state
            if self._past[-1] is not self.state:
                self.state, self._revision = self._past[-1], secrets.token_hex(4)
                self._protect()

    def _protect(self) -> None:
        try:
            if self.is_dirty:
                self._draft.write(self._past[-1], self.home)
            else:
                self._draft.discard()
            self._warning = ""
        except (OSError, FcaError, PatternError) as error:
            self._warning = f"Unsaved edits will be lost if the server stops: {error}"
