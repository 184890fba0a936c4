"""Which rows some rules cover, as a matrix of 0 and 1 that is kept in bits."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from learners.ender.losses import Table

BLOCK = 1 << 22  # cells that are numbers at one time
MOST_PRODUCTS = 5e10
MOST_LEVELS = 64
LEVELS_AN_OCTAVE = 4


class Coverage:
    """One line for the default rule, which covers every row, and then one for each rule."""

    def __init__(self, packed: Iterable[NDArray[np.uint8]], size: int) -> None:
        self.bits = np.array([np.packbits(np.ones(size, bool)), *packed])
        self.size = size

    @classmethod
    def of(cls, flags: Iterable[NDArray[np.bool_]], size: int) -> Coverage:
        return cls(map(np.packbits, flags), size)

    def __len__(self) -> int:
        return len(self.bits)

    def flags(self, line: int) -> NDArray[np.bool_]:
        return np.unpackbits(self.bits[line], count=self.size).view(bool)

    def take(self, lines: list[int] | range) -> Coverage:
        """The default rule and some others."""
        return Coverage(self.bits[lines], self.size)

    def scores(self, responses: Table) -> Table:
        """The sum of each row's responses."""
        return np.vstack([block.T @ responses for _, block in self._blocks()])

    def sums(self, table: Table) -> Table:
        """The sum of each line's rows."""
        return np.sum([block @ table[rows] for rows, block in self._blocks()], axis=0)

    def overlaps(self, weights: Table) -> Table:
        """For each two lines, the weight of the rows that both cover."""
        total = np.zeros((len(self), len(self)))
        for rows, block in self._blocks():
            scaled = block * np.sqrt(weights[rows])
            total += scaled @ scaled.T
        return total

    def affordable(self, weights: Table) -> Table:
        """Positive weights, rounded to a few levels if all their overlaps would take long."""
        if len(self) ** 2 * self.size <= MOST_PRODUCTS:
            return weights
        octaves = np.minimum(np.log2(weights.max() / weights), MOST_LEVELS / LEVELS_AN_OCTAVE - 1)
        levels = (octaves * LEVELS_AN_OCTAVE).astype(np.intp)
        return np.bincount(levels, weights)[levels] / np.bincount(levels)[levels]

    def overlaps_by_line(self, weights: Table) -> Callable[[int], Table]:
        """A line of `overlaps` when it is asked for. Rows of one weight need only a bit count."""
        levels, codes = np.unique(weights, return_inverse=True)
        if len(levels) > MOST_LEVELS:
            return self.overlaps(weights).__getitem__
        groups = [np.flatnonzero(codes == code) for code in range(len(levels))]
        # Each level starts a new word. The padding is a further row, which no line covers.
        groups = [np.pad(rows, (0, -len(rows) % 64), constant_values=-1) for rows in groups]
        order, ends = np.concatenate(groups), np.cumsum([len(rows) // 64 for rows in groups])
        words = np.empty((ends[-1], len(self)), np.uint64)
        for line in range(len(self)):
            flags = np.append(self.flags(line), False).take(order)
            words[:, line] = np.packbits(flags).view(np.uint64)
        parts = np.split(words, ends[:-1])
        return lambda line: (
            levels
            @ np.array(
                [
                    np.bitwise_count(part & part[:, [line]]).sum(axis=0, dtype=np.uint32)
                    for part in parts
                ]
            )
        )

    def _blocks(self) -> Iterator[tuple[slice, Table]]:
        step = 8 * max(BLOCK // (8 * len(self)), 64)
        for start in range(0, self.size, step):
            rows = slice(start, min(start + step, self.size))
            yield rows, self._whole if step >= self.size else self._block(rows)

    def _block(self, rows: slice) -> Table:
        bits = self.bits[:, rows.start // 8 :]
        return np.unpackbits(bits, axis=1, count=rows.stop - rows.start).astype(np.float64)

    @cached_property
    def _whole(self) -> Table:
        return self._block(slice(0, self.size))
