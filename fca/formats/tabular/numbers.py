"""Numbers as people and spreadsheets write them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

_PLAIN = re.compile(r"[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf|infinity)", re.I | re.A)
_DRESSED = re.compile(
    r"(?P<sign>[+(-]?)(?P<before>[$€£¥]?) ?(?P<inner>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,'’]| (?=\d{3}))*+)(?P<exponent>[eE][+-]?\d+)?"
    r"(?P<after> ?(?:[%$€£¥]|°[CF]?|[kmc]?m|[km]g|ml)| [^\W\d][^\s\d()-]{0,5}[23]?)?(?P<end>[)-]?)",
    re.A,
)
_WITH_MARK = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+)(?:[{mark}]\d*)?")
    for mark, other in (".,", ",.")
}
_SHAPE = str.maketrans("23456789", "11111111")  # numbers of one shape show the same mark
_LONG_FRACTION = re.compile(r"([.,]\d{4})\d+")
MAX_LENGTH = 64


@dataclass(frozen=True)
class Numeral:
    """A cell that spells a number: its value under each decimal mark that it allows."""

    values: dict[str, float]
    unit: str = ""

    @property
    def mark(self) -> str | None:
        """The decimal mark, if only one can be meant."""
        return next(iter(self.values)) if len(self.values) == 1 else None

    @property
    def in_doubt(self) -> bool:
        """Whether the value depends on the mark, as that of 1,234 does."""
        return len(set(self.values.values())) > 1


@lru_cache(maxsize=1 << 12)
def numeral(cell: str) -> Numeral | None:
    """The number that a cell spells, if it spells one."""
    if len(cell) > MAX_LENGTH:
        return None
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    if _PLAIN.fullmatch(cell) and cell[-4:-3] != ".":
        return Numeral(dict.fromkeys("." if "." in cell else ".,", _value(cell)))
    if not (parts := _DRESSED.fullmatch(cell)):
        return None
    sign = parts["sign"] + parts["inner"] + parts["end"]
    if sign not in ("", "+", "-", "()"):
        return None
    values = {}
    for mark, pattern in _WITH_MARK.items():
        if pattern.fullmatch(digits := parts["digits"]):
            bare = re.sub(rf"[^\d{mark}]", "", digits).replace(",", ".") + (parts["exponent"] or "")
            values[mark] = _value(bare if sign in "+" else f"-{bare}")
    return Numeral(values, parts["before"] + (parts["after"] or "").strip()) if values else None


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that some numbers show, as 1,5 does and 1,234 does not."""
    text = _LONG_FRACTION.sub(r"\1", "\n".join(cells).translate(_SHAPE))
    return {found.mark for found in map(numeral, set(text.split("\n"))) if found and found.mark}


def _value(text: str) -> float:
    return int(text) if text.lstrip("+-").isdigit() else float(text)
