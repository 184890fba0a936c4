"""The data as the expert of an exploration: does a set of columns determine another?

A table is given as codes, one row of them for each column, that are equal where the cells are. An
expert refutes a premise with a *counter-example*: a set of columns, as a mask, that holds the
premise and still does not determine the conclusion.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import positions_of
from fca.bits.words import flags_of_masks, masks_of_flags

Codes = NDArray[np.int32]

BATCH_CELLS = 1 << 14
PAIRS_FOR_A_PREMISE = 64
SAMPLED_ROWS = 3_000
MOST_SORTS = 256


class ExactExpert:
    """Its counter-examples are the columns on which two rows agree, so they serve all conclusions.

    It groups the rows by a hash of the premise's cells. If two groups share a hash, that can raise
    a false alarm, but cannot hide a fault: the pair then refutes nothing, and the premise is asked
    about again, with another hash.
    """

    def __init__(self, codes: Codes) -> None:
        self._codes, self._rows = codes, np.ascontiguousarray(codes.T)
        self._random = np.random.default_rng(0)
        self._hashes = self._new_hashes()
        self._keys: set[int] = set()
        self._examples = set(self._agreeing(*self._similar_rows()))

    def examples(self, conclusion: int) -> list[int]:
        return [agree for agree in self._examples if not agree >> conclusion & 1]

    def confirmed(self, premises: list[int], conclusion: int) -> Iterator[tuple[int, int]]:
        """The premises that hold, each with 0 rows that break it. The others leave examples."""
        yield from ((premise, 0) for premise in premises if premise in self._keys)
        fresh: list[int] = []
        unsettled = (p for p in premises if p not in self._keys and not _refuted(p, fresh))
        while batch := list(islice(unsettled, BATCH_CELLS // self._codes.shape[1] + 1)):
            leaders, values = self._leaders(batch), self._codes[conclusion]
            broken = values.take(leaders) != values
            are_keys = (leaders == np.arange(len(values))).all(axis=1)
            self._keys.update(compress(batch, are_keys))
            for premise, own, faults in zip(batch, leaders, broken, strict=True):
                if not len(rows := faults.nonzero()[0]):
                    yield premise, 0
                    continue
                rows = rows[:: len(rows) // PAIRS_FOR_A_PREMISE + 1]
                fresh.append(max(self._agreeing(rows, own[rows]), key=int.bit_count))
                self._examples.add(fresh[-1])
                if premise & ~fresh[-1]:
                    self._hashes = self._new_hashes()

    def _agreeing(self, first: Any, second: Any) -> Iterator[int]:
        return masks_of_flags(self._rows[first] == self._rows[second])

    def _leaders(self, premises: list[int]) -> NDArray[np.intp]:
        """For each premise and each row, the one row that stands for all with its hash."""
        width, size = self._codes.shape
        flags = flags_of_masks(premises, width)
        columns = np.sort(np.where(flags, np.arange(width), width))
        hashes = np.repeat(self._random.integers(2**62, size=(len(premises), 1)), size, axis=1)
        for column in columns.T[: flags.sum(axis=1).max()]:
            hashes ^= self._hashes[column]
        leaders = np.empty(hashes.size, np.intp)
        cells, hashes = np.arange(hashes.size), hashes.ravel()
        left = hashes
        while len(cells):  # each takes its slot of a table; those who lose it to others try again
            slots = left & (1 << (2 * len(cells)).bit_length()) - 1
            table = np.empty(slots.max() + 1, np.int32)
            table[slots] = cells
            leaders[cells] = winners = table.take(slots)
            lost = np.flatnonzero(hashes.take(winners) != left)
            cells, left = cells.take(lost), left.take(lost)
        return leaders.reshape(-1, size) - np.arange(0, len(hashes), size)[:, None]

    def _new_hashes(self) -> NDArray[np.int64]:
        """A hash of each cell, and then a column of zeros."""
        salts = (self._random.integers(2**62, size=codes.max() + 1) for codes in self._codes)
        hashes = [own.take(codes) for own, codes in zip(salts, self._codes, strict=True)]
        return np.array([*hashes, np.zeros_like(hashes[0])])

    def _similar_rows(self) -> tuple[Any, Any]:
        """Pairs to start with: the most alike neighbours, when each column in turn sorts first."""
        codes = self._codes[:, :SAMPLED_ROWS]
        order, pairs = np.arange(codes.shape[1]), []
        for column in [*codes, *codes][:MOST_SORTS]:
            order = order[np.argsort(column[order], kind="stable")]
            rows = self._rows[order]
            alike = np.argsort(-np.count_nonzero(rows[1:] == rows[:-1], axis=1), kind="stable")
            pairs.append(order[np.add.outer([0, 1], alike[:PAIRS_FOR_A_PREMISE])])
        first, second = np.concatenate(pairs, axis=1)
        return first, second


class TolerantExpert:
    """Accepts a dependency that holds without some `allowed` rows.

    No single pair refutes that. A counter-example is a largest set of columns that fails.
    """

    def __init__(self, codes: Codes, allowed: int) -> None:
        self._codes, self._allowed = codes, allowed
        self._examples: dict[int, list[int]] = {}
        self._coarse_first = np.argsort(codes.max(axis=1), kind="stable").tolist()

    def examples(self, conclusion: int) -> list[int]:
        return self._examples.setdefault(conclusion, [])

    def confirmed(self, premises: list[int], conclusion: int) -> Iterator[tuple[int, int]]:
        """The premises that hold, each with the number of rows that break it."""
        values, examples = self._codes[conclusion], self.examples(conclusion)
        known = len(examples)
        for premise in premises:
            if _refuted(premise, examples[known:]):
                continue
            groups = groups_of(self._codes, premise)
            if (count := _count_breaking(groups, values)) <= self._allowed:
                yield premise, count
                continue
            for column in self._coarse_first:
                if column != conclusion and not premise >> column & 1:
                    finer = _refined(groups, self._codes[column])
                    if _count_breaking(finer, values) > self._allowed:
                        premise, groups = premise | 1 << column, finer
            examples.append(premise)


def groups_of(codes: Codes, columns: int) -> NDArray[np.int64]:
    """A number for each row, equal where the rows agree on some columns."""
    groups = np.zeros(codes.shape[1], np.int64)
    for column in positions_of(columns):
        groups = _refined(groups, codes[column])
    return groups


def breaking_rows(groups: NDArray[np.int64], values: NDArray[Any]) -> NDArray[np.intp]:
    """The fewest rows without which each group has one value. Of equals, the first value stays."""
    _, firsts, parts, sizes = np.unique(_refined(groups, values), True, True, True)
    order = np.lexsort((firsts, -sizes, groups[firsts]))
    largest = order[np.diff(groups[firsts[order]], prepend=-1) > 0]
    return np.flatnonzero(~np.isin(parts, largest))


def _refuted(premise: int, examples: list[int]) -> bool:
    return any(premise & example == premise for example in examples)


def _refined(groups: NDArray[np.int64], values: NDArray[Any]) -> NDArray[np.int64]:
    """Groups split by a column. The numbers stay below 2³¹, so that the next product fits."""
    finer = groups * (int(values.max()) + 1) + values
    return finer if finer.max() < 2**31 else np.unique(finer, return_inverse=True)[1]


def _count_breaking(groups: NDArray[np.int64], values: NDArray[Any]) -> int:
    base = int(values.max()) + 1
    parts, sizes = np.unique(groups * base + values, return_counts=True)
    starts = np.flatnonzero(np.diff(parts // base, prepend=-1))
    return len(groups) - int(np.maximum.reduceat(sizes, starts).sum())
