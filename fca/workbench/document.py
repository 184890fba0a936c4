"""The work in progress: its states for undo, its file, and the draft that protects it."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from fca.contexts.base import BaseContext
from fca.drawing.positions import nodes_of
from fca.errors import FcaError
from fca.lattices.order import ConceptOrder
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

    def __init__(self, held: BaseContext | ConceptOrder, home: Home) -> None:
        context = held.context if isinstance(held, ConceptOrder) else held
        places = home.read_arrangements()
        if isinstance(held, ConceptOrder) and held.positions is not None:
            places.setdefault(0, nodes_of(held, held.positions))
        arrangements = {least: Arrangement(read=nodes) for least, nodes in places.items()}
        self._saved = State(Sheet(context), home.read_answers(), (), arrangements)
        self._draft = Draft(self._saved, home)
        recovered = self._draft.recovered(home)
        self._past, self.home = recovered or ([self._saved], home)
        self._passed_over = (Draft(self._saved, home), home) if recovered else None
        self._future: list[State] = []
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
                "named": bool(self.home.seen),
                "dirty": self.is_dirty,
                "recovered": self._passed_over is not None,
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
            self._saved, self._passed_over = state, None
            self._draft.discard()

    def discard(self, revision: str) -> None:
        """Give up edits that were just recovered, for the file as it is."""
        with self._changing(revision):
            if self._passed_over:
                self._draft.discard()
                self._draft, self.home = self._passed_over
                self._past, self._future = [self._saved], []

    @contextmanager
    def _changing(self, revision: str) -> Iterator[State]:
        with self._lock:
            if revision != self._revision:
                raise Stale("another tab has changed the table. This one shows it now: try again")
            yield self.state
            if self._past[-1] is not self.state:
                self.state, self._revision = self._past[-1], secrets.token_hex(4)
                self._passed_over = None
                self._protect()

    def _protect(self) -> None:
        try:
            if self.is_dirty:
                self._draft.write(self.state, self.home, self._saved.context)
            else:
                self._draft.discard()
            self._warning = ""
        except (OSError, FcaError, PatternError) as error:
            self._warning = f"Unsaved edits will be lost if the server stops: {error}"
