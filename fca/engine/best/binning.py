"""From the atoms of each column to `BinnedAtoms`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.best.column_atoms import MAX_STEPS, ColumnAtoms
from fca.engine.kernels.binned_atoms import BinnedAtoms
from fca.errors import LimitError
from fca.runtime.limits import MAX_MEMORY
from patterns import Atom

MAX_CODE = 255


class _Feature(NamedTuple):
    codes: NDArray[Any]  # of the distinct descriptions
    low: Any
    high: Any
    negated: Any


def binned_atoms(columns: list[ColumnAtoms], n_objects: int) -> BinnedAtoms:
    found = [(column, feature) for column in columns for feature in _features(column)]
    if len(found) * n_objects > MAX_MEMORY:
        raise LimitError(
            f"{len(found):,} atoms of {n_objects:,} objects need more than {MAX_MEMORY:,} bytes. "
            "Raise min_support or use a projection"
        )
    codes = np.empty((len(found), n_objects), np.uint8)
    for row, (column, feature) in zip(codes, found, strict=True):
        feature.codes.astype(np.uint8).take(column.codes, out=row)
    features = [feature for _, feature in found]
    return BinnedAtoms(
        codes,
        sizes=np.array([int(feature.codes.max()) + 1 for feature in features], np.int64),
        first=np.cumsum([0, *(len(feature.low) for feature in features)], dtype=np.int64),
        low=np.array([low for feature in features for low in feature.low], np.int64),
        high=np.array([high for feature in features for high in feature.high], np.int64),
        negated=np.array([flag for feature in features for flag in feature.negated], bool),
    )


def _features(column: ColumnAtoms) -> Iterator[_Feature]:
    """Atoms that the structure calls alternatives, such as "has" and "lacks", share a feature."""
    is_alternative = getattr(column.column.structure, "is_alternative", lambda _: False)
    runs: list[list[Atom]] = []
    for atom in column.plain:
        if runs and (column.are_disjoint or is_alternative(atom.pattern)):
            runs[-1].append(atom)
        else:
            runs.append([atom])
    head = next((place for place, run in enumerate(runs) if len(run) > 1), len(runs))
    yield from _unrelated_features(replace(column, plain=column.plain[:head]))
    for run in runs[head:]:
        if nested := _nested_feature(run, len(column.column.distinct)):
            yield nested
        else:
            yield from _unrelated_features(replace(column, chains=[], plain=run))


def _nested_feature(atoms: list[Atom], size: int) -> _Feature | None:
    """One feature for atoms of which each is followed by those within it, and meets no other."""
    if len(atoms) > MAX_CODE:
        return None
    codes = np.zeros(size, np.uint8)
    for code, atom in enumerate(atoms, 1):
        codes[atom.rows] = code
    low = [int(codes[atom.rows].min()) for atom in atoms]
    high = [int(codes[atom.rows].max()) for atom in atoms]
    upto = np.bincount(codes).cumsum()
    if (upto[high] - upto[np.subtract(low, 1)]).tolist() != [len(atom.rows) for atom in atoms]:
        return None
    return _Feature(codes, low, high, [False] * len(atoms))


def _unrelated_features(column: ColumnAtoms) -> Iterator[_Feature]:
    if column.patterns and (whole := _single_feature(column)):
        yield whole
        return
    for chain in column.chains:
        length = len(chain.patterns)
        if length > MAX_STEPS:
            raise LimitError(
                f"a chain of {length:,} atoms has too many bins: make the table compact"
            )
        yield _Feature(chain.levels, range(1, length + 1), [length] * length, [False] * length)
    for atom in range(len(column.patterns) - len(column.plain), len(column.patterns)):
        yield _Feature(column.flags(atom), [1], [1], [False])


def _single_feature(column: ColumnAtoms) -> _Feature | None:
    """One feature for all of a column's atoms, if some order of its descriptions allows it."""
    if len(column.column.distinct) > MAX_CODE + 1 or len(column.patterns) > 3 * MAX_CODE:
        return None
    has = column.flags(slice(None))
    order = np.flatnonzero(has.any(axis=0))
    if column.chains:
        order = order[
            np.lexsort((-column.chains[-1].levels[order], column.chains[0].levels[order]))
        ]
    has = has[:, order]
    negated = has[:, 0] & has[:, -1] & ~has.all(axis=1)
    inside = has != negated[:, None]
    low, high = inside.argmax(axis=1) + 1, len(order) - inside[:, ::-1].argmax(axis=1)
    if len(order) > MAX_CODE or (inside.sum(axis=1) != high - low + 1).any():
        return None
    codes = np.zeros(len(column.column.distinct), np.uint8)
    codes[order] = np.arange(1, len(order) + 1)
    return _Feature(codes, low, high, negated)
