"""Atoms as ranges of small codes, so that one histogram scores all the atoms of a column."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fca.engine.best.column_atoms import MAX_STEPS, ColumnAtoms
from fca.errors import LimitError
from fca.runtime.limits import MAX_MEMORY

MAX_CODE = 255


class Scales(NamedTuple):
    """Scale `s` gives object `i` the code `codes[s, i]`, below `sizes[s]`, and owns the atoms from
    `first[s]` up to `first[s + 1]`.

    An object with code 0 has none of them. One with code c has atom `a` if
    `(low[a] <= c <= high[a]) != negated[a]`. A column of numbers or labels is one scale. In any
    other column, each chain and each plain atom is a scale of its own.
    """

    codes: NDArray[np.uint8]
    sizes: NDArray[np.int64]
    first: NDArray[np.int64]
    low: NDArray[np.int64]
    high: NDArray[np.int64]
    negated: NDArray[np.bool_]

    def having(self, atom: int) -> NDArray[np.bool_]:
        """Which objects have an atom."""
        codes = self.codes[self.first.searchsorted(atom, "right") - 1]
        inside = (codes >= int(self.low[atom])) & (codes <= int(self.high[atom]))
        return ~inside & (codes > 0) if self.negated[atom] else inside


class _Scale(NamedTuple):
    codes: NDArray[Any]  # of the distinct descriptions
    low: Any
    high: Any
    negated: Any


def scales_of(columns: list[ColumnAtoms], n_objects: int) -> Scales:
    found = [(column, scale) for column in columns for scale in _column_scales(column)]
    if len(found) * n_objects > MAX_MEMORY:
        raise LimitError(
            f"{len(found):,} atoms of {n_objects:,} objects need more than {MAX_MEMORY:,} bytes. "
            "Raise min_support or use a projection"
        )
    codes = np.empty((len(found), n_objects), np.uint8)
    for row, (column, scale) in zip(codes, found, strict=True):
        scale.codes.astype(np.uint8).take(column.codes, out=row)
    scales = [scale for _, scale in found]
    return Scales(
        codes,
        sizes=np.array([int(scale.codes.max()) + 1 for scale in scales], np.int64),
        first=np.cumsum([0, *(len(scale.low) for scale in scales)], dtype=np.int64),
        low=np.array([low for scale in scales for low in scale.low], np.int64),
        high=np.array([high for scale in scales for high in scale.high], np.int64),
        negated=np.array([flag for scale in scales for flag in scale.negated], bool),
    )


def _column_scales(column: ColumnAtoms) -> Iterator[_Scale]:
    if column.patterns and (whole := _single_scale(column)):
        yield whole
        return
    for chain in column.chains:
        length = len(chain.patterns)
        if length > MAX_STEPS:
            raise LimitError(f"a chain of {length:,} atoms has no scale: make the table compact")
        yield _Scale(chain.levels, range(1, length + 1), [length] * length, [False] * length)
    for atom in range(len(column.patterns) - len(column.plain), len(column.patterns)):
        yield _Scale(column.flags(atom), [1], [1], [False])


def _single_scale(column: ColumnAtoms) -> _Scale | None:
    """One scale for all of a column's atoms, if some order of its descriptions allows it."""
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
    return _Scale(codes, low, high, negated)
