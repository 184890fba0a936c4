"""Progress of long work, shown on standard error."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import TracebackType
from typing import NamedTuple

__all__ = ["Progress"]

QUIET_SECONDS = 0.7


class Report(NamedTuple):
    """What some work last said of itself."""

    title: str
    note: str = ""
    share: float | None = None
    seconds_left: float | None = None

    @property
    def left(self) -> str:
        return "" if self.seconds_left is None else f"about {_duration(self.seconds_left)} left"


Listener = Callable[[Report | None], None]

_terminal = threading.Lock()
_bar: ContextVar[_Bar | None] = ContextVar("bar", default=None)
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_silenced: ContextVar[bool] = ContextVar("silenced", default=False)


def progress_is_wanted() -> bool:
    return os.environ.get("FCA_PROGRESS") != "0" and sys.stderr is not None


@contextmanager
def listening(listener: Listener, *, bars: bool = True) -> Iterator[None]:
    """Give every report of this thread's work to a function, which may wait, or raise to end it."""
    tokens = _listener.set(listener), _silenced.set(not bars)
    try:
        yield
    finally:
        _listener.reset(tokens[0])
        _silenced.reset(tokens[1])


def checkpoint() -> None:
    """Give the listener its turn, in work that has nothing to report."""
    if listener := _listener.get():
        listener(None)


class Progress:
    """A bar that appears on a terminal once the work has lasted a moment, and leaves no trace.

    Work inside other work shares its bar. The environment variable `FCA_PROGRESS=0` turns bars off.

    >>> with Progress("Counting") as progress:
    ...     progress.update(0.5, "12 concepts")
    """

    def __init__(self, title: str, *, enabled: bool = True) -> None:
        self._title, self._enabled = title, enabled
        self._start = time.monotonic()
        self._own_bar: _Bar | None = None

    def __enter__(self) -> Progress:
        wanted = self._enabled and not _silenced.get() and progress_is_wanted()
        if wanted and sys.stderr.isatty() and _terminal.acquire(blocking=False):
            self._own_bar = _Bar(self._title)
            _bar.set(self._own_bar)
        return self

    @property
    def visible(self) -> bool:
        """Whether anyone would see an `update`, for callers whose share is costly to find."""
        watched = _listener.get() is not None or (self._enabled and _bar.get() is not None)
        return watched and time.monotonic() - self._start >= QUIET_SECONDS / 4

    def update(self, share: float | None, note: str = "") -> None:
        """Report the share of the work that is done, or `None` if that is unknown."""
        bar, listener = _bar.get() if self._enabled else None, _listener.get()
        if bar is None and listener is None:
            return
        left = (time.monotonic() - self._start) * (1 - share) / share if share else None
        report = Report(self._title, note, share, left)
        if bar is not None:
            bar.report = report
        if listener is not None:
            listener(report)

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._own_bar is not None:
            self._own_bar.close()
            _terminal.release()
            if _bar.get() is self._own_bar:
                _bar.set(None)


class _Bar:
    """Shows the latest report from a thread of its own, so also while the work says nothing."""

    def __init__(self, title: str) -> None:
        self.report = Report(title)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._show, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread is not threading.current_thread() and not sys.is_finalizing():
            self._thread.join()

    def _show(self) -> None:
        if self._closed.wait(QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        screen = Console(stderr=True, soft_wrap=True)
        live = Live(console=screen, auto_refresh=False, transient=True, redirect_stdout=False)
        with live:
            while not self._closed.is_set():
                report, line = self.report, Table.grid(padding=(0, 1))
                bar = ProgressBar(None if report.share is None else 1, report.share or 0, 20)
                line.add_row(Text(report.title), bar, Text(f"{report.note}  {report.left}"))
                live.update(line, refresh=True)
                self._closed.wait(0.25)


def _duration(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{max(seconds, 1):.0f} s"
