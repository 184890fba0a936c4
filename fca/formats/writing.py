"""Writing a file of any format, whole or not at all."""

from __future__ import annotations

import os
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.errors import InputError
from fca.formats.registry import for_writing
from fca.lattices.order import ConceptOrder
from fca.runtime.files import replacing
from patterns import PatternError

__all__ = ["write"]


def write(
    value: BaseContext | ConceptOrder, path: str | os.PathLike[str], *, format: str | None = None
) -> None:
    """Save a context or a lattice. A failure leaves any old file as it was.

    Every format holds a `Context`. CSV, TSV and Excel also hold a many-valued table, and the
    toolkit's JSON holds every context and lattice.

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
    try:
        if not isinstance(value, getattr(chosen.module, "HOLDS", Context)):
            raise InputError(
                "it holds no lattice; write lattice.context, or write .json"
                if isinstance(value, ConceptOrder)
                else "it holds only crosses; scale the table first (--scale), or write .json"
            )
        with replacing(path) as file, _packer(file, Path(path)) as packed:
            for piece in chosen.module.write(value):
                packed.write(piece if isinstance(piece, bytes) else piece.encode())
    except (InputError, PatternError, UnicodeEncodeError) as error:
        raise InputError(f"cannot write {path} as {chosen.name}: {error}") from None


def _packer(file: Any, path: Path) -> Any:
    if path.suffix.lower() != ".gz":
        return nullcontext(file)
    import gzip

    return gzip.GzipFile(filename="", fileobj=file, mode="wb", compresslevel=6, mtime=0)
