"""The steps of a descent as a premise that is short to read."""

from __future__ import annotations

from collections.abc import Container
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np

import fca
from patterns import Described, LabelSet


class Premises:
    """Writes a column's several `!=` as one set of labels."""

    def __init__(self, table: fca.AtomTable) -> None:
        self._table = table
        self._training = Described.of(table.context.structure, table.context.descriptions)
        self._seen = {
            place: frozenset().union(*(d.labels for d in column.distinct if _lists_labels(d)))
            for place, column in enumerate(self._training.columns)
            if hasattr(column.structure, "any_of")
        }
        self._of_column = cache(self._patterns)

    def novelties(self, rows: Described) -> list[tuple[int, ...]]:
        """For each row, the columns in which it has a label that no training row has."""
        found: list[tuple[int, ...]] = [()] * len(rows)
        for place, seen in self._seen.items():
            column = rows.columns[place]
            is_new = [_lists_labels(d) and not d.labels <= seen for d in column.distinct]
            for row in np.flatnonzero(np.take(is_new, column.codes)):
                found[row] += (place,)
        return found

    def of(self, atoms: list[int], novel: Container[int]) -> list[Any]:
        """The patterns of ascending atoms, for a row with new labels in the columns `novel`."""
        return [
            pattern
            for place, own in groupby(atoms, self._table.column)
            for pattern in self._of_column(place, place in novel, *own)
        ]

    def _patterns(self, place: int, is_novel: bool, *atoms: int) -> list[Any]:
        patterns = list(map(self._table.pattern, atoms))
        parts = [self._training.split(pattern)[place] for pattern in patterns]
        are_exclusions = all(isinstance(part, LabelSet) and part.excluded for part in parts)
        if len(parts) < 2 or place not in self._seen or not are_exclusions:
            return patterns
        excluded = frozenset().union(*(part.labels for part in parts))
        allowed = self._seen[place] - excluded
        is_shorter = len(allowed) <= len(excluded) and not is_novel
        labels = LabelSet(allowed) if is_shorter else LabelSet(excluded, excluded=True)
        return [self._training.lift(place, labels)]


def _lists_labels(description: Any) -> bool:
    return isinstance(description, LabelSet) and not description.excluded
