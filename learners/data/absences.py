"""Which items or fragments a rule may say to be absent."""

from __future__ import annotations

from typing import Any

import numpy as np

from learners.data.criteria import information_gain
from learners.data.targets import Classes
from patterns import Column, Graphs, Lacking, Projected, Sequences, Sets, TaxonomySets

MAX_ABSENT = 500
MAX_CELLS = 10_000_000  # an absence is true of most rows, and lists them
MIN_SHARE = 0.01


def with_absences(column: Column, classes: Classes | None, most: int) -> Any:
    """A column's structure, able to say "lacks" if it is one of items or fragments.

    That is said of the atoms that tell most of the classes or, without those, that part the rows
    most evenly.
    """
    inner: Any = column.structure
    while isinstance(inner, Projected):
        inner = inner.structure
    if not most or not isinstance(inner, Sets | TaxonomySets | Sequences | Graphs):
        return column.structure
    structure: Any = column.structure
    n_rows, size = len(column.codes), len(column.distinct)
    known = classes or Classes(np.zeros(n_rows, np.intp), np.ones(n_rows))
    counts = known.counts_by(column.codes, size)
    by_extent: dict[bytes, Any] = {}
    for atom in structure.atoms(list(column), max(int(MIN_SHARE * n_rows), 1)) or ():
        if MIN_SHARE * n_rows <= len(atom.rows) < n_rows:
            by_extent.setdefault(np.unique(column.codes[atom.rows]).tobytes(), atom.pattern)
    if not by_extent:
        return structure
    sums = np.array([counts[np.frombuffer(codes, np.intp)].sum(axis=0) for codes in by_extent])
    totals = counts.sum(axis=0)
    merits = information_gain(sums, totals) if classes else -abs(sums[:, 0] - totals[0] / 2)
    best = np.argsort(-merits, kind="stable")[: min(most, MAX_CELLS // n_rows + 1)]
    patterns = list(by_extent.values())
    return Lacking(structure, [patterns[place] for place in np.sort(best)])


def completed(column: Column, structure: Any) -> Column | None:
    """A column under the structure that `with_absences` gave, if it need not be described again.

    It must be if some value is empty or missing, since only the values tell those two apart.
    """
    if structure is column.structure:
        return column
    if structure.top in column.distinct:
        return None
    return Column(structure, structure.completed(column.distinct), column.codes)
