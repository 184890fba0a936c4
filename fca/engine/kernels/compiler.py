"""How kernels are compiled and cached."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.types.misc import unliteral

from fca.engine.kernels import LOADED

Function = TypeVar("Function", bound=Callable[..., Any])


def _compile(function: Function, **options: Any) -> Function:
    return cast(Function, numba.njit(nogil=True, error_model="numpy", **options)(function))


def kernel(function: Function) -> Function:
    """An entry point that Python calls. It releases the GIL and is cached on disk.

    Like `step` and `inline`, it counts no references, so it cannot allocate or return an array.
    """
    LOADED.add(function.__module__.rpartition(".")[2])
    return _cached(_compile(function, _nrt=False, no_cfunc_wrapper=True))


def step(function: Function, *, forceinline: bool = False) -> Function:
    """A part of a kernel, which Python never calls."""
    dispatcher: Any = _compile(
        function,
        _nrt=False,
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
        forceinline=forceinline,
    )
    if not numba.config.DISABLE_JIT:
        # Numba would compile the function again for each constant argument that it sees.
        resolve = dispatcher.get_call_template
        dispatcher.get_call_template = lambda args, kws: resolve(tuple(map(unliteral, args)), kws)
    return dispatcher


def inline(function: Function) -> Function:
    """A part of a kernel that is so hot that a call would cost too much."""
    return step(function, forceinline=True)


def _cached(dispatcher: Any) -> Any:
    if not numba.config.DISABLE_JIT:
        with suppress(RuntimeError):  # neither the install nor the home folder is writable
            dispatcher.enable_caching()
    return dispatcher


class _Announcer(event.Listener):
    """Says once that the wait is for the compiler."""

    said = False

    def on_start(self, started: Any) -> None:
        ours = started.data["dispatcher"].py_func.__module__.startswith(__package__)
        if ours and not self.said:
            self.said = True
            print("fca: compiling the search kernels (this takes some seconds)", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
