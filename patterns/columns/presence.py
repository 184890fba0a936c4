"""A missing value as a fact that a pattern can state."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from patterns.core.hooks import (
    atoms_among,
    conditions_of,
    describe_all,
    require_structure,
    subsumes,
    subsumes_all,
)
from patterns.core.protocols import Atom, Chain, Structure
from patterns.core.saving import decode, encode, saveable
from patterns.core.values import ANY, is_missing
from patterns.errors import PatternError

__all__ = ["KNOWN", "MISSING", "OrMissing"]

PASSED_ON = ("group", "any_of", "is_label", "to_number", "to_text", "to_value")


class Presence(enum.Enum):
    MISSING = "missing"
    KNOWN = "known"

    def __repr__(self) -> str:
        return self.name


MISSING = Presence.MISSING
"""The pattern of `OrMissing` that is true of a missing value, and of no other."""

KNOWN = Presence.KNOWN
"""The pattern of `OrMissing` that is true of every value but a missing one."""


@saveable
@dataclass(frozen=True)
class OrMissing:
    """Any structure, with the two further patterns `MISSING` and `KNOWN`.

    Values that have nothing else in common meet in `KNOWN`. A value and a gap meet in `ANY`.

    >>> from patterns import Intervals
    >>> income = OrMissing(Intervals())
    >>> income.conditions(income.meet(income.describe(None), income.describe(None)), "income")
    ['income is missing']
    >>> income.meet(income.describe(3), income.describe(None))
    ANY
    """

    structure: Structure

    top: ClassVar[Any] = ANY
    missing: ClassVar[Any] = MISSING

    def __post_init__(self) -> None:
        require_structure(self.structure)
        if hasattr(self.structure, "factors") or hasattr(self.structure, "missing"):
            raise PatternError(f"OrMissing takes the structure of one column, not {self.structure}")

    def __getattr__(self, name: str) -> Any:
        if name not in PASSED_ON:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.structure, name)

    def describe(self, value: Any) -> Any:
        return self.describe_all([value])[0]

    def describe_all(self, values: Iterable[Any]) -> list[Any]:
        values = list(values)
        known = iter(describe_all(self.structure, [v for v in values if not is_missing(v)]))
        return [MISSING if is_missing(value) else self._outer(next(known)) for value in values]

    def meet(self, a: Any, b: Any) -> Any:
        if a is ANY or b is ANY or (a is MISSING) != (b is MISSING):
            return ANY
        if a is KNOWN or b is KNOWN:
            return KNOWN
        return MISSING if a is MISSING else self._outer(self.structure.meet(a, b))

    def subsumes(self, general: Any, specific: Any) -> bool:
        if general is ANY or specific is ANY:
            return general is ANY
        if general is MISSING or specific is MISSING:
            return general is specific
        return general is KNOWN or subsumes(self.structure, general, self._inner(specific))

    def subsumes_all(self, patterns: Sequence[Any], descriptions: Sequence[Any]) -> Any:
        inner = (list(map(self._inner, side)) for side in (patterns, descriptions))
        alike = _are_missing(patterns)[:, None] == _are_missing(descriptions)
        return subsumes_all(self.structure, *inner) & alike

    def conditions(self, pattern: Any, name: str | None) -> list[str]:
        if isinstance(pattern, Presence):
            return [f"{'x' if name is None else name} is {pattern.value}"]
        return conditions_of(self.structure, pattern, name)

    def atoms(self, descriptions: Sequence[Any], min_support: int) -> list[Atom | Chain] | None:
        gaps = _are_missing(descriptions)
        known = np.flatnonzero(~gaps & np.array([d is not ANY for d in descriptions], bool))
        parts = [self._inner(description) for description in descriptions]
        own = atoms_among(self.structure, parts, known, min_support)
        if own is None:
            return None
        return [*own, Atom(KNOWN, known), Atom(MISSING, np.flatnonzero(gaps))]

    def is_alternative(self, pattern: Any) -> bool:
        """Whether an atom answers the same question as the one that is listed before it."""
        if isinstance(pattern, Presence):
            return pattern is MISSING
        own = getattr(self.structure, "is_alternative", None)
        return bool(own and own(pattern))

    def encode(self, pattern: Any) -> Any:
        return pattern.value if isinstance(pattern, Presence) else [encode(self.structure, pattern)]

    def decode(self, data: Any) -> Any:
        match data:
            case "missing" | "known":
                return Presence(data)
            case [inner]:
                return decode(self.structure, inner)
        raise PatternError(f"this is not a saved pattern of OrMissing: {str(data)[:80]}")

    def _inner(self, pattern: Any) -> Any:
        return getattr(self.structure, "top", ANY) if isinstance(pattern, Presence) else pattern

    def _outer(self, pattern: Any) -> Any:
        return KNOWN if pattern == self._inner(KNOWN) else pattern


def _are_missing(patterns: Sequence[Any]) -> NDArray[np.bool_]:
    return np.array([pattern is MISSING for pattern in patterns], bool)
