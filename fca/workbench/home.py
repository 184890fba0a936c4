"""The file that is open, with the files beside it, and saving them without losing anything."""

from __future__ import annotations

import glob
import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

import fca
from fca.contexts.base import BaseContext
from fca.drawing.positions import Nodes, arranged_nodes, read_nodes, write_nodes
from fca.errors import FcaError, InputError
from fca.formats.registry import extension, for_reading, for_writing, is_long
from fca.formats.rewriting import losses, write_like
from fca.formats.source import ReadOptions, Source
from fca.many_valued.tables import SKIP
from fca.runtime.files import replacing
from fca.workbench import answers
from fca.workbench.sheet import Sheet
from fca.workbench.state import State

_BESIDE = re.compile(r"\.(?:support-(\d+)\.)?positions\.json|\.answers\.json")
_NAME = re.compile(r"[^./\\:\0-\x1f][^/\\:\0-\x1f]{0,199}")


class Refusal(FcaError):
    """Saving would lose something. The page offers the `free` name."""

    def __init__(self, message: str, free: str) -> None:
        super().__init__(message)
        self.free = free


@dataclass(frozen=True)
class Home:
    """A table's file. It need not exist yet.

    Attributes:
        seen: the digest of each file, by name, when it was last read or written here.
        left_out: what the command's options kept from the table that is open.
        is_own: whether it was written here, and so holds nothing but the table.
    """

    path: Path
    options: ReadOptions = field(default_factory=ReadOptions)
    seen: dict[str, str | None] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    is_own: bool = False

    def looked_at(self) -> Home:
        """This home, with its files as they are now."""
        name = self.path.name
        found = self.path.parent.glob(f"{glob.escape(name)}.*.json")
        beside = [path for path in found if _BESIDE.fullmatch(path.name.removeprefix(name))]
        return replace(self, seen={path.name: _digest(path) for path in (self.path, *beside)})

    def read_arrangements(self) -> dict[int, Nodes]:
        """The positions beside the file, by least support, or else those in the file itself."""
        found = {}
        if self.seen and (own := arranged_nodes(self.path, self.options.get("sheet"))):
            found[0] = own
        for name in self.seen:
            beside = _BESIDE.fullmatch(name.removeprefix(self.path.name))
            if beside and name.endswith(".positions.json"):
                found[int(beside[1] or 0)] = read_nodes(self.path.with_name(name))
        return found

    def read_answers(self) -> answers.Answers:
        if self._answers_path.name not in self.seen:
            return answers.Answers()
        with answers.ENVELOPE.loaded(self._answers_path) as data:
            return answers.Answers.from_data(data)

    def saved(self, state: State, name: str, on_disk: BaseContext | None) -> Home:
        """Write a state under a name in this folder. A table that is `on_disk` is left as it is."""
        if not _NAME.fullmatch(name) and name != self.path.name:
            raise InputError(
                f"give a plain file name, not {name!r:.80}: it is saved in {self.path.parent}"
            )
        home = self if name == self.path.name else Home(self.path.with_name(name))
        arrangements = {
            home._positions_path(n): nodes for n, nodes in state.kept_arrangements.items()
        }
        has_answers = state.answers != answers.Answers() or home._answers_path.name in home.seen
        for path in (home.path, *arrangements, *[home._answers_path] * has_answers):
            self._check_unchanged(path)
        if home is not self or state.context is not on_disk or not self.seen.get(name):
            home = self._write_table(state.context, home)
        for path, nodes in arrangements.items():
            write_nodes(nodes, path)
        if has_answers:
            with replacing(home._answers_path) as file:
                data = answers.ENVELOPE.around(**state.answers.to_data())
                file.write(json.dumps(data).encode() + b"\n")
        return home.looked_at()

    def _write_table(self, context: BaseContext, home: Home) -> Home:
        intact = self.path.is_file() and _digest(self.path) == self.seen.get(self.path.name)
        replaces = home is self and intact and not self.is_own
        if replaces and (lost := [*self.left_out, *losses(self.path, **self.options)]):
            message = f"writing {self.path.name} would drop {'; '.join(lost)}"
            raise Refusal(message, self._free_name())
        options = ReadOptions()
        if intact and extension(home.path) == extension(self.path) and self._is_pattern():
            write_like(context, home.path, self.path, **self.options)
            options = _for_columns(self.options, Sheet(context).heads)
        else:
            fca.write(context, home.path)
        if home is self:  # if a file beside it fails now, this write is still known as our own
            self.seen[self.path.name] = _digest(self.path)
        return Home(home.path, options, is_own=True)

    def _is_pattern(self) -> bool:
        """Whether another file can be written in the manner of this one."""
        source = Source(self.path, self.options)
        return hasattr(for_reading(source).module, "write") and not is_long(source)

    def _check_unchanged(self, path: Path) -> None:
        if path != self.path and path.is_symlink():
            raise Refusal(f"{path.name} is a link to another file", self._free_name())
        if path.is_dir() or _digest(path) != self.seen.get(path.name):
            problem = "has changed on disk" if self.seen.get(path.name) else "exists already"
            raise Refusal(f"{path.name} {problem}", self._free_name())

    def _free_name(self) -> str:
        stem, suffix = self.path.name.removesuffix(".gz"), extension(self.path)
        stem = re.sub(r"-\d+$", "", stem[: len(stem) - len(suffix)])
        suffix = suffix if _is_written(suffix) else ".json"
        names = (f"{stem}-{number}{suffix}" for number in count(2))
        return next(n for n in names if not any(self.path.parent.glob(f"{glob.escape(n)}*")))

    def _positions_path(self, least: int) -> Path:
        return self.path.with_name(
            f"{self.path.name}{f'.support-{least}' * bool(least)}.positions.json"
        )

    @property
    def _answers_path(self) -> Path:
        return self.path.with_name(f"{self.path.name}.answers.json")


def _for_columns(options: ReadOptions, heads: Sequence[Any]) -> ReadOptions:
    """The options without the kinds of columns that were renamed or deleted."""
    given = options.get("kinds") or {}
    kinds = {name: kind for name, kind in given.items() if name in heads or kind == SKIP}
    return {**options, "kinds": kinds or None}


def _is_written(suffix: str) -> bool:
    with suppress(InputError):
        return bool(for_writing(Path(f"table{suffix}"), None))
    return False


def _digest(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
