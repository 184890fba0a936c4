"""The limits on a stored set of implications, rules or generators."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Integral, Real

from fca.base_context import BaseContext
from fca.context import Context
from fca.engine.limits import MAX_MEMORY, support_count
from fca.errors import InputError, LimitError

MAX_ITEMS = 1_000_000


@dataclass(frozen=True)
class Quota:
    """How many `things`, and how many bytes, a result may take, and how to get fewer."""

    things: str
    advice: str
    max_count: int | None = None
    max_memory: int | None = None

    def __post_init__(self) -> None:
        for name, limit in ((self.things, self.max_count), ("memory", self.max_memory)):
            if limit is not None and not (isinstance(limit, Real) and limit >= 1):
                raise InputError(f"max_{name} must be a number of at least 1, not {limit!r}")

    def check(self, count: int, width: int, other_bytes: int = 0) -> None:
        """Raise if `count` things over `width` attributes, and some more bytes, are too much."""
        max_count, max_memory = self.max_count or MAX_ITEMS, self.max_memory or MAX_MEMORY
        if count > max_count:
            problem, limit = f"there are more than {max_count:,} {self.things}", self.things
        elif count * (400 + width) + other_bytes > max_memory:
            problem, limit = f"the {self.things} need more than {max_memory:,} bytes", "memory"
        else:
            return
        raise LimitError(f"{problem}. {self.advice} to get fewer, or raise max_{limit}")


def implication_quota(max_implications: int | None, max_memory: int | None) -> Quota:
    advice = "Raise min_support, lower max_premise or use a projection"
    return Quota("implications", advice, max_implications, max_memory)


def least_support(context: BaseContext, min_support: float | None) -> int:
    """The support that implications need. Among atoms, contradictions are left out by default."""
    if not isinstance(context, BaseContext):
        raise InputError(f"expected a context, not a {type(context).__name__}")
    if min_support is None:
        return 0 if isinstance(context, Context) else min(1, len(context))
    return support_count(min_support, len(context))


def size_cap(name: str, cap: int | None, width: int) -> int:
    """A cap on a number of attributes, which is all `width` of them if none is given."""
    if cap is None:
        return width
    if not isinstance(cap, Integral) or cap < 0:
        raise InputError(f"{name} must be a whole number of at least 0, not {cap!r}")
    return min(int(cap), width)
