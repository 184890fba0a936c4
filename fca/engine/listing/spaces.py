"""A context's atoms, prepared for the kernel that suits their shape."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from fca.bits.incidence import Incidence
from fca.bits.masks import mask_of_flags
from fca.engine.kernels import chain_search, matrix_search
from fca.engine.kernels.frames import FRAME, ROWS
from fca.engine.kernels.row_nodes import Table
from fca.engine.listing.walks import Task, Walk
from patterns import Atom, Chain

FIRST_FRAMES = 64
FIRST_ARENA = 1 << 18
SHORT_CHAIN = 4
MOST_CELLS = 50_000_000


class Space(Protocol):
    """Rows and columns to search, for the concepts with at least `least` rows, and at least one."""

    n_rows: int
    n_columns: int
    least: int
    has_full_row: bool  # whether some row has every column, so that no concept is without rows
    whole: Task

    @property
    def incidence(self) -> Incidence: ...

    def column_mask(self, column: int) -> int: ...

    def walk(self) -> Walk: ...


class MatrixSpace:
    """The frequent columns of a binary matrix, numbered by rising support."""

    def __init__(self, incidence: Incidence, least: int) -> None:
        self.n_rows, self.least = incidence.n_rows, max(least, 1)
        self.has_full_row = incidence.has_full_row
        counts = np.zeros(incidence.n_columns, np.int64)
        matrix_search.count_columns(incidence.indices, counts)
        kept = np.argsort(counts, kind="stable")[np.count_nonzero(counts < self.least) :]
        self.n_columns = len(kept)
        self.whole = Task((), 0, 1)
        numbers = np.full(incidence.n_columns, -1, np.int32)
        numbers[kept] = np.arange(len(kept))
        self._indptr = np.empty(self.n_rows + 1, np.int64)
        self._indices = np.empty(counts[kept].sum() + 1, np.int32)
        matrix_search.renumber(
            incidence.indptr, incidence.indices, numbers, self._indptr, self._indices
        )

    @cached_property
    def incidence(self) -> Incidence:
        return Incidence.from_lengths(np.diff(self._indptr), self._indices[:-1], self.n_columns)

    def column_mask(self, column: int) -> int:
        return self.incidence.column_mask(column)

    def walk(self) -> Walk:
        # The stand-in frame has one candidate: column 0 in name, with all rows in its list.
        start = [0, 0, 4, 4 + self.n_rows]
        arena = np.empty(FIRST_ARENA + 2 * self.n_rows, np.int64)
        arena[: start[-1]] = np.concatenate([start, np.arange(self.n_rows)])
        frames = np.zeros(FIRST_FRAMES, FRAME)
        frames[["kind", "keys", "passed", "first", "end"]][0] = ROWS, 1, 2, 2, start[-1]
        counts, frequent, places = np.zeros((3, self.n_columns + 1), np.int64)
        table = Table(self._indptr, self._indices, counts, frequent, places, self.least)
        return Walk(matrix_search.advance, table, frames, arena)


def suits_chains(atoms: Sequence[Atom | Chain], n_rows: int) -> bool:
    """Whether to step along chains, and not to spell them out as the columns of a matrix.

    For each concept, the matrix takes time with the length of the chains, and a step with the
    number of rows that it drops. The two were measured to be level where those numbers are.
    """
    length = dropped = 0
    for item in atoms:
        if isinstance(item, Chain):
            length += len(item.patterns)
            dropped += int(np.count_nonzero(item.levels < len(item.patterns)))
        else:
            length, dropped = length + 1, dropped + n_rows - len(item.rows)
    if length <= SHORT_CHAIN * len(atoms):
        return False
    return length / len(atoms) > dropped / length or length * n_rows > MOST_CELLS


class ChainSpace:
    """Chains of atoms; a lone atom is a chain of one."""

    def __init__(self, atoms: Sequence[Atom | Chain], n_rows: int, least: int) -> None:
        self.n_rows, self.least = n_rows, max(least, 1)
        lengths = [len(item.patterns) if isinstance(item, Chain) else 1 for item in atoms]
        self.n_columns = sum(lengths)
        self.whole = Task((), len(atoms), len(atoms) + 1)
        self._ends = np.cumsum(lengths, dtype=np.int32)
        self._levels = np.repeat(self._ends - lengths, n_rows).astype(np.int32).reshape(-1, n_rows)
        for levels, item in zip(self._levels, atoms, strict=True):
            if isinstance(item, Chain):
                levels += item.levels
            else:
                levels[item.rows] += 1
        self.has_full_row = bool((self._levels == self._ends[:, None]).all(axis=0).any())
        self._masks: dict[int, int] = {}

    @cached_property
    def incidence(self) -> Incidence:
        spans = zip(self._levels, [0, *self._ends], self._ends, strict=False)
        chains = [Chain(range(start, end), levels - start) for levels, start, end in spans]
        return Incidence.from_atoms(chains, self.n_rows)

    def column_mask(self, column: int) -> int:
        if column not in self._masks:
            levels = self._levels[self._ends.searchsorted(column, "right")]
            self._masks[column] = mask_of_flags(levels > column)
        return self._masks[column]

    def walk(self) -> Walk:
        # The stand-in frame has one more row, which is alone at the bottom of one more chain.
        # That child drops that row, and so is the top concept.
        n_chains, n_rows = len(self._ends) + 1, self.n_rows + 1
        levels = np.full((n_chains, n_rows), -1, np.int32)
        levels[0, :-1] = 0
        levels[1:, :-1] = self._levels
        levels[1:, -1] = self._ends
        rows = np.argsort(levels, axis=1, kind="stable").astype(np.int32)
        chains = chain_search.Chains(
            rows.ravel(),
            np.take_along_axis(levels, rows, axis=1).ravel(),
            np.concatenate([[0], self._ends], dtype=np.int32),
            np.zeros(n_rows, np.uint8),
            np.zeros(n_rows + 2, np.int64),
            self.least,
        )
        arena = np.empty(FIRST_ARENA + n_chains, np.int64)
        arena[:n_chains] = np.arange(n_chains) * n_rows
        frames = np.zeros(FIRST_FRAMES, FRAME)
        frames[0]["support"] = n_rows
        return Walk(chain_search.advance, chains, frames, arena)
