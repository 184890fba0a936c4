"""How many objects of an extent have each attribute, for many extents at once."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from fca.atom_table import AtomTable
from fca.base_context import BaseContext
from fca.context import Context
from fca.engine.listed import irreducible
from fca.engine.mining import find_concepts
from fca.incidence import Incidence
from fca.masks import positions_of
from fca.vocabulary import Vocabulary

MAX_PACKED_WORDS = 1 << 15


@dataclass(frozen=True)
class Columns:
    """The attributes of a context, arranged for counting."""

    context: BaseContext
    needs_atoms: bool

    @cached_property
    def table(self) -> AtomTable:
        """The atoms or, for stability where there are none, the irreducible extents."""
        context = self.context
        if self.needs_atoms or isinstance(context, Context):
            return AtomTable.of(context)
        if (atoms := context.atoms()) is not None:
            return AtomTable.of_atoms(context, atoms)
        columns = [*map(positions_of, irreducible([c._mask for c in find_concepts(context)]))]
        rows = np.fromiter(chain.from_iterable(columns), np.int32)
        incidence = Incidence.from_lengths([*map(len, columns)], rows, len(context)).transposed
        return AtomTable(Vocabulary(tuple(range(len(columns)))), incidence)

    @cached_property
    def links(self) -> NDArray[np.intp]:
        """Two rows: atoms, and under each one that is directly more general."""
        pairs = [
            (specific.bit_length() - 1, general)
            for specific, generals in self.table.vocabulary.structure()
            for general in positions_of(generals)
        ]
        return np.array(pairs, np.intp).reshape(-1, 2).T

    def counts(self, extents: list[int]) -> NDArray[np.int64]:
        """For each extent and each attribute, the number of objects in both."""
        width = len(self.table.vocabulary)
        if width * self._n_words > MAX_PACKED_WORDS:
            return np.array([self._counts_by_rows(extent) for extent in extents])
        counts = np.zeros((len(extents), width), np.int64)
        for words, columns in zip(self._packed(extents).T, self._packed_columns, strict=True):
            used = slice(None) if words.all() else np.flatnonzero(words)
            counts[used] += np.bitwise_count(words[used, None] & columns)
        return counts

    @property
    def _n_words(self) -> int:
        return len(self.context) // 64 + 1

    @cached_property
    def _packed_columns(self) -> NDArray[np.uint64]:
        return self._packed(map(self.table.column, range(len(self.table.vocabulary)))).T.copy()

    def _packed(self, masks: Iterable[int]) -> NDArray[np.uint64]:
        data = b"".join([mask.to_bytes(8 * self._n_words, "little") for mask in masks])
        return np.frombuffer(data, np.uint64).reshape(-1, self._n_words)

    def _counts_by_rows(self, extent: int) -> NDArray[np.intp]:
        incidence, rows = self.table.incidence, np.array(positions_of(extent), np.intp)
        lengths = incidence.indptr[rows + 1] - incidence.indptr[rows]
        shifts = np.repeat(incidence.indptr[rows + 1] - np.cumsum(lengths), lengths)
        crosses = incidence.indices[shifts + np.arange(len(shifts))]
        return np.bincount(crosses, minlength=incidence.n_columns)
