"""Sets of positions as Python integers: bit i says whether position i is in the set."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def mask_of_bytes(data: Any) -> int:
    """The mask in some bytes, or in an array of words."""
    return int.from_bytes(data, "little")


def bytes_of(mask: int, length: int | None = None) -> bytes:
    """The inverse of `mask_of_bytes`: `length` bytes, or the fewest."""
    return mask.to_bytes((mask.bit_length() + 7) // 8 if length is None else length, "little")


def mask_of_flags(flags: ArrayLike) -> int:
    return mask_of_bytes(np.packbits(np.asarray(flags, bool), bitorder="little"))


def mask_of(positions: NDArray[Any] | list[int], size: int) -> int:
    flags = np.zeros(size, bool)
    flags[positions] = True
    return mask_of_flags(flags)


def positions_of(mask: int) -> list[int]:
    """The positions in a mask, ascending."""
    if mask.bit_count() > 16:
        data = np.frombuffer(bytes_of(mask), np.uint8)
        return np.unpackbits(data, bitorder="little").view(bool).nonzero()[0].tolist()
    positions = []
    while mask:
        positions.append(mask.bit_length() - 1)
        mask ^= 1 << positions[-1]
    return positions[::-1]
