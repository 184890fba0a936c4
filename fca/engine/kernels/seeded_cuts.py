"""The candidates of one step of a seeded descent: the atoms at random cuts, and their gains."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from fca.engine.kernels.binned_atoms import BinnedAtoms
from fca.engine.kernels.compiler import inline
from fca.engine.kernels.intrinsics import Pointer, at
from fca.engine.kernels.seeded_sample import CUT, Sample, below


class Cutting(NamedTuple):
    """The atoms whose ranges end between the codes c and c + 1 of feature f are a run of `atoms`
    that begins at `starts[first[f] + c]`."""

    binned: BinnedAtoms
    first: Any
    starts: Any
    atoms: Any
    cuts: int  # drawn in each feature
    min_weight: float  # of the sample of a concept


class Candidates(NamedTuple):
    atoms: Any
    gains: Any
    codes: Any  # of the sample, in the feature at hand


@inline
def _gather(given: Pointer, rows: Pointer, size: int, codes: Pointer) -> tuple[int, int, bool]:
    """Copy the sample's codes. Returns the least and the largest above 0, and if there is a 0."""
    for place in range(size):
        codes[place] = given[rows[place]]
    lowest = least = np.uint8(255)
    most = np.uint8(0)
    for place in range(size):
        code = codes[place]
        lowest, least, most = min(lowest, code), min(least, np.uint8(code - 1)), max(most, code)
    return int(np.int64(least)) + 1, int(np.int64(most)), bool(lowest == 0)


@inline
def _gain(job: Cutting, sample: Sample, codes: Pointer, atom: int) -> float:
    """The purity of both sides of an atom's split, or -1 if it does not split the sample."""
    low, span = np.uint8(job.binned.low[atom]), job.binned.high[atom] - job.binned.low[atom]
    negated, weights, start = job.binned.negated[atom], at(sample.weights, 0), 0
    inside = outside = inside_squares = outside_squares = 0.0
    for label in range(len(sample.totals)):
        total, end = 0, sample.ends[label]
        for place in range(start, end):
            is_within = np.uint8(codes[place] - low) <= np.uint8(span)
            total += weights[place] * ((codes[place] != 0) & (is_within != negated))
        count, rest, start = float(total), float(sample.totals[label] - total), end
        inside, inside_squares = inside + count, inside_squares + count * count
        outside, outside_squares = outside + rest, outside_squares + rest * rest
    if inside < job.min_weight or outside == 0:
        return -1.0
    return inside_squares / inside + outside_squares / outside


@inline
def nominate(
    job: Cutting, sample: Sample, found: Candidates, count: int, feature: int, seed: Any
) -> int:
    """Add a feature's atoms that split the sample to `count` candidates, and count them all."""
    given, codes = at(job.binned.codes, feature * job.binned.codes.shape[1]), at(found.codes, 0)
    least, most, has_uncoded = _gather(given, at(sample.rows, 0), sample.ends[-1], codes)
    lowest = least - has_uncoded  # code 0 is parted from the others by a cut below them
    for draw in range(min(job.cuts, most - lowest)):
        cut = lowest + below(seed, CUT + feature * job.cuts + draw, most - lowest)
        cut += job.first[feature]
        for place in range(job.starts[cut], job.starts[cut + 1]):
            atom = found.atoms[count] = job.atoms[place]
            found.gains[count] = _gain(job, sample, codes, atom)
            count += found.gains[count] >= 0
    return count
