"""How many objects of an extent have each attribute, for many extents at once."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.bits.masks import positions_of
from fca.bits.words import (
    words_of_masks,
)

MAX_PACKED_WORDS = 1 << 15


@dataclass(frozen=True)
class Overlaps:
    """Counts on the packed columns of a table or, if it is too large for that, on its rows."""

    incidence: Incidence

    def __call__(self, extents: list[int]) -> NDArray[np.int64]:
        """For each extent and each column, the number of objects in both."""
        width, n_words = self.incidence.n_columns, self.incidence.n_rows // 64 + 1
        if width * n_words > MAX_PACKED_WORDS:
            return np.array([self._by_rows(extent) for extent in extents])
        counts = np.zeros((len(extents), width), np.int64)
        for words, columns in zip(words_of_masks(extents, n_words).T, self._columns, strict=True):
            used = slice(None) if words.all() else np.flatnonzero(words)
            counts[used] += np.bitwise_count(words[used, None] & columns)
        return counts

    @cached_property
    def _columns(self) -> NDArray[np.uint64]:
        masks = list(map(self.incidence.column_mask, range(self.incidence.n_columns)))
        return words_of_masks(masks, self.incidence.n_rows // 64 + 1).T.copy()

    def _by_rows(self, extent: int) -> NDArray[np.intp]:
        crosses = self.incidence.take(np.array(positions_of(extent), np.intp)).indices
        return np.bincount(crosses, minlength=self.incidence.n_columns)
