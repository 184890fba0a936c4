"""The list of formats, and how a file's format is found.

A format is a module of this package, imported when it is needed, with some of these functions:

- `read(source)` gives what the file holds or, in its place, `read_table(source, target)` gives the
  columns of a table, which it makes from the cells that `read_grid(source)` gives;
- `recognises(source)` tells the format by content, where the extension does not settle it;
- `write(value)` yields the pieces of a file, as text or as bytes.
"""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from fca.errors import InputError
from fca.formats.source import Source


@dataclass(frozen=True)
class Format:
    """A format's name for `format=`, its module, and the extensions that its files have."""

    name: str
    module_name: str
    extensions: tuple[str, ...] = ()

    @property
    def module(self) -> ModuleType:
        return import_module(f"fca.formats.{self.module_name}")

    @property
    def is_table(self) -> bool:
        return hasattr(self.module, "read_table")

    def read(self, source: Source) -> Any:
        if is_graded(source):
            graded = import_module("fca.formats.graded")
            if self.is_table and not is_long(source):
                return graded.context_of(self.module.read_grid(source))
            held = self._read_plainly(source)
            if not hasattr(held, "to_frame"):
                raise source.error("it holds no table of grades or crosses, as --fuzzy needs")
            return graded.fuzzy_context(source, held.to_frame())
        return self._read_plainly(source)

    def _read_plainly(self, source: Source) -> Any:
        if is_long(source):
            if not self.is_table:
                raise source.error("it is not a table of cells, so it has no --basket or --item")
            return import_module("fca.formats.long").context_of(self.module.read_grid(source))
        if self.is_table:
            return self.module.read_table(source, None).to_context()
        if source.options.get("kinds"):
            raise source.error("it is not a table of cells, so it has no kinds of columns to set")
        return self.module.read(source)

    def recognises(self, source: Source) -> bool:
        return hasattr(self.module, "recognises") and bool(self.module.recognises(source))


# The last format with an extension is the one that is written, and read if none claims the file.
FORMATS = (
    Format("tu", "tu", (".txt",)),  # first, since only it can take a folder
    Format("parquet", "parquet", (".parquet", ".pq")),
    Format("xlsx", "excel", (".xlsx", ".xlsm")),
    Format("conexp-simple", "conexp_simple", (".ctx", ".cxt", ".txt", ".clj")),
    Format("spmf", "spmf", (".spmf", ".txt", ".data", ".dat")),
    Format("spmf-labelled", "spmf"),
    Format("cxt", "burmeister", (".cxt", ".ctx", ".txt")),
    Format("fimi", "fimi", (".dat", ".fimi", ".txt", ".data")),
    Format("arff", "arff", (".arff",)),
    Format("slf", "slf", (".slf",)),
    Format("rcf", "rcf", (".rcf",)),
    Format("cex", "conexp", (".cex", ".xml")),
    Format("galicia", "galicia", (".xml",)),
    Format("conexp-json", "conexp_json", (".json",)),
    Format("fcapy-json", "fcapy_json", (".json",)),
    Format("concepts-json", "concepts_json", (".json",)),
    Format("json", "native", (".json",)),
    Format("oal", "attribute_lists", (".oal",)),
    Format("colibri", "colibri", (".con", ".bri")),
    Format("baskets", "baskets", (".baskets", ".basket", ".csv", ".tsv", ".txt", ".data")),
    Format("conexp-pairs", "conexp_pairs", (".pairs",)),
    Format("pairs", "pairs", (".pairs", ".csv", ".tsv", ".txt")),
    Format("tuples", "tuples", (".tuples",)),
    Format("fcapy-csv", "fcapy_csv"),
    Format("conexp-csv", "conexp_csv"),
    Format("concepts-table", "concepts_table", (".txt",)),
    Format("csv", "comma_separated", (".csv", ".data")),
    Format("tsv", "tab_separated", (".tsv", ".tab")),
)


def is_long(source: Source) -> bool:
    """Whether the options say that each row of a table is one item of a basket."""
    return any(source.options.get(key) is not None for key in ("basket", "item"))


def is_graded(source: Source) -> bool:
    """Whether the options ask for a fuzzy context."""
    return any(source.options.get(key) is not None for key in ("fuzzy", "grades"))


def named(name: str) -> Format:
    """The format of a name, or of an extension."""
    wanted = str(name).lower()
    found = [f for f in FORMATS if f.name == wanted] or _with_extension(f".{wanted.lstrip('.')}")
    if not found:
        raise InputError(f"there is no format {name!r}; there are {_names()}")
    return found[-1]


def for_reading(source: Source) -> Format:
    """The format that was asked for, or that the extension and the content point to."""
    if name := source.options.get("format"):
        return named(name)
    if (suffix := extension(source.path)) in (".xls", ".ods", ".numbers"):
        raise source.error(f"{suffix} files cannot be read; save the sheet as .xlsx or .csv")
    candidates = _with_extension(suffix)
    for format in candidates[:-1] if candidates else FORMATS:
        if format.recognises(source):
            return format
    if not candidates:
        raise source.error(f"cannot tell the format; give --format, one of {_names()}")
    return candidates[-1]


def for_writing(path: Path, name: str | None) -> Format:
    """The format that was asked for, or that the extension stands for."""
    found = [named(name)] if name else _with_extension(extension(path))
    if found and hasattr(found[-1].module, "write"):
        return found[-1]
    problem = f"{found[-1].name} is only read" if found else "the extension names no format"
    writers = ", ".join(f.name for f in FORMATS if hasattr(f.module, "write"))
    raise InputError(f"{path}: {problem}; these can be written: {writers}")


def extension(path: Path) -> str:
    """The extension in lower case, without any `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _with_extension(wanted: str) -> list[Format]:
    return [format for format in FORMATS if wanted in format.extensions]


def _names() -> str:
    return ", ".join(format.name for format in FORMATS)
