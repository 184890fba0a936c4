"""Patterns that also say what a value does not have."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patterns.core.hooks import (
    atoms_of,
    conditions_of,
    describe_all,
    require_structure,
    subsumes,
    subsumes_all,
)
from patterns.core.protocols import Atom, Chain, Structure
from patterns.core.saving import decode, encode, saveable
from patterns.core.values import is_missing
from patterns.errors import PatternError

__all__ = ["Lacking"]


@dataclass(frozen=True)
class Lacks:
    """A pattern that something has, and a bit for each of `Lacking.absent` that it does not."""

    has: Any
    mask: int

    def __iter__(self) -> Iterator[Any]:
        return iter(self.has)


@saveable
@dataclass(frozen=True)
class Lacking:
    """A structure of items or fragments whose patterns can also say that some of them are absent.

    A pattern that lacks nothing is just the structure's own. A missing value neither has nor lacks.

    Args:
        structure: such as `Sets()`, `Sequences()` or `Graphs()`.
        absent: the patterns of that structure whose absence may be stated.

    >>> from patterns import Sets
    >>> baskets = Lacking(Sets(), [{"jam"}, {"tea"}])
    >>> common = baskets.meet(baskets.describe({"bun", "tea"}), baskets.describe({"bun"}))
    >>> baskets.conditions(common, "basket")
    ['basket has bun', 'basket lacks jam']
    """

    structure: Structure
    absent: Sequence[Any]

    def __post_init__(self) -> None:
        require_structure(self.structure)
        if not hasattr(self.structure, "top") or hasattr(self.structure, "factors"):
            raise PatternError("Lacking needs the structure of one column, with a `top`")
        if isinstance(self.absent, str) or not isinstance(self.absent, Sequence):
            raise PatternError(f"absent must be a list of patterns, not {self.absent!r:.60}")
        object.__setattr__(self, "absent", tuple(map(self._as_saved, self.absent)))

    def __hash__(self) -> int:
        return hash((self.structure, len(self.absent)))

    def __repr__(self) -> str:
        return f"Lacking({self.structure!r}, <{len(self.absent):,} patterns>)"

    @property
    def top(self) -> Any:
        return self.structure.top  # type: ignore[attr-defined]

    def pattern(self, has: Any, lacked: Iterable[Any]) -> Any:
        """The pattern that has one of the structure's, and lacks some of `absent`."""
        wanted = {frozenset(given) if isinstance(given, set) else given for given in lacked}
        if unknown := wanted.difference(self._absent):
            raise PatternError(f"{unknown.pop()!r} is not among the patterns that may be lacked")
        return _joined(has, sum(1 << bit for bit, p in enumerate(self._absent) if p in wanted))

    def had(self, pattern: Any) -> Any:
        """What a pattern says to be present."""
        return pattern.has if isinstance(pattern, Lacks) else pattern

    def lacked(self, pattern: Any) -> list[Any]:
        """What a pattern says to be absent."""
        return [self._absent[bit] for bit in np.flatnonzero(self._flags([pattern]))]

    def describe(self, value: Any) -> Any:
        return self.describe_all([value])[0]

    def describe_all(self, values: Iterable[Any]) -> list[Any]:
        values = list(values)
        completed = self.completed(describe_all(self.structure, values))
        return [self.top if is_missing(v) else d for v, d in zip(values, completed, strict=True)]

    def completed(self, described: Sequence[Any]) -> list[Any]:
        """The structure's own descriptions of values that are not missing, with what they lack."""
        lacks = ~subsumes_all(self.structure, self._absent, described).T
        masks = (int.from_bytes(row, "little") for row in np.packbits(lacks, 1, "little"))
        return list(map(_joined, described, masks))

    def meet(self, a: Any, b: Any) -> Any:
        return _joined(self.structure.meet(self.had(a), self.had(b)), _mask(a) & _mask(b))

    def subsumes(self, general: Any, specific: Any) -> bool:
        if _mask(general) & ~_mask(specific):
            return False
        return subsumes(self.structure, self.had(general), self.had(specific))

    def subsumes_all(self, patterns: Sequence[Any], descriptions: Sequence[Any]) -> Any:
        present = (list(map(self.had, side)) for side in (patterns, descriptions))
        found = subsumes_all(self.structure, *present)
        if negative := [place for place, pattern in enumerate(patterns) if _mask(pattern)]:
            lacks = self._flags(descriptions)
            for place in negative:
                found[place] &= lacks[:, self._flags([patterns[place]])[0]].all(axis=1)
        return found

    def conditions(self, pattern: Any, name: str | None) -> list[str]:
        prefix = "lacks " if name is None else f"{name} lacks "
        absences = [prefix + self._text(lacked) for lacked in self.lacked(pattern)]
        return conditions_of(self.structure, self.had(pattern), name) + absences

    def atoms(self, descriptions: Sequence[Any], min_support: int) -> list[Atom | Chain] | None:
        """The structure's atoms. Each absence follows the first one that is its opposite."""
        present = list(map(self.had, descriptions))
        own = atoms_of(self.structure, present, min_support)
        if own is None:
            return None
        absences = defaultdict(list)
        having = subsumes_all(self.structure, self._absent, present)
        for bit, lacks in enumerate(self._flags(descriptions).T):
            atom = Atom(Lacks(self.top, 1 << bit), np.flatnonzero(lacks))
            absences[np.flatnonzero(having[bit]).tobytes()].append(atom)
        found: list[Atom | Chain] = []
        for item in own:
            found += [item, *absences.pop(getattr(item, "rows", np.empty(0)).tobytes(), [])]
        return found + [atom for rest in absences.values() for atom in rest]

    def is_alternative(self, pattern: Any) -> bool:
        """Whether an atom answers the same question as the one that is listed before it."""
        return isinstance(pattern, Lacks)

    def encode(self, pattern: Any) -> list[Any]:
        return [encode(self.structure, self.had(pattern)), f"{_mask(pattern):x}"]

    def decode(self, data: Any) -> Any:
        match data:
            case [has, str(digits)] if digits and not digits.strip("0123456789abcdef"):
                if not int(digits, 16) >> len(self.absent):
                    return _joined(decode(self.structure, has), int(digits, 16))
        raise PatternError(f"this is not a saved pattern of {self}: {str(data)[:80]}")

    @cached_property
    def _absent(self) -> list[Any]:
        return [decode(self.structure, data) for data in self.absent]

    def _as_saved(self, given: Any) -> Any:
        """The field holds plain data, so that it can be saved. A list is such data already."""
        if isinstance(given, list):
            return given
        pattern = frozenset(given) if isinstance(given, set) else given
        if not isinstance(pattern, type(self.top)):
            raise PatternError(f"{given!r} is no pattern of {self.structure}: use its describe")
        return encode(self.structure, pattern)

    def _flags(self, patterns: Sequence[Any]) -> NDArray[np.bool_]:
        """One row for each pattern: which of `absent` it lacks."""
        width = len(self.absent) // 8 + 1
        data = b"".join(_mask(pattern).to_bytes(width, "little") for pattern in patterns)
        rows = np.frombuffer(data, np.uint8).reshape(len(patterns), width)
        return np.unpackbits(rows, 1, len(self.absent), "little").view(bool)

    def _text(self, lacked: Any) -> str:
        texts = [text.removeprefix("x has ") for text in conditions_of(self.structure, lacked, "x")]
        return texts[0] if len(texts) == 1 else "one of {" + ", ".join(texts) + "}"


def _mask(pattern: Any) -> int:
    return pattern.mask if isinstance(pattern, Lacks) else 0


def _joined(has: Any, mask: int) -> Any:
    return Lacks(has, mask) if mask else has
