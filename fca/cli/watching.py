"""A command that takes long says so, and says what would answer sooner. It still goes on."""

from __future__ import annotations

import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import Context
from math import inf

from fca.cli.advice import Job, command_that_answers
from fca.errors import LimitError
from fca.runtime.progress import QUIET_SECONDS, Progress, Report, listening, progress_is_wanted

PATIENT_SECONDS = 1.5
"""How long a job runs before advice is looked for; longer if it expects to end soon."""

PATIENT_WITH_OPTION = 10
"""Whoever gave the option that would be advised knows of it, and waits so many times as long."""

DEAF_SECONDS = 0.5
"""If a job makes no report for so long when advice is due, that is looked for beside it."""

FIRST_LINE_SECONDS = 1.2
"""From the start of the command: the longer the reading took, the sooner the job says so."""

LINE_SPACING = 2
"""With no terminal, each line of progress comes after so many times the work of the one before."""


@contextmanager
def watched(title: str, job: Job, *, bar: bool = True) -> Iterator[None]:
    """Show the progress of the block, and advise if it lasts or passes a limit."""
    watcher = _Watcher(title, job)
    with Progress(title, enabled=bar) as progress, listening(watcher.hear, bars=bar), watcher:
        try:
            yield
        except LimitError as error:
            progress.update(None, "past a limit; looking for options that answer")
            if command := watcher.advice():
                raise LimitError(f"{_problem(error)}. This answers: {command}") from None
            raise


def _problem(error: LimitError) -> str:
    """A message without its advice, which is for Python, but with the option for its limit."""
    problem = str(error).partition(". ")[0]
    limit = re.search(r"raise max_(rules|implications|dependencies|memory)$", str(error))
    return f"{problem} (see --max-{limit[1]})" if limit else problem


class _Watcher(threading.Thread):
    """It counts the processor's time, so that a busy machine or a slow reader brings no notes."""

    def __init__(self, title: str, job: Job) -> None:
        super().__init__(daemon=True)
        self._job, self._report = job, Report(title)
        self._ended, self._turn = threading.Event(), threading.RLock()
        self._command: str | None = None
        self._has_looked = self._is_due = False
        self._origin = time.process_time()

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, kind: type | None, *_: object) -> None:
        self._ended.set()
        if kind is not KeyboardInterrupt:
            self.join()

    def hear(self, report: Report | None) -> None:
        """Advice is looked for in the job's own thread, which may hold locks that a trial needs."""
        self._report = report or self._report
        if self._is_due:
            self._advise()

    def advice(self) -> str | None:
        with self._turn:
            if not self._has_looked:
                self._has_looked = True
                self._command = Context().run(command_that_answers, self._job, self._ended.is_set)
        return self._command

    def run(self) -> None:
        knows = any(word.startswith(self._job.flag) for word in sys.argv)
        patience = PATIENT_SECONDS * (PATIENT_WITH_OPTION if knows else 1)
        quiet = min(max(FIRST_LINE_SECONDS - self._origin, QUIET_SECONDS / 2), QUIET_SECONDS)
        line_due = quiet if progress_is_wanted() and not sys.stderr.isatty() else inf
        deaf_at = inf
        while not self._ended.wait(0.05):
            spent, report = self._spent(), self._report
            if spent > line_due and not self._ended.is_set():
                line_due = spent * LINE_SPACING
                _say(", ".join(filter(None, [report.title.lower(), report.note, report.left])))
            ends_soon = spent + (report.seconds_left or inf) < 3 * patience
            if spent > patience and not (ends_soon or self._is_due):
                self._is_due, deaf_at = True, spent + DEAF_SECONDS
            if spent > deaf_at:
                self._advise()

    def _advise(self) -> None:
        if self._has_looked or not self._turn.acquire(blocking=False):
            return
        try:
            if not self._has_looked and (command := self.advice()) and not self._ended.is_set():
                _say(f"this may take long. Ctrl-C ends it, and this answers: {command}")
        finally:
            self._turn.release()

    def _spent(self) -> float:
        """The job's time so far. Compiling says nothing of its size, so that is waited out."""
        before = time.process_time()
        compiler = sys.modules.get("numba.core.compiler_lock")
        with getattr(compiler, "global_compiler_lock", nullcontext()):
            self._origin += time.process_time() - before
        return time.process_time() - self._origin


def _say(text: str) -> None:
    print(f"fca: {text}", file=sys.stderr, flush=True)
