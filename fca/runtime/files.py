"""Writing a file whole or not at all, and never over an input."""

from __future__ import annotations

import errno
import os
import signal
import stat
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from fca.errors import InputError

__all__ = ["check_outputs", "replacing"]

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_drafts: set[Path] = set()


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path] = ()) -> None:
    """Raise if a file cannot be written, or if writing it would destroy an input or an output."""
    taken = dict.fromkeys(inputs, "is an input")
    for path in outputs:
        if path.is_dir():
            raise InputError(f"{path} is a folder: give the name of a file")
        if _is_stream(path):
            continue
        for other, role in taken.items():
            if _are_one_file(path, other):
                raise InputError(f"{path} {role}: give the output another name")
        folder = path.resolve().parent
        if not folder.is_dir():
            raise InputError(f"{path}: {os.strerror(errno.ENOENT)}: there is no folder {folder}")
        if not os.access(folder, os.W_OK):
            raise InputError(f"{path}: the folder {folder} cannot be written to")
        taken[path] = "would be written twice"


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error."""
    if _is_stream(Path(path)):
        with open(path, "wb") as file:
            yield file
        return
    target = Path(path).resolve()
    try:
        with _draft_beside(target) as draft:
            with open(draft, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def _is_stream(path: Path) -> bool:
    """Whether a path is a pipe or a device, which has nothing to lose."""
    return path.exists() and not path.is_file()


def _are_one_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return one.resolve() == other.resolve()


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """The name of a file that is gone after the block, also if a signal ends the process in it."""
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    may_handle = threading.current_thread() is threading.main_thread()
    endings = [n for n in _ENDINGS if may_handle and signal.getsignal(n) is signal.SIG_DFL]
    _drafts.add(draft)
    for number in endings:
        signal.signal(number, _end_without_drafts)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
        _drafts.discard(draft)
        for number in endings:
            signal.signal(number, signal.SIG_DFL)


def _end_without_drafts(number: int, _frame: Any) -> None:
    for draft in list(_drafts):
        draft.unlink(missing_ok=True)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
