"""Atoms as ranges of small codes, so that one histogram scores all the atoms of a column."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class BinnedAtoms(NamedTuple):
    """Feature `f` gives object `i` the code `codes[f, i]`, below `sizes[f]`, and owns the atoms
    from `first[f]` up to `first[f + 1]`.

    An object with code 0 has none of them. One with code c has atom `a` if
    `(low[a] <= c <= high[a]) != negated[a]`. A column of numbers or labels is one feature. In any
    other column, each chain and each plain atom is a feature of its own.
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
