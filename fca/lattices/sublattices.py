"""The sublattice that some concepts generate."""

from __future__ import annotations

from fca.contexts.atoms import BinaryTable
from fca.contexts.base import BaseContext
from fca.runtime.progress import Progress


def generated(context: BaseContext, extents: list[int]) -> set[int]:
    """Some extents with all their meets and joins.

    A meet intersects extents, and a join intersects intents. The two take turns until neither
    finds a new concept.
    """
    table, found = BinaryTable.of(context), set(extents)
    with Progress("Generating a sublattice") as progress:
        while True:
            meets = _intersections(found)
            found = set(map(table.extent, _intersections(set(map(table.intent, meets)))))
            if found == meets:
                return found
            progress.update(None, f"{len(found):,} concepts")


def _intersections(masks: set[int]) -> set[int]:
    closed: set[int] = set()
    for mask in sorted(masks, key=int.bit_count, reverse=True):
        if mask not in closed:
            closed |= {mask, *(mask & other for other in closed)}
    return closed
