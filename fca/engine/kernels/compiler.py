"""How kernels are compiled and cached.

This is the only file that leans on Numba's internals, and `test_compiler.py` tests each use.
"""

from __future__ import annotations

import hashlib
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import caching, event, serialize
from numba.core.types.misc import unliteral

from fca.engine.kernels import LOADED

Function = TypeVar("Function", bound=Callable[..., Any])

SOURCE = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("[!.]*.py")))

_jit = partial(numba.njit, nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)


def kernel(function: Function) -> Function:
    """An entry point that Python calls. It releases the GIL and is cached on disk.

    Like `step` and `inline`, it counts no references, so it cannot allocate or return an array.
    """
    LOADED.add(function.__module__.rpartition(".")[2])
    dispatcher = _jit(function)
    if not numba.config.DISABLE_JIT:
        with suppress(RuntimeError):  # neither the install nor the home folder is writable
            dispatcher._cache = _Cache(function)
        build = dispatcher.compile
        dispatcher.compile = lambda signature: _Compilation().run(build, signature)
    return dispatcher


def step(function: Function, *, forceinline: bool = False) -> Function:
    """A part of a kernel, which Python never calls."""
    dispatcher = _jit(function, no_cpython_wrapper=True, forceinline=forceinline)
    if not numba.config.DISABLE_JIT:
        # Numba would compile the function again for each constant argument that it sees.
        resolve = dispatcher.get_call_template
        dispatcher.get_call_template = lambda args, kws: resolve(tuple(map(unliteral, args)), kws)
    return dispatcher


def inline(function: Function) -> Function:
    """A part of a kernel that is so hot that a call would cost too much."""
    return step(function, forceinline=True)


class _Sealed(caching.CompileResultCacheImpl):
    """Machine code, with a hash of itself and of the source of all kernels.

    Numba alone checks only a kernel's own file, and not the files of the steps that it calls.
    """

    def reduce(self, result: Any) -> tuple[bytes, bytes]:
        code = serialize.dumps(super().reduce(result))
        return hashlib.sha256(SOURCE + code).digest(), code

    def rebuild(self, context: Any, stored: tuple[bytes, bytes]) -> Any:
        seal, code = stored
        is_intact = seal == hashlib.sha256(SOURCE + code).digest()
        return super().rebuild(context, pickle.loads(code)) if is_intact else None


class _Cache(caching.FunctionCache):
    """A cache in which whatever cannot be read is missing. Unpickling may raise anything."""

    _impl_class = _Sealed

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):
            return super().load_overload(signature, context)

    def save_overload(self, signature: Any, result: Any) -> None:
        try:
            super().save_overload(signature, result)
        except Exception:  # the index is unreadable, or the disk is full
            with suppress(OSError):
                self.flush()
                super().save_overload(signature, result)


class _Compilation(event.Listener):
    """Says once that the wait is for the compiler, and holds Ctrl-C until its next pass.

    LLVM calls back into Python, where a `KeyboardInterrupt` would be printed and dropped.
    """

    announced = False

    def __init__(self) -> None:
        self._thread = threading.current_thread()
        self._handler: Any = signal.getsignal(signal.SIGINT)
        self._held: list[Any] = []

    def run(self, build: Callable[[Any], Any], signature: Any) -> Any:
        holds = self._thread is threading.main_thread() and callable(self._handler)
        if holds:
            signal.signal(signal.SIGINT, lambda *received: self._held.append(received))
        try:
            with event.install_listener("numba:run_pass", self):
                return build(signature)
        finally:
            if holds:
                signal.signal(signal.SIGINT, self._handler)
            self._deliver()

    def on_start(self, started: Any) -> None:
        if threading.current_thread() is not self._thread:
            return
        if not _Compilation.announced:
            _Compilation.announced = True
            print("fca: compiling the search kernels (this takes some seconds)", file=sys.stderr)
        self._deliver()

    def on_end(self, ended: Any) -> None:
        pass

    def _deliver(self) -> None:
        held, self._held = self._held, []
        for received in held:
            self._handler(*received)
