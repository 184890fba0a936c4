"""The bounds on a search: from below by support, and from above by what may be stored."""

from __future__ import annotations

import math
from dataclasses import dataclass
from numbers import Integral, Real

from fca.errors import InputError, LimitError

MAX_CONCEPTS = 10_000_000
MAX_GENERIC_CONCEPTS = 200_000
MAX_MEMORY = 2 * 1024**3


def support_count(min_support: float, n_objects: int) -> int:
    """`min_support` as a number of objects: an int is one already, and a float is a share.

    >>> support_count(0.07, 100), support_count(7, 100)
    (7, 7)
    """
    given: object = min_support
    if isinstance(given, bool) or not isinstance(given, Real):
        raise InputError(f"min_support must be a count (int) or a share (float), not {given!r}")
    if isinstance(given, Integral):
        if not 0 <= min_support <= n_objects:
            raise InputError(
                f"min_support={min_support} is out of range: as a count it must be from 0 to "
                f"{n_objects}, the number of objects"
            )
        return int(min_support)
    if not 0 <= min_support <= 1:
        raise InputError(
            f"min_support={min_support} is out of range: as a share it must be from 0.0 to 1.0 "
            "(a count is a whole number)"
        )
    # Through its shortest text, so that a float32 share counts as the decimal that was typed.
    share = min_support if hasattr(min_support, "denominator") else float(str(min_support))
    return math.ceil(share * n_objects * (1 - 1e-13))


@dataclass(frozen=True)
class Limits:
    """How many concepts, and how many bytes, a stored result may take."""

    max_concepts: int | None = None
    max_memory: int | None = None

    def __post_init__(self) -> None:
        for name, limit in vars(self).items():
            if limit is not None and not (isinstance(limit, Real) and float(limit) >= 1):
                raise InputError(f"{name} must be a number of at least 1, not {limit!r}")

    def check_count(self, concepts: int, default: int = MAX_CONCEPTS) -> None:
        if concepts > (limit := self.max_concepts or default):
            raise _too_large(f"there are more than {limit:,} concepts", "max_concepts")

    def check_memory(self, size: int) -> None:
        if size > (limit := self.max_memory or MAX_MEMORY):
            raise _too_large(f"the result needs more than {limit:,} bytes", "max_memory")


def _too_large(problem: str, limit: str) -> LimitError:
    return LimitError(
        f"{problem}. Raise min_support or use a projection to get fewer concepts, use "
        f"count_concepts or iter_concepts, which store none, or raise {limit}"
    )
