"""What Burmeister, SLF and RCF files share: two counts, the names, and a mark for every cell."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from fca.bits.incidence import Incidence
from fca.contexts.context import Context
from fca.formats.parts import distinct
from fca.formats.source import Source

Line = tuple[int, str]

CROSSES, BLANKS = "Xx1×✓✔", ".0-"
_BITS = str.maketrans(
    dict.fromkeys(CROSSES, "1") | dict.fromkeys(BLANKS, "0") | {" ": "", "\t": ""}
)


def filled_lines(source: Source, start: int = 0) -> list[Line]:
    """The number and the stripped text of each line that is not empty."""
    numbered = enumerate(map(str.strip, source.lines[start:]), start + 1)
    return [(number, text) for number, text in numbered if text]


def count(source: Source, line: Line, what: str) -> int:
    number, text = line
    if not (text.isascii() and text.isdigit() and len(text) < 20):
        raise source.error(f"expected the number of {what}, not {text!r:.40}", number)
    return int(text)


def context_of(
    source: Source, objects: Sequence[Line], attributes: Sequence[Line], rows: Sequence[Line]
) -> Context:
    """The context of the lines of names and of marks. Without attributes there are no rows."""
    columns = [_places(source, row, len(attributes)) for row in rows]
    lengths = list(map(len, columns)) if attributes else [0] * len(objects)
    indices = np.concatenate([np.empty(0, np.int32), *columns])
    return Context(
        Incidence.from_lengths(lengths, indices, len(attributes)),
        _names(source, objects, "object"),
        _names(source, attributes, "attribute"),
    )


def _names(source: Source, lines: Sequence[Line], kind: str) -> list[str]:
    return distinct(source, [text for _, text in lines], [number for number, _ in lines], kind)


def _places(source: Source, row: Line, width: int) -> np.ndarray:
    number, bits = row[0], row[1].translate(_BITS)
    if wrong := bits.strip("01"):
        raise source.error(f"{wrong[0]!r} in {row[1]!r:.40} is neither a cross nor a blank", number)
    if len(bits) != width:
        raise source.error(f"the row has {len(bits)} cells, but the header says {width}", number)
    return np.flatnonzero(np.frombuffer(bits.encode(), np.uint8) == ord("1")).astype(np.int32)
