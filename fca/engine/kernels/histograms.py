"""One step of a descent: what some rows weigh under every atom, by one histogram a feature."""

from __future__ import annotations

from typing import Any, NamedTuple

from fca.engine.kernels.binned_atoms import BinnedAtoms
from fca.engine.kernels.compiler import inline, kernel, step
from fca.engine.kernels.intrinsics import Pointer, at

BLOCK = 4096


class Tally(NamedTuple):
    starts: Any  # where the bins of each feature begin
    bins: Any  # for each code, the number of its rows and then their sums
    totals: Any  # the same for each atom, as columns


@inline
def pour(codes: Pointer, rows: Any, weights: Pointer, width: int, bins: Pointer) -> None:
    for place in range(len(rows)):
        own = at(bins, (width + 1) * codes[rows[place]])
        own[0] += 1
        for column in range(width):
            own[column + 1] += weights[width * place + column]


@step
def _fill(binned: BinnedAtoms, rows: Any, weights: Any, tally: Tally) -> None:
    """A block of rows stays in the cache for all features, and a fixed width unrolls the loop."""
    width = weights.shape[1]
    for low in range(0, len(rows), BLOCK):
        block, given = rows[low : low + BLOCK], at(weights, low * width)
        for feature in range(len(binned.sizes)):
            codes = at(binned.codes, feature * binned.codes.shape[1])
            bins = at(tally.bins, tally.starts[feature] * (width + 1))
            if width == 2:
                pour(codes, block, given, 2, bins)
            else:
                pour(codes, block, given, width, bins)


@step
def _read(binned: BinnedAtoms, feature: int, tally: Tally) -> None:
    """Turn a feature's bins into running sums, and take each atom's range from them."""
    width, last = tally.bins.shape[1], binned.sizes[feature] - 1
    bins = at(tally.bins, tally.starts[feature] * width)
    for column in range(width):
        bins[column] = 0
    for cell in range(last * width):
        bins[cell + width] += bins[cell]
    for atom in range(binned.first[feature], binned.first[feature + 1]):
        below, upto = at(bins, (binned.low[atom] - 1) * width), at(bins, binned.high[atom] * width)
        for column in range(width):
            if binned.negated[atom]:
                total = below[column] + (bins[last * width + column] - upto[column])
            else:
                total = upto[column] - below[column]
            tally.totals[column, atom] = total


@kernel
def tally_atoms(binned: BinnedAtoms, rows: Any, weights: Any, tally: Tally) -> None:
    """Fill `tally.totals`. `weights` has one row for each of `rows`, and the bins must be 0."""
    _fill(binned, rows, weights, tally)
    for feature in range(len(binned.sizes)):
        _read(binned, feature, tally)


@kernel
def narrow(binned: BinnedAtoms, feature: int, atom: int, rows: Any, weights: Any) -> int:
    """Move the rows that have an atom to the front, with their weights, and count them."""
    low, high, negated = binned.low[atom], binned.high[atom], binned.negated[atom]
    codes, cells = at(binned.codes, feature * binned.codes.shape[1]), at(weights, 0)
    kept, width = 0, weights.shape[1]
    for place in range(len(rows)):
        code = codes[rows[place]]
        rows[kept] = rows[place]
        for column in range(width):
            cells[kept * width + column] = cells[place * width + column]
        kept += (code != 0) & (((low <= code) & (code <= high)) != negated)
    return kept
