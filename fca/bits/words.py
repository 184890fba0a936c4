"""Sets of positions as rows of 64-bit words, which is how the kernels take them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import bytes_of, mask_of_bytes

Words = NDArray[np.uint64]


def words_of_flags(flags: NDArray[np.bool_]) -> Words:
    """Each row of a boolean table as words."""
    words = np.zeros((*flags.shape[:-1], -(-flags.shape[-1] // 64) * 8), np.uint8)
    words[..., : -(-flags.shape[-1] // 8)] = np.packbits(flags, axis=-1, bitorder="little")
    return words.view(np.uint64)


def flags_of_words(words: Words, size: int | None = None) -> NDArray[np.bool_]:
    """The first `size` bits of each row of words, or all."""
    return np.unpackbits(words.view(np.uint8), -1, size, "little").view(bool)


def words_of_masks(masks: Iterable[int], n_words: int) -> Words:
    data = bytearray().join([bytes_of(mask, 8 * n_words) for mask in masks])
    return np.frombuffer(data, np.uint64).reshape(-1, n_words)


def flags_of_masks(masks: Iterable[int], size: int) -> NDArray[np.bool_]:
    return flags_of_words(words_of_masks(masks, size // 64 + 1), size)


def masks_of_flags(flags: NDArray[np.bool_]) -> Iterator[int]:
    """A mask for each row of a table that has at least one column."""
    rows = np.ascontiguousarray(np.packbits(flags, axis=1, bitorder="little"))
    return map(mask_of_bytes, rows.view(f"V{rows.shape[1]}").ravel().tolist())


def transposed(words: Words, size: int) -> Words:
    """One row of words for each of the `size` bits of a row."""
    step = 1 + (1 << 18) // (len(words) + 1)
    blocks = (words[:, low : low + step] for low in range(0, max(words.shape[1], 1), step))
    return np.concatenate([words_of_flags(flags_of_words(b.copy()).T) for b in blocks])[:size]
