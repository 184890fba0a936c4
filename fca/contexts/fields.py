"""One column of a pattern context, and which of its descriptions meet a condition or a value."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from math import inf, isfinite, nextafter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.contexts.phrases import Glossary, Unreadable, hint, read_list, squeezed, unquoted
from fca.errors import InputError
from patterns import ANY, Atom, Column, Interval, OrMissing, PatternError
from patterns.core.hooks import atoms_of_column, conditions_of, subsumes_all
from patterns.core.values import Extreme, show

MAX_INTENTS = 20_000
"""How many intents of a structure without atoms are searched for a text."""

OPERATOR = re.compile(
    r"[<>=!]=|<>|[=<>≥≤≠:]|(?<!\S)(?:not\s+in|in|is\s+not|is|has|lacks)(?![^\s{(\[\"'])"
)

_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_VERBS = (" = ", " is ", " has ", ": ")
_COLLECTIONS = (list, tuple, set, frozenset, range, np.ndarray)
_MISFITS = (ValueError, TypeError, AttributeError)

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Condition:
    """Which of a field's distinct descriptions are meant, and their pattern, if known."""

    field: Field
    flags: Flags
    pattern: Any = None

    @property
    def rows(self) -> Flags:
        return self.flags.take(self.field.column.codes)

    def as_pattern(self, text: str) -> Any:
        """The pattern of the whole context that is true of just these rows."""
        field, part = self.field, self.pattern
        if part is None and self.flags.any():
            part = field.column.common(np.flatnonzero(self.rows))
        if part is None or not np.array_equal(field.having(part).flags, self.flags):
            raise InputError(
                f"no pattern of {type(field.structure).__name__} says {text.strip()!r}"
            )
        return field.lift(part)


@dataclass(frozen=True, eq=False)
class Field:
    """A column that is no product. Its `name` is `None` if it is the whole context."""

    name: str | None
    column: Column
    lift: Callable[[Any], Any]

    @cached_property
    def structure(self) -> Any:
        return unprojected(self.column.structure)

    @property
    def is_ordered(self) -> bool:
        return hasattr(self.structure, "to_number") and hasattr(self.structure, "to_text")

    @property
    def is_cross(self) -> bool:
        return bool in self._types

    def having(self, pattern: Any) -> Condition:
        flags = subsumes_all(self.structure, [pattern], self.column.distinct)[0]
        return Condition(self, flags, pattern)

    def printed(self, text: str) -> Condition | None:
        """The condition that the structure itself prints so."""
        found = [self.having(pattern) for pattern in self._glossary[text]]
        return found[0] if len(found) == 1 else self._any_of(found) if found else None

    def compared(self, operator: str, value: str) -> Condition:
        """The condition `name operator value`."""
        operator = {"isnot": "!="}.get(squeezed(operator), squeezed(operator))
        if operator in ("!=", "notin"):
            return self._known_but(self.compared("=" if operator == "!=" else "in", value))
        if operator == "in":
            inner = re.sub(r"^\s*[(\[](.*)[)\]]\s*$", r"{\1}", value, flags=re.DOTALL)
            if self.is_ordered and inner != value:
                raise Unreadable(lambda: self._about("takes a range as two bounds, with >= and <="))
            return self._any_of(read_list(inner, self._equal))
        if operator in ("<", "<=", ">", ">="):
            if not self.is_ordered:
                raise Unreadable(lambda: self._about("has no order: use =, != or in {a, b}"))
            bound = self._number(value)
            if len(operator) == 1:
                bound = nextafter(bound, inf if operator == ">" else -inf)
            return self.having(Interval(bound, inf) if ">" in operator else Interval(-inf, bound))
        if operator == "lacks":
            return self._known_but(self._equal(value))
        try:
            return self._equal(value)
        except Unreadable:
            if value.strip() not in ("missing", "known"):
                raise
            return Condition(self, self._known == (value.strip() == "known"))

    def given(self, value: Any) -> Condition:
        """The condition for a pattern, for a value as a cell holds it, or for any of several."""
        if self.is_pattern(value):
            return self.having(value)
        if not self.is_ordered:
            with suppress(*_MISFITS):  # an intent may be of another type than any description
                if (found := self.having(value)).flags.any():
                    return found
        if isinstance(value, _COLLECTIONS):
            if self._takes_one_at_a_time(value):
                return self._any_of([self.given(one) for one in value])
        elif isinstance(getattr(self.structure, "top", None), frozenset) and value is not None:
            value = [value]
        try:
            return self.having(self.structure.describe(value))
        except _MISFITS as error:
            raise PatternError(self._about(f"cannot be asked for {value!r}: {error}")) from None

    def is_pattern(self, value: Any) -> bool:
        return isinstance(value, Extreme) or type(value) in self._types

    def _takes_one_at_a_time(self, values: Any) -> bool:
        """Whether some values are alternatives, and not one value, as a pair or a set is."""
        if self.is_ordered:
            return isinstance(values, set | frozenset) or len(values) != 2
        try:
            self.structure.describe(list(values))
        except _MISFITS:
            return True
        return False

    def _equal(self, value: str) -> Condition:
        if self.is_ordered:
            number = self._number(value)
            return self.having(Interval(number, number))
        starts = ["", "x = "] if self.name is None else [self.name + verb for verb in _VERBS]
        for spelling in (value.strip(), unquoted(value)):
            for start in starts:
                if found := self.printed(start + spelling):
                    return found

        if self.is_cross and unquoted(value).lower() in _TRUTHS:
            return self.given(_TRUTHS[unquoted(value).lower()])

        def reason() -> str:
            texts = self._glossary.exact
            values = [t[len(s) :] for s in starts for t in texts if t.startswith(s)]
            return self._about(f"has no value {unquoted(value)!r}{hint(value, values)}")

        raise Unreadable(reason)

    def _number(self, text: str) -> float:
        for bound in self._bounds[text]:
            return bound
        for parse in (int, float, str):
            with suppress(ValueError):
                if (number := self.structure.to_number(parse(unquoted(text)))) == number:
                    return number

        def reason() -> str:
            levels = [show(level) for level in getattr(self.structure, "levels", ())]
            examples = hint(text, levels) or f"; write one like {next(iter(self._bounds.exact), 1)}"
            return self._about(f"has no value {text.strip()!r}{examples}")

        raise Unreadable(reason)

    def _any_of(self, conditions: list[Condition]) -> Condition:
        none = np.zeros(len(self.column.distinct), bool)
        return Condition(self, reduce(np.logical_or, (c.flags for c in conditions), none))

    def _known_but(self, condition: Condition) -> Condition:
        return Condition(self, self._known & ~condition.flags)

    def _about(self, problem: str) -> str:
        return f"the {'context' if self.name is None else f'column {self.name!r}'} {problem}"

    @cached_property
    def _types(self) -> set[type]:
        return set(map(type, self.column.distinct))

    @cached_property
    def _known(self) -> Flags:
        top = getattr(self.structure, "top", ANY)
        known = np.array([description != top for description in self.column.distinct], bool)
        gap = self.printed(f"{self.name or 'x'} is missing")
        return known & ~gap.flags if gap else known

    @cached_property
    def _bounds(self) -> Glossary[float]:
        """The bounds that occur, by their texts, which may be rounded or lie between levels."""
        ends = {end for pair in self.column.distinct if isinstance(pair, tuple) for end in pair[:2]}
        return Glossary(
            (self.structure.to_text(end), end) for end in sorted(filter(isfinite, ends))
        )

    @cached_property
    def _glossary(self) -> Glossary[Any]:
        """The atoms by their texts; if those do not spell the descriptions, then the intents."""
        distinct = self.column.distinct
        if self.is_ordered:
            gaps = [d for d in distinct if not isinstance(d, tuple)]
            return Glossary((text, gap) for gap in gaps for text in self._texts(gap))
        listed = atoms_of_column(self.structure, distinct, 1) or ()
        atoms = [p for a in listed for p in ([a.pattern] if isinstance(a, Atom) else a.patterns)]
        single = dict.fromkeys((t[0], atom) for atom in atoms if len(t := self._texts(atom)) == 1)
        spelled = {text for text, _ in single}
        if atoms and all(spelled.issuperset(self._texts(d)) for d in distinct[:20]):
            return Glossary(single)
        intents, meet = dict.fromkeys(distinct), meet_of(self.column)
        for description in distinct:
            if len(intents) < MAX_INTENTS:
                intents |= dict.fromkeys([meet(description, intent) for intent in intents])
        others = [
            (t, intent) for intent in intents for t in self._texts(intent) if t not in spelled
        ]
        return Glossary([*single, *others])

    def _texts(self, pattern: Any) -> list[str]:
        return conditions_of(self.structure, pattern, self.name)


def meet_of(column: Column) -> Callable[[Any, Any], Any]:
    """The meet of a column's structure, which never sees the `ANY` of a missing cell."""
    return lambda a, b: ANY if a is ANY or b is ANY else column.structure.meet(a, b)


def unprojected(structure: Any) -> Any:
    """The structure that orders and prints the patterns of a projected one."""
    while hasattr(structure, "projection"):
        structure = structure.structure
    if isinstance(structure, OrMissing):
        return OrMissing(unprojected(structure.structure))
    return structure
