"""Writing a file of any format, whole or not at all."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.errors import InputError
from fca.formats.registry import Format, for_writing
from fca.lattices.order import ConceptOrder
from fca.runtime.files import replacing
from patterns import PatternError

__all__ = ["write"]


def write(
    value: BaseContext | ConceptOrder, path: str | os.PathLike[str], *, format: str | None = None
) -> None:
    """Save a context or a lattice. A failure leaves any old file as it was.

    Every format holds a `Context`. CSV, TSV and Excel also hold a many-valued table, and the
    toolkit's JSON holds every context and lattice. In a format of crosses, a context whose
    structure lists no atoms is written as its `representation()`.

    Args:
        value: what to save.
        path: where. The format follows the extension, and `.gz` after it packs the file.
        format: the name of a format, to overrule the extension.

    Raises:
        InputError: if the format cannot hold the value, or one of its names.
    """
    if not isinstance(value, BaseContext | ConceptOrder):
        raise InputError(f"write takes a context or a lattice and then a path, not {value!r:.60}")
    chosen = for_writing(Path(path), format)
    write_pieces(_pieces(value, chosen), path, chosen.name)


def write_pieces(
    pieces: Iterable[str | bytes],
    path: str | os.PathLike[str],
    format: str,
    encoding: str | None = None,
) -> None:
    """Write the pieces of a file whole or not at all, packed if its name ends in `.gz`."""
    encoder = codecs.getincrementalencoder(encoding or "utf-8")()
    try:
        with replacing(path) as file, _packer(file, Path(path)) as packed:
            for piece in pieces:
                packed.write(piece if isinstance(piece, bytes) else encoder.encode(piece))
    except (InputError, PatternError, UnicodeEncodeError) as error:
        raise InputError(f"cannot write {path} as {format}: {error}") from None


def _pieces(value: BaseContext | ConceptOrder, format: Format) -> Iterator[str | bytes]:
    if not isinstance(value, getattr(format.module, "HOLDS", Context)):
        if isinstance(value, ConceptOrder):
            raise InputError("it holds no lattice; write lattice.context, or write .json")
        if value.atoms(max(len(value), 1)) is not None:
            raise InputError(
                "it holds only crosses; scale the table first (--scale), or write .json"
            )
        value = value.representation()  # nothing else could make it binary
    yield from format.module.write(value)


def _packer(file: Any, path: Path) -> Any:
    if path.suffix.lower() != ".gz":
        return nullcontext(file)
    import gzip

    return gzip.GzipFile(filename="", fileobj=file, mode="wb", compresslevel=6, mtime=0)
