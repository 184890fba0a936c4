"""Concepts held as a plain list of extents, and their order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fca.runtime.limits import Limits
from fca.runtime.progress import Progress

MOST_INTERSECTIONS = 3_000_000
"""Finding covers in Python takes about a second at this size; past it, the kernels do."""


@dataclass(frozen=True)
class Listed:
    """Extents as masks."""

    masks: list[int]

    @cached_property
    def supports(self) -> NDArray[np.int32]:
        return np.array([mask.bit_count() for mask in self.masks], np.int32)

    def __len__(self) -> int:
        return len(self.masks)

    def extent(self, place: int) -> int:
        return self.masks[place]

    def extents(self) -> Iterator[int]:
        return iter(self.masks)

    def covers(self, limits: Limits, n_jobs: int | None) -> NDArray[np.int32]:
        """The (upper, lower) cover pairs, if the list holds every frequent extent.

        An extent's lower covers are the largest of its intersections with the irreducible extents.
        """
        places = {mask: place for place, mask in enumerate(self.masks)}
        columns = irreducible(self.masks)
        if len(self) > 1 and len(self) * len(columns) > MOST_INTERSECTIONS:
            from fca.engine.listing.tree import covers_of_extents

            return covers_of_extents(places, columns, limits, n_jobs)
        pairs: list[int] = []
        with Progress("Finding covers") as progress:
            for upper, extent in enumerate(self.masks):
                below = {extent & column for column in columns} - {extent}
                for lower in maximal_masks([mask for mask in below if mask in places]):
                    pairs += (upper, places[lower])
                limits.check_memory(48 * len(pairs))
                progress.update(upper / len(self.masks))
        return np.array(pairs, np.int32).reshape(-1, 2)


def largest_first(masks: Sequence[int]) -> list[int]:
    """Extents by falling support; among equals, the one whose last object is earlier first."""
    return sorted(masks, key=lambda mask: (-mask.bit_count(), mask))


def irreducible(masks: Sequence[int]) -> list[int]:
    """The extents that are no intersection of larger ones."""
    found: list[int] = []
    for mask in largest_first(masks):
        common = -1
        for column in found:
            if column & mask == mask:
                common &= column
        if common != mask:
            found.append(mask)
    return found


def suborder_covers(masks: Sequence[int]) -> NDArray[np.int32]:
    """The (upper, lower) cover pairs among any extents that are listed largest first."""
    below = [0] * len(masks)
    pairs: list[int] = []
    for upper in reversed(range(len(masks))):
        extent = masks[upper]
        for lower in range(upper + 1, len(masks)):
            if masks[lower] & extent == masks[lower] and not below[upper] >> lower & 1:
                below[upper] |= below[lower] | 1 << lower
                pairs += (upper, lower)
    return np.array(pairs, np.int32).reshape(-1, 2)


def maximal_masks(masks: Iterable[int]) -> list[int]:
    """The masks that lie in no other, each once."""
    kept: list[int] = []
    for mask in sorted(masks, key=int.bit_count, reverse=True):
        for larger in kept:
            if mask & larger == mask:
                break
        else:
            kept.append(mask)
    return kept
