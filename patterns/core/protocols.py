"""What a pattern type must provide, and what it may.

Only `PatternStructure` is required. Each other protocol is one optional method, found by its name:
there is no base class and no registration.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "Atom",
    "Chain",
    "HasAtoms",
    "HasConditions",
    "HasEncoding",
    "HasSubsumes",
    "HasSubsumesAll",
    "PatternStructure",
    "Projection",
]

Value = TypeVar("Value", contravariant=True)
Pattern = TypeVar("Pattern", bound=Hashable)
Read = TypeVar("Read", bound=Hashable, contravariant=True)


class PatternStructure(Protocol[Value, Pattern]):
    """Hashable patterns with a meet that is commutative, associative and idempotent.

    A structure may also have an attribute `top`, its most general pattern, which `Product` gives
    to a missing cell.

    Reference: Ganter and Kuznetsov, "Pattern Structures and Their Projections", 2001.
    """

    def describe(self, value: Value, /) -> Pattern:
        """The most specific pattern that is true of a value (δ)."""

    def meet(self, a: Pattern, b: Pattern, /) -> Pattern:
        """What two patterns have in common (⊓)."""


Structure = PatternStructure[Any, Any]


class Projection(Protocol[Pattern]):
    """A monotone, contractive and idempotent map on patterns. A plain function will do.

    To keep a structure on the tuned kernel, a projection also has a method
    `atoms(structure, descriptions, min_support)` that lists the atoms of projected descriptions.
    """

    def __call__(self, pattern: Pattern, /) -> Pattern:
        """The simplified pattern (ψ)."""


@dataclass(frozen=True, eq=False)
class Atom:
    """An atom with the ascending positions of the descriptions that have it."""

    pattern: Any
    rows: NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Chain:
    """Atoms that each imply the one before, such as x ≥ 1, x ≥ 2, x ≥ 3.

    Description `i` has the first `levels[i]` of `patterns`.
    """

    patterns: Sequence[Any]
    levels: NDArray[np.intp]


class HasSubsumes(Protocol[Read]):
    """A faster order test than `meet(general, specific) == general`."""

    def subsumes(self, general: Read, specific: Read, /) -> bool:
        """Whether `general` is true wherever `specific` is (⊑)."""


class HasSubsumesAll(Protocol[Read]):
    """A faster order test for many pairs, which is how a learner tests its atoms on new rows."""

    def subsumes_all(self, patterns: Sequence[Read], descriptions: Sequence[Read], /) -> Any:
        """A table of booleans, with one row for each pattern and a column for each description."""


class HasConditions(Protocol[Read]):
    """Readable labels."""

    def conditions(self, pattern: Read, name: str | None, /) -> Iterable[str]:
        """Texts that together say the pattern. `name` is the column's, inside a `Product`."""


class HasAtoms(Protocol[Read]):
    """The way onto the tuned kernel."""

    def atoms(self, descriptions: Sequence[Read], min_support: int, /) -> Iterable[Any] | None:
        """Patterns whose extents give, by intersection, every extent of these descriptions.

        Atoms of fewer than `min_support` descriptions may be left out. An item is a pattern or,
        where the structure already knows who has it, an `Atom` or a `Chain`. The order must be
        the same on every run. `None` says that there are no atoms after all.
        """


class HasEncoding(Protocol[Pattern]):
    """Saving, for patterns that are more than numbers, text, tuples and frozensets."""

    def encode(self, pattern: Pattern, /) -> Any:
        """The pattern as numbers, text, tuples, frozensets, lists and dicts."""

    def decode(self, data: Any, /) -> Pattern:
        """The inverse of `encode`."""
