"""Progress of long work, shown on standard error when that is a terminal."""

from __future__ import annotations

import os
import sys
import threading
import time
from types import TracebackType
from typing import Any

__all__ = ["Progress"]

QUIET_SECONDS = 0.7

_terminal = threading.Lock()


class Progress:
    """A bar that appears once the work has lasted a moment, and leaves no trace.

    Only the outermost bar shows. The environment variable `FCA_PROGRESS=0` turns bars off.

    >>> with Progress("Counting") as progress:
    ...     progress.update(0.5, "12 concepts")
    """

    def __init__(self, title: str, *, enabled: bool = True) -> None:
        self._title, self._enabled = title, enabled
        self._start = time.monotonic()
        self._owns_terminal = False
        self._bar: Any = None

    def __enter__(self) -> Progress:
        wanted = os.environ.get("FCA_PROGRESS") != "0" and sys.stderr and sys.stderr.isatty()
        self._owns_terminal = self._enabled and bool(wanted) and _terminal.acquire(blocking=False)
        return self

    @property
    def visible(self) -> bool:
        """Whether `update` would show anything, for callers whose share is costly to find."""
        return self._owns_terminal and time.monotonic() - self._start >= QUIET_SECONDS

    def update(self, share: float | None, note: str = "") -> None:
        """Report the share of the work that is done, or `None` if that is unknown."""
        if not self.visible:
            return
        elapsed = time.monotonic() - self._start
        if self._bar is None:
            self._bar = _start_bar(self._title)
        left = f"about {_duration(elapsed * (1 - share) / share)} left" if share else ""
        total = None if share is None else 1
        self._bar.update(0, total=total, completed=share or 0, note=note, left=left)

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._bar is not None:
            self._bar.stop()
        if self._owns_terminal:
            _terminal.release()


def _duration(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{max(seconds, 1):.0f} s"


def _start_bar(title: str) -> Any:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=20),
        progress.TextColumn("{task.fields[note]}  {task.fields[left]}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    bar.add_task(title, total=None, note="", left="")
    bar.start()
    return bar
