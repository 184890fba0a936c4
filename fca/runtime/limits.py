"""The limits on what a result may store."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Real

from fca.errors import InputError, LimitError

MAX_CONCEPTS = 10_000_000
MAX_GENERIC_CONCEPTS = 200_000
MAX_RULES = 1_000_000
MAX_MEMORY = 2 * 1024**3


@dataclass(frozen=True)
class Limits:
    """How many `things`, and how many bytes, a result may take, and how to get fewer."""

    max_count: int | None = None
    max_memory: int | None = None
    things: str = "concepts"
    advice: str = (
        "Raise min_support or use a projection to get fewer concepts, use count_concepts or "
        "iter_concepts, which store none"
    )

    def __post_init__(self) -> None:
        for name, limit in ((self.things, self.max_count), ("memory", self.max_memory)):
            if limit is not None and not (isinstance(limit, Real) and limit >= 1):
                raise InputError(f"max_{name} must be a number of at least 1, not {limit!r}")

    def check_count(self, count: int, default: int = MAX_CONCEPTS) -> None:
        if count > (limit := self.max_count or default):
            raise self._error(f"there are more than {limit:,} {self.things}", self.things)

    def check_memory(self, size: int) -> None:
        if size > (limit := self.max_memory or MAX_MEMORY):
            raise self._error(f"the {self.things} need more than {limit:,} bytes", "memory")

    def check_rules(self, count: int, width: int, other_bytes: int = 0) -> None:
        """Raise if `count` rules or sets of `width` attributes, with more bytes, are too much."""
        self.check_count(count, MAX_RULES)
        self.check_memory(count * (400 + width) + other_bytes)

    def _error(self, problem: str, limit: str) -> LimitError:
        return LimitError(f"{problem}. {self.advice}, or raise max_{limit}")
