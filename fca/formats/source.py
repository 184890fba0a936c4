"""A file that is being read: its bytes, its text, the reader's options, and errors about it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, TypedDict

from fca.errors import InputError, LimitError
from fca.many_valued.tables import Kinds
from patterns import PatternError
from patterns.core.protocols import Structure

MAX_BYTES = 1 << 29
MAX_EXPANSION = 100
FREE_EXPANSION = 1 << 24
BYTES_IN_A_CELL = 32
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class ReadOptions(TypedDict, total=False):
    """What overrules a reader's own findings. `fca.read` explains each."""

    format: str | None
    encoding: str | None
    delimiter: str | None
    decimal: str | None
    header: int | None
    names: str | bool | None
    kinds: Kinds | None
    day_first: bool | None
    sheet: str | None
    basket: str | Sequence[str] | None
    item: str | None
    fuzzy: str | None
    grades: int | Sequence[Any] | None
    number_repeats: bool | None
    empty_rows: bool | None
    structure: Structure | None
    max_bytes: int | None


class Source:
    """A file's content, loaded when it is first asked for."""

    def __init__(self, path: str | os.PathLike[str], options: ReadOptions) -> None:
        if unknown := sorted(set(options) - set(ReadOptions.__annotations__)):
            raise TypeError(f"{unknown[0]!r} is not an option for reading a file")
        self.path = Path(path)
        self.options = options
        if options.get("decimal") not in (None, ".", ","):
            raise self.error(f"the decimal mark is . or , and not {options['decimal']!r}")

    @cached_property
    def data(self) -> bytes:
        """The bytes, unpacked if they are gzip."""
        with open(self.path, "rb") as file:
            data = self._gathered(file, None)
        if not data.startswith(b"\x1f\x8b"):
            return data
        import gzip
        import io
        import zlib

        packed = io.BytesIO(data)
        try:
            return self._gathered(gzip.GzipFile(fileobj=packed), packed)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise self.error(f"the gzip data is damaged or cut short ({error})") from None

    @cached_property
    def text(self) -> str:
        """The text, with `\\n` for every line end."""
        text = self._decoded()
        if text is None or "\0" in text:
            raise self.error(
                "this is not text in UTF-8, UTF-16 or Windows-1252, or it holds a NUL; "
                "name another encoding with --encoding"
            )
        text = text.removeprefix("\ufeff")
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @cached_property
    def json(self) -> Any:
        import json

        try:
            return json.loads(self.text)
        except json.JSONDecodeError as error:
            raise self.error(f"this is not valid JSON: {error.msg}", error.lineno) from None
        except RecursionError:
            raise self.error("the JSON is nested too deeply") from None
        except ValueError:
            raise self.error("a number in the JSON has thousands of digits") from None

    def has_key(self, key: str) -> bool:
        """Whether the file is a JSON object with a key."""
        return self.text.lstrip().startswith("{") and key in self.json

    def error(self, message: str, line: int | None = None) -> InputError:
        """An error that names the file and, if given, the line (from 1)."""
        return InputError(f"{self.path}{'' if line is None else f', line {line}'}: {message}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Make the errors of a block name the file."""
        try:
            yield
        except (InputError, PatternError) as error:
            named = str(error).startswith((f"{self.path}:", f"{self.path},"))
            raise error if named else self.error(str(error)) from None
        except MemoryError:
            raise LimitError(f"{self.path}: the file is too large for the memory") from None

    def check_cells(self, count: int) -> None:
        """Raise if a file that stores a table sparsely would be too large with all its cells."""
        limit = (self.options.get("max_bytes") or MAX_BYTES) // BYTES_IN_A_CELL
        if count > limit:
            raise LimitError(
                f"{self.path}: the table has more than {limit:,} cells; if you trust it, "
                "raise --max-bytes"
            )

    def check_size(self, size: int, packed_size: int | None = None) -> None:
        """Raise if `size` bytes, which may have come out of `packed_size`, are too many."""
        limit = self.options.get("max_bytes")
        if size > (limit or MAX_BYTES):
            problem = f"holds more than {limit or MAX_BYTES:,} bytes"
        elif not limit and packed_size and size > FREE_EXPANSION + MAX_EXPANSION * packed_size:
            problem = f"expands to more than {MAX_EXPANSION} times its size"
        else:
            return
        raise LimitError(f"{self.path}: the file {problem}; if you trust it, raise --max-bytes")

    def _gathered(self, file: Any, packed: BinaryIO | None) -> bytes:
        chunks, size = [], 0
        while chunk := file.read(1 << 20):
            chunks.append(chunk)
            size += len(chunk)
            self.check_size(size, packed.tell() if packed else None)
        return b"".join(chunks)

    def _decoded(self) -> str | None:
        if encoding := self.options.get("encoding"):
            try:
                return self.data.decode(encoding)
            except (LookupError, ValueError) as error:
                raise self.error(f"cannot read it as {encoding}: {error}") from None
        from charset_normalizer import from_bytes

        # Rows of crosses look like noise to its scoring, so no reading is ruled out for that.
        matches = from_bytes(self.data, cp_isolation=ENCODINGS, threshold=float("inf"))
        best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
        return None if best is None else str(best)
