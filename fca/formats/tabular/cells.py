"""The kind of a column of text cells, and its values."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

from fca.errors import InputError
from fca.formats.tabular.dates import duration, readings
from fca.formats.tabular.grid import Grid
from fca.formats.tabular.marks import CROSSES, MARKS, NO_LABEL, NO_VALUE, TICKS, UNKNOWN
from fca.formats.tabular.naming import holds_names
from fca.formats.tabular.numbers import Numeral, numeral
from fca.formats.tabular.texts import Numbers, Texts
from fca.many_valued.tables import Kind

FEW_LABELS = 30
MOST = 0.7


@dataclass(frozen=True, eq=False)
class Cells:
    """One column of a grid. Each distinct cell is looked at once."""

    grid: Grid
    name: Hashable
    column: Texts | Numbers

    @cached_property
    def texts(self) -> Texts:
        return self.column if isinstance(self.column, Texts) else self.column.load()

    @property
    def distinct(self) -> list[str]:
        return self.texts.distinct

    @property
    def head(self) -> str | None:
        return None if self.grid.header is None else str(self.name)

    @cached_property
    def lowered(self) -> set[str]:
        return {cell.lower() for cell in self.distinct}

    @cached_property
    def present(self) -> list[str]:
        """The distinct cells that are not a missing number or date."""
        return [cell for cell in self.distinct if cell.lower() not in NO_VALUE]

    @cached_property
    def numerals(self) -> dict[str, Numeral]:
        return {cell: found for cell in self.present if (found := numeral(cell))}

    @cached_property
    def dates(self) -> dict[str, dict[bool, Any]]:
        return {cell: found for cell in self.present if (found := readings(cell))}

    def all_differ(self) -> bool:
        """Whether every row has a cell of its own, as it has in a column of names."""
        return len(self.distinct) == len(self.grid.lines) and all(self.distinct)

    def holds_names(self, other_marks: set[str] | None) -> bool:
        return holds_names(self.head, self.texts, other_marks)

    def is_text(self) -> bool:
        """Whether the cells are words, rather than marks, numbers or dates."""
        return not (self.lowered <= MARKS | NO_VALUE or self._mostly_numbers or self._mostly_dates)

    def decimal_marks(self) -> set[str]:
        """The marks that some of the numbers show."""
        return {found.mark for found in self.numerals.values() if found.mark}

    def kind(self) -> str:
        """The kind that the cells suggest."""
        if self.lowered in ({"1", ""}, {"1", "."}):
            return "cross"
        if self._mostly_numbers and len(self.numerals) == len(self.present):
            return "number" if len(self._units()) <= 1 else "label"
        if self._mostly_dates and len(self.dates) == len(self.present):
            return "date"
        if self.present and self.lowered <= MARKS | UNKNOWN and not self._are_words():
            return "cross"
        if self._mostly_numbers:
            self._refuse_stray(self.numerals, "number")
        if self._mostly_dates:
            self._refuse_stray(self.dates, "date")
        self._refuse_twins()
        return "label"

    def meanings(self, kind: Kind, decimals: set[str], day_firsts: set[bool]) -> list[Any]:
        """The distinct cells as values of a kind, given the conventions that the table shows."""
        if self.texts.stored is not None and kind == self.grid.declared.get(self.name):
            return self.texts.stored
        meanings: dict[str, Any]
        if isinstance(kind, list | tuple):
            meanings = self._levels(kind)
        elif kind == "number":
            meanings = self._numbers(decimals)
        elif kind == "date":
            meanings = self._dates(day_firsts)
        elif kind == "duration":
            meanings = {
                cell: found for cell in self.present if (found := duration(cell)) is not None
            }
            self._require(meanings, "a duration, such as 1:30:00 or 2 days")
        elif kind == "cross":
            meanings = self._crosses()
        elif kind == "set":
            meanings = {
                c: frozenset(re.findall(r"[^,;|\s][^,;|]*(?<!\s)", c)) for c in self.present
            }
        else:
            meanings = self._labels()
        return list(map(meanings.get, self.distinct))

    def error(self, cell: str, problem: str) -> InputError:
        message = f"{cell!r:.60} in the column {self.name!r} {problem}"
        return self.grid.error(message, self.texts, cell)

    def slip(self, cell: str, problem: str) -> InputError:
        """The error for a cell that is probably mistyped."""
        advice = f"mend it, or take the cells as they are typed with --kind '{self.name}=label'"
        return self.error(cell, f"{problem}; {advice}")

    @cached_property
    def _mostly_numbers(self) -> bool:
        return self._mostly(numeral)

    @cached_property
    def _mostly_dates(self) -> bool:
        return self._mostly(readings)

    def _mostly(self, parse: Callable[[str], Any]) -> bool:
        """Whether most distinct cells are of one kind. It stops as soon as that is settled."""
        needed = ceil(len(self.present) * MOST)
        hits, misses = needed, len(self.present) - needed + 1
        for found in map(parse, self.present):
            hits, misses = hits - bool(found), misses - (not found)
            if not (hits and misses):
                break
        return bool(self.present) and not hits

    def _units(self) -> set[str]:
        return {found.unit for found in self.numerals.values()} - {""}

    def _are_words(self) -> bool:
        """Whether marks are labels like any others, such as yes and no spelled one way each."""
        words = self.lowered - NO_LABEL
        if words & {"none", "null"}:
            return True
        one_spelling = (
            len(words) == len(set(self.distinct) - NO_LABEL) and len(words - UNKNOWN) <= 2
        )
        empty_is_blank = "" in self.lowered and words <= CROSSES
        return one_spelling and not empty_is_blank and not words & {"true", "false", "."}

    def _refuse_stray(self, parsed: dict[str, Any], kind: str) -> None:
        """Raise for a slip that would turn a column of numbers or dates into labels."""
        if len(parsed) < 3:
            return
        strays = [cell for cell in self.present if cell not in parsed]
        count = sum(map(set(strays).__contains__, self.texts.cells))
        if count == 1 or count <= len(self.grid.lines) / 100:
            raise self.slip(strays[0], f"is not a {kind}, as the other cells are")

    def _refuse_twins(self) -> None:
        """Raise for one word that is typed in two ways, such as Red and red, among few labels."""
        first: dict[str, str] = {}
        for label in self._labels().values() if len(self.distinct) <= FEW_LABELS else ():
            word = unicodedata.normalize("NFKC", label).casefold().removesuffix(".")
            if len(word) > 2 and first.setdefault(word, label) != label:
                raise self.slip(label, f"may be a slip for {first[word]!r}")

    def _require(self, parsed: dict[str, Any], what: str) -> None:
        for cell in self.present:
            if cell not in parsed:
                raise self.error(cell, f"is not {what}")

    def _numbers(self, decimals: set[str]) -> dict[str, float]:
        self._require(self.numerals, "a number")
        if len(units := sorted(self._units())) > 1:
            cell = next(c for c, found in self.numerals.items() if found.unit == units[0])
            raise self.error(cell, f"has another unit than the cells in {units[1]}")
        given = self.grid.source.options.get("decimal")
        shown = [found.mark for found in self.numerals.values() if found.mark]
        elsewhere = ["."] if self.grid.typed_numbers else list(decimals)
        marks = [given] if given else shown[:1] or elsewhere
        numbers = {}
        for cell, found in self.numerals.items():
            mark = marks[0] if len(marks) == 1 else None
            if not mark and found.in_doubt:
                mark = self.grid.usual_decimal if "." in cell else None
                if not mark:
                    one, other = found.values.values()
                    raise self.error(cell, f"may be {one} or {other}; give --decimal . or ,")
            if (mark or ".") not in found.values:
                raise self.error(cell, f"is not a number with the decimal mark {mark!r}")
            numbers[cell] = found.values[mark or "."]
        return numbers

    def _dates(self, day_firsts: set[bool]) -> dict[str, Any]:
        self._require(self.dates, "a date")
        given = self.grid.source.options.get("day_first")
        shown = [next(iter(found)) for found in self.dates.values() if len(found) == 1]
        orders = [given] if given is not None else shown[:1] or list(day_firsts)
        for cell, found in self.dates.items():
            if len(orders) != 1 and found[True] != found[False]:
                raise self.error(
                    cell, "has day and month in doubt; give --day-first or --month-first"
                )
            if len(orders) == 1 and orders[0] not in found:
                raise self.error(
                    cell, f"is no date with the {'day' if orders[0] else 'month'} first"
                )
        return {cell: found[orders[0] if orders else True] for cell, found in self.dates.items()}

    def _crosses(self) -> dict[str, bool]:
        """Truth values. An empty cell is false unless the column spells out its blanks."""
        marks = {cell: cell.lower() in CROSSES for cell in self.distinct if cell.lower() in MARKS}
        self._require(marks, "a cross or a blank")
        if self.lowered & (MARKS - CROSSES - {""}) and not self.lowered & TICKS:
            marks.pop("", None)
        return marks

    def _labels(self) -> dict[str, str]:
        """Labels as typed. Two that differ only in how an accent is stored are one."""
        labels = [cell for cell in self.distinct if cell not in NO_LABEL]
        known = set(labels)
        composed = (unicodedata.normalize("NFC", label) for label in labels)
        return {a: b if b in known else a for a, b in zip(labels, composed, strict=True)}

    def _levels(self, levels: Sequence[Hashable]) -> dict[str, Hashable]:
        meanings = {str(level): level for level in levels}
        self._require(meanings, f"among the levels {', '.join(meanings)}")
        return meanings
