"""The drawing limit, and the least support that keeps a context within it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from functools import partial

from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.engine.listing.mining import find_concepts
from fca.errors import InputError, LimitError
from fca.lattices.lattice import Lattice
from fca.lattices.order import ConceptOrder
from fca.runtime.arguments import support_count
from fca.runtime.limits import Limits
from fca.runtime.progress import Progress
from fca.summaries.overview import DEFAULT_SIZE
from patterns import Described

MAX_DRAWN = 3000


def drawing_limit(max_concepts: int | None) -> int:
    return int(Limits(max_concepts).max_count or MAX_DRAWN)


def drawable(
    source: ConceptOrder | BaseContext, max_concepts: int | None = None, min_support: float = 0
) -> ConceptOrder:
    """The concepts of `min_support` objects in an order or a context. Raise if they are too many.

    An order is cut down, not mined again, and keeps its positions.
    """
    limit = drawing_limit(max_concepts)
    if isinstance(source, ConceptOrder):
        kept = source.supports >= support_count(min_support, len(source.context))
        if kept.sum() > limit:
            raise too_large(f"{kept.sum():,}", limit, int(source.supports[limit]) + 1)
        if kept.all():
            return source
        order = source.suborder(kept)
        if source.positions is not None:
            order.positions = source.positions[[source.index(concept) for concept in order]]
        return order
    if not isinstance(source, BaseContext):
        raise InputError(f"expected a lattice or a context, not {type(source).__name__}")
    if (lattice := lattice_within(source, limit, min_support)) is not None:
        return lattice
    supports = range(support_count(min_support, len(source)) + 1, len(source))
    with Progress("Finding a support that fits") as progress:
        place = bisect_left(supports, True, key=partial(_fits, source, limit, progress))
    raise too_large(f"more than {limit:,}", limit, supports.start + place)


def lattice_within(context: BaseContext, limit: int, min_support: float = 0) -> Lattice | None:
    """The lattice, or `None` if it has more concepts than `limit`."""
    if support_count(min_support, len(context)) <= 1 and has_more_rows(context, limit):
        return None
    try:
        return Lattice(context, min_support, max_concepts=limit)
    except LimitError:
        return None


def has_more_rows(context: BaseContext, limit: int) -> bool:
    """Whether more than `limit` objects differ. Each such object brings a concept of its own."""
    if len(context) <= limit:
        return False
    rows: Iterable[object]
    if isinstance(context, Context):
        rows = (context.incidence.row(row).tobytes() for row in range(len(context)))
    else:
        columns = Described.of(context.structure, context.descriptions).columns
        rows = zip(*(column.codes.tolist() for column in columns), strict=True)
    seen = set()
    for row in rows:
        seen.add(row)
        if len(seen) > limit:
            return True
    return False


def too_large(count: str, limit: int, support: int | None) -> LimitError:
    """The error, with the least support that fits or, for an AOC-poset, none."""
    size = min(DEFAULT_SIZE, limit)
    largest = f"keep the largest with --min-support {support} (in Python, min_support={support}), "
    return LimitError(
        f"there are {count} concepts, and a drawing holds at most {limit:,}. Draw those that say "
        f"most with --overview {size}{'' if support else ' in the place of --aoc'} (in Python, "
        f"fca.overview(context, {size})), {largest if support else ''}or raise --max-concepts"
    )


def _fits(context: BaseContext, limit: int, progress: Progress, min_support: int) -> bool:
    progress.update(None, f"trying {min_support:,}")
    try:
        find_concepts(context, min_support, max_concepts=limit)
    except LimitError:
        return False
    return True
