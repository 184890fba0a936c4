"""The one law that is checked whenever a context is made: a pattern meets itself in itself."""

from __future__ import annotations

from enum import Enum
from typing import Any

from patterns.core.described import Described
from patterns.core.hooks import require_hashable
from patterns.core.values import Extreme
from patterns.errors import LawError

MOST_TRIED = 5


def require_equality(described: Described) -> None:
    """Raise unless `meet(d, d)` equals d, and hashes like it, for each column's first few d."""
    for column in described.columns:
        structure = column.structure
        for pattern in column.distinct[:MOST_TRIED]:
            if isinstance(pattern, Extreme):
                continue
            same = structure.meet(pattern, pattern)
            require_hashable(structure, "meet", same)
            if same == pattern and hash(same) == hash(pattern):
                continue
            fault = f"gives {same!r:.200}{advice(pattern)}"
            if same == pattern:
                fault = "gives an equal pattern with another hash: __hash__ must agree with __eq__"
            raise LawError(
                f"{type(structure).__name__}.meet(d, d) must equal d, but for {pattern!r:.200} "
                f"it {fault}",
                "idempotent",
            )


def advice(pattern: Any) -> str:
    """A sentence to add to a message, if a pattern or a part of it is equal only to itself."""
    if isinstance(pattern, tuple | frozenset):
        return next(filter(None, map(advice, pattern)), "")
    compares = any("__eq__" in vars(kind) for kind in type(pattern).__mro__[:-1])
    if compares or pattern is None or isinstance(pattern, Enum):
        return ""
    return (
        f". {type(pattern).__name__} has no __eq__: give it __eq__ and __hash__, as "
        "@dataclass(frozen=True) does"
    )
