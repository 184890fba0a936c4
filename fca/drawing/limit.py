"""The drawing limit, and the least support that keeps a context within it."""

from __future__ import annotations

from bisect import bisect_left

from fca.contexts.base import BaseContext
from fca.engine.listing.mining import find_concepts
from fca.errors import InputError, LimitError
from fca.lattices.lattice import Lattice
from fca.lattices.order import ConceptOrder
from fca.runtime.arguments import support_count
from fca.runtime.limits import Limits

MAX_DRAWN = 3000


def drawable(
    source: ConceptOrder | BaseContext, max_concepts: int | None = None, min_support: float = 0
) -> ConceptOrder:
    """An order as it is, or the lattice of a context. Raise if it is too large to draw."""
    limit = int(Limits(max_concepts).max_count or MAX_DRAWN)
    if isinstance(source, ConceptOrder):
        if len(source) <= limit:
            return source
        raise _too_large(f"{len(source):,}", limit, int(source.supports[limit]) + 1)
    if not isinstance(source, BaseContext):
        raise InputError(f"expected a lattice or a context, not {type(source).__name__}")
    try:
        return Lattice(source, min_support, max_concepts=limit)
    except LimitError:
        supports = range(support_count(min_support, len(source)) + 1, len(source))
        place = bisect_left(supports, True, key=lambda support: _fits(source, support, limit))
        raise _too_large(f"more than {limit:,}", limit, supports.start + place) from None


def _fits(context: BaseContext, min_support: int, limit: int) -> bool:
    try:
        find_concepts(context, min_support, max_concepts=limit)
    except LimitError:
        return False
    return True


def _too_large(count: str, limit: int, support: int) -> LimitError:
    return LimitError(
        f"there are {count} concepts, and a drawing holds at most {limit:,}. Keep the largest with "
        f"--min-support {support} (in Python, min_support={support}), or raise --max-concepts"
    )
