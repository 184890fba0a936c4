"""Long work in a thread of its own, which stops when nobody waits for it any more.

The toolkit's loops come back to Python often, so that Ctrl-C can end them. The same exception,
raised in a job's thread, ends that job alone.
"""

from __future__ import annotations

import asyncio
import ctypes
import sys
import threading
import traceback
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

_PATIENCE = 0.05
# Stopping inside these would leave a module half loaded, or a kernel half compiled.
_UNSAFE = ("importlib", "numba", "llvmlite", "threading", "concurrent")


class Abandoned(Exception):
    """The page no longer waits for the answer."""


async def run(work: Callable[[], Any], gone: Awaitable[Any]) -> Any:
    """The result of `work`, unless `gone` comes first."""
    result: Future[Any] = Future()

    def job() -> None:
        with suppress(KeyboardInterrupt):
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

    thread = threading.Thread(target=job, daemon=True)
    result.set_running_or_notify_cancel()
    thread.start()
    done, waiting = asyncio.wrap_future(result), asyncio.ensure_future(gone)
    try:
        await asyncio.wait([done, waiting], return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
    if done.done():
        return done.result()
    done.cancel()
    while True:
        await asyncio.sleep(_PATIENCE)
        if not thread.is_alive():
            raise Abandoned
        _interrupt(thread)


def _interrupt(thread: threading.Thread) -> None:
    """Raise the exception in a thread, if it is in the midst of its work and may stop there."""
    if (frame := sys._current_frames().get(thread.ident or 0)) is None:
        return
    modules = [each.f_globals.get("__name__", "") for each, _ in traceback.walk_stack(frame)]
    work = modules[: modules.index(__name__)] if __name__ in modules else []
    if work and not any(module.startswith(_UNSAFE) for module in work):
        identity, exception = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(identity, exception)
