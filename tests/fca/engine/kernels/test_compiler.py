"""Compiling and caching, on a tiny kernel, and what compiler.py assumes of Numba."""

import os
import pickle
import re
import shutil
import signal
import sys
from importlib import import_module
from pathlib import Path

import numba
import numpy as np
import pytest
from numba.core import caching, codegen

from fca.engine.kernels import compiler, kernels_are_loaded

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")

CALLEE = """
from tiny.compiler import step

@step
def times(a, b):
    return a * b
"""
ENTRY = """
from tiny.callee import times
from tiny.compiler import kernel

@kernel
def entry(a):
    return times(a, 2) + times(a, 3)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder of kernels with its own copy of the compiler."""
    (folder := tmp_path / "tiny").mkdir()
    shutil.copy(compiler.__file__, folder)
    (folder / "callee.py").write_text(CALLEE)
    (folder / "entry.py").write_text(ENTRY)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    return folder


def load():
    """The kernel as a new process would have it."""
    for name in [name for name in sys.modules if name.split(".")[0] == "tiny"]:
        del sys.modules[name]
    return import_module("tiny.entry").entry


def run():
    """The kernel's answer, and whether it came from the cache."""
    entry = load()
    return entry(10), bool(entry.stats.cache_hits)


def test_a_kernel_compiles_once_and_says_so(folder, capsys):
    assert run() == (50, False)
    assert capsys.readouterr().err.count("compiling") == 1, "Numba has no event numba:run_pass"
    assert run() == (50, True), "Numba no longer uses a dispatcher's _cache"
    assert capsys.readouterr().err == ""
    assert kernels_are_loaded() and kernels_are_loaded("entry") and not kernels_are_loaded("callee")


def test_an_edit_to_any_file_compiles_again(folder):
    run()
    (folder / "callee.py").write_text(CALLEE.replace("a * b", "a + b"))
    assert [run(), run()] == [(25, False), (25, True)], "Numba no longer uses _impl_class"
    (folder / "more").mkdir()
    (folder / "more" / "new.py").write_text("LIMIT = 1")
    assert run() == (25, False)


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: data[: len(data) // 2] + b"\xff" * 8 + data[len(data) // 2 + 8 :],
    "naming a moved tuple": lambda data: pickle.dumps(numba.__version__) + b"cfca.gone\nTable\n.",
}


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_replaced(folder, suffix, damage):
    run()
    [path] = folder.rglob(f"*.{suffix}")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert [run(), run()] == [(50, False), (50, True)]


def test_what_numba_itself_has_cached_is_not_run(folder):
    numba.njit(cache=True)(load().py_func)(10)
    assert [run(), run()] == [(50, False), (50, True)]


@pytest.mark.parametrize("from_the_start", [True, False])
def test_nothing_needs_to_be_writable(folder, monkeypatch, from_the_start):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "replace", refuse)
    if from_the_start:
        monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    assert run() == (50, False)


@pytest.mark.parametrize("last", [False, True], ids=["in a step", "after the last pass"])
def test_ctrl_c_in_a_callback_from_llvm_is_not_lost(folder, monkeypatch, last):
    entry, handler = load(), signal.getsignal(signal.SIGINT)
    finalize = codegen.CPUCodeLibrary._finalize_final_module

    class Callback:
        def __del__(self):  # which drops exceptions, as a callback from C does
            signal.raise_signal(signal.SIGINT)

    def interrupted(library):
        if ("entry" in library.name) == last:
            Callback()
        finalize(library)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(codegen.CPUCodeLibrary, "_finalize_final_module", interrupted)
        entry(10)
    assert last or not entry.signatures, "the compiler went on to the end"
    assert signal.getsignal(signal.SIGINT) is handler
    assert entry(10) == 50


def test_a_step_compiles_once_for_all_constants(folder):
    run()
    signatures = sys.modules["tiny.callee"].times.signatures
    assert len(signatures) == 1, "Numba no longer types a call through get_call_template"


def test_a_kernel_counts_no_references(folder):
    (folder / "entry.py").write_text(ENTRY.replace("times(a, 2) + times(a, 3)", "a[1:].size"))
    entry = load()
    assert entry(np.zeros(3)) == 2
    context = entry.overloads[entry.signatures[0]].target_context
    assert not context.enable_nrt, "Numba no longer has the option _nrt"


def test_the_users_own_functions_are_left_alone(folder, capsys):
    run()
    capsys.readouterr()
    names = {}
    exec("def generated(a): return a + 1", names)
    assert numba.njit(names["generated"])(1) == 2
    assert capsys.readouterr().err == ""


def test_kernels_use_no_source_outside_their_folder():
    """It would be missing from the hash that guards the cache."""
    for path in Path(compiler.__file__).parent.rglob("*.py"):
        imports = re.findall(r"(?:from|import) ((?:fca|patterns)\b\S*)", path.read_text("utf-8"))
        assert all(name.startswith("fca.engine.kernels") for name in imports), path
