"""Exact stability, as the chance that a random set of objects meets some given sets.

A subset of an extent has the concept's intent if, for each other attribute, it holds an object
that lacks that attribute: it must meet each such *gap*. Counting those subsets is #P-complete
(Kuznetsov, "On Stability of a Formal Concept", 2007), so the work for one concept has a limit.
"""

from __future__ import annotations

from collections.abc import Iterable

from fca.errors import LimitError

PRECISION_BITS = 64
MAX_STEPS = 2_000_000


def share_meeting(gaps: Iterable[int]) -> float:
    """The share of all sets that meet every one of some masks, to the precision of a float."""
    steps = 0

    def share(gaps: Iterable[int], bits: int) -> float:
        nonlocal steps
        result, seen = 1.0, 0
        earlier: list[int] = []
        for gap in _minimal(gaps, bits):
            size = gap.bit_count()
            # Take away the sets that meet all earlier gaps and miss this one.
            if gap & seen:
                steps += len(earlier)
                if steps > MAX_STEPS:
                    raise LimitError(
                        "the exact stability of a concept takes too long here. Use its bounds, "
                        "stability_lower and stability_upper, or delta_stability"
                    )
                result -= share([other & ~gap for other in earlier], bits - size) * 0.5**size
            else:
                result -= result * 0.5**size
            seen |= gap
            earlier.append(gap)
        return result

    return share(gaps, PRECISION_BITS)


def _minimal(gaps: Iterable[int], largest: int) -> list[int]:
    """The gaps that hold no other, smallest first. One past `largest` is all but certainly met."""
    kept: list[int] = []
    for gap in sorted(gaps, key=int.bit_count):
        if gap.bit_count() > largest:
            break
        for smaller in kept:
            if gap & smaller == smaller:
                break
        else:
            kept.append(gap)
    return kept
