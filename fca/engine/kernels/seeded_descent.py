"""One seeded descent of the lattice for many queries, which share the steps that they agree on.

What happens at a concept depends only on its extent and on a seed made from the path to it, so a
query's descent is the same whichever other queries come with it.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from fca.engine.kernels.binned_atoms import BinnedAtoms
from fca.engine.kernels.compiler import inline, kernel
from fca.engine.kernels.intrinsics import at

ONE = np.uint64(1)

# A frame of the stack is a concept to visit: its last atom, its depth, the end of its (until it is
# visited, its parent's) run of `objects`, and the run of `queries` that have yet to leave it.
ATOM, DEPTH, SIZE, FIRST, LAST = range(5)

# Each use of a concept's seed draws from its own stream.
SAMPLE, FEATURE, CUT, CHILD = (use << 40 for use in range(4))


class Edges(NamedTuple):
    """The atoms whose ranges end between the codes c and c + 1 of feature f, as a run of `atoms`
    that begins at `starts[first[f] + c]`."""

    first: Any
    starts: Any
    atoms: Any


class Job(NamedTuple):
    binned: BinnedAtoms
    edges: Edges
    classes: Any  # of each object
    sampled: Any  # the same, but one past the last class for an object outside the sample
    has: Any  # the queries of each atom, as words
    width: int  # the number of features that compete at a step
    cuts: int  # drawn in each
    min_support: int


class Scratch(NamedTuple):
    objects: Any  # the extent of each concept on the path is a run of this array
    queries: Any  # and so are its queries
    stack: Any
    path: Any
    seeds: Any  # of the concepts on the path
    order: Any  # of the features
    swaps: Any
    totals: Any  # the sampled class counts of the extent
    histogram: Any
    atoms: Any  # the candidates
    gains: Any


class Ends(NamedTuple):
    """The concepts at which descents end."""

    of_query: Any
    counts: Any
    paths: Any
    depths: Any


@inline
def _mixed(seed: Any, number: int) -> Any:
    """SplitMix64's output function."""
    z = seed + np.uint64(number + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inline
def _below(seed: Any, number: int, limit: int) -> Any:
    return np.int64(((_mixed(seed, number) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))


@inline
def _narrow(binned: BinnedAtoms, atom: int, objects: Any) -> int:
    """Move the objects that have an atom to the front, and return their number."""
    low, high = 0, len(binned.sizes)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if binned.first[middle] <= atom else (low, middle)
    codes, count = binned.codes[low], 0
    low, high, negated = binned.low[atom], binned.high[atom], binned.negated[atom]
    for place in range(len(objects)):
        row = objects[place]
        code = codes[row]
        objects[place], objects[count] = objects[count], row
        count += (code != 0) & (((low <= code) & (code <= high)) != negated)
    return count


@inline
def _tally(job: Job, scratch: Scratch, feature: int, extent: Any) -> tuple[int, int]:
    """Add the sample to the histogram, and return its least and its largest code above 0."""
    codes, sampled = at(job.binned.codes, feature * len(job.sampled)), at(job.sampled, 0)
    cells, outside = at(scratch.histogram, 0), len(scratch.totals) - 1
    least, most = 256, 0
    for row in extent:
        label = np.int64(sampled[row])
        code: Any = np.int64(codes[row]) if label < outside else 0
        cells[code * (outside + 1) + label] += 1
        least, most = min(least, code if code else 256), max(most, code)
    return least, most


@inline
def _gain(job: Job, scratch: Scratch, atom: int, least: int, most: int) -> float:
    """The purity of both sides of an atom's split, or -1 if it does not split the sample.

    Each row of the histogram from `least` to `most` must hold the sum of those up to it.
    """
    low, high = max(job.binned.low[atom], least), min(job.binned.high[atom], most)
    cells, stride = at(scratch.histogram, 0), len(scratch.totals)
    inside = outside = inside_squares = outside_squares = 0
    for label in range(stride - 1):
        count = 0
        if low <= high:
            count = cells[high * stride + label] - cells[(low - 1) * stride + label]
        if job.binned.negated[atom]:
            count = cells[most * stride + label] - count
        rest = scratch.totals[label] - count
        inside, inside_squares = inside + count, inside_squares + count * count
        outside, outside_squares = outside + rest, outside_squares + rest * rest
    if inside < job.min_support or outside == 0:
        return -1.0
    return inside_squares / inside + outside_squares / outside


@inline
def _nominate(job: Job, scratch: Scratch, feature: int, extent: Any, seed: Any, count: int) -> int:
    """Add a feature's atoms that split the extent to the candidates, and count those."""
    least, most = _tally(job, scratch, feature, extent)
    cells, stride, uncoded = at(scratch.histogram, 0), len(scratch.totals), 0
    for label in range(stride):
        uncoded += cells[label] * (label < stride - 1)
        cells[label] = 0
    lowest = least - (uncoded > 0)  # code 0 is parted from the others by a cut below them
    if lowest < most:
        for cell in range((least + 1) * stride, (most + 1) * stride):
            cells[cell] += cells[cell - stride]
        for draw in range(min(job.cuts, most - lowest)):
            cut = lowest + _below(seed, CUT + feature * job.cuts + draw, most - lowest)
            cut += job.edges.first[feature]
            for place in range(job.edges.starts[cut], job.edges.starts[cut + 1]):
                atom = job.edges.atoms[place]
                scratch.atoms[count] = atom
                scratch.gains[count] = _gain(job, scratch, atom, least, most)
                count += scratch.gains[count] >= 0
    for cell in range(least * stride, (most + 1) * stride):
        cells[cell] = 0
    return count


@inline
def _follow(job: Job, scratch: Scratch, count: int, frame: Any, top: int) -> int:
    """Send each of a frame's queries to the best candidate that it has. Returns the stack's top."""
    queries = scratch.queries
    while count and frame[FIRST] < frame[LAST]:
        best = 0
        for place in range(1, count):
            if scratch.gains[place] > scratch.gains[best]:
                best = place
        atom, end = scratch.atoms[best], frame[FIRST]
        count -= 1
        scratch.atoms[best], scratch.gains[best] = scratch.atoms[count], scratch.gains[count]
        has = job.has[atom]
        for place in range(frame[FIRST], frame[LAST]):
            query = np.int64(queries[place])
            queries[place], queries[end] = queries[end], query
            end += np.int64(has[query >> 6] >> np.uint64(query & 63) & ONE)
        if end > frame[FIRST]:
            child = scratch.stack[top]
            child[ATOM], child[DEPTH], child[SIZE] = atom, frame[DEPTH] + 1, frame[SIZE]
            child[FIRST], child[LAST] = frame[FIRST], end
            frame[FIRST] = end
            top += 1
    return top


@inline
def _branch(job: Job, scratch: Scratch, frame: Any, top: int) -> int:
    """Draw features, `width` useful ones at a time, until each query has a candidate to follow."""
    order, seed, extent = scratch.order, scratch.seeds[frame[DEPTH]], scratch.objects[: frame[SIZE]]
    drawn = 0
    while drawn < len(order) and frame[FIRST] < frame[LAST]:
        count = useful = 0
        while drawn < len(order) and useful < job.width:
            other = scratch.swaps[drawn] = drawn + _below(seed, FEATURE + drawn, len(order) - drawn)
            order[drawn], order[other] = order[other], order[drawn]
            before, count = count, _nominate(job, scratch, order[drawn], extent, seed, count)
            useful += count > before
            drawn += 1
        top = _follow(job, scratch, count, frame, top)
    for place in range(drawn - 1, -1, -1):
        other = scratch.swaps[place]
        order[place], order[other] = order[other], order[place]
    return top


@inline
def _is_mixed(job: Job, totals: Any, extent: Any) -> bool:
    for label in range(len(totals)):
        totals[label] = 0
    for row in extent:
        totals[job.sampled[row]] += 1
    present = 0
    for label in range(len(totals) - 1):
        present += totals[label] > 0
    return present > 1


@inline
def _finish(job: Job, scratch: Scratch, frame: Any, ends: Ends, end: int) -> None:
    for label in range(ends.counts.shape[1]):
        ends.counts[end, label] = 0
    for row in scratch.objects[: frame[SIZE]]:
        ends.counts[end, job.classes[row]] += 1
    for place in range(frame[FIRST], frame[LAST]):
        ends.of_query[scratch.queries[place]] = end
    for place in range(frame[DEPTH]):
        ends.paths[end, place] = scratch.path[place]
    ends.depths[end] = frame[DEPTH]


@kernel
def descend(job: Job, scratch: Scratch, ends: Ends, subsample: float) -> int:
    """Take all queries from the top concept to their ends, and return the number of those."""
    for row in range(len(job.classes)):
        is_sampled = _below(scratch.seeds[0], SAMPLE + row, 1 << 30) < subsample * (1 << 30)
        job.sampled[row] = job.classes[row] if is_sampled else len(scratch.totals) - 1
    stack, frame, count, top = scratch.stack, scratch.stack[-1], 0, 1
    root = stack[0]
    root[DEPTH], root[SIZE] = 0, len(scratch.objects)
    root[FIRST], root[LAST] = 0, len(scratch.queries)
    while top:
        top -= 1
        for place in range(len(frame)):
            frame[place] = stack[top, place]
        atom, depth = frame[ATOM], frame[DEPTH]
        if depth:
            frame[SIZE] = _narrow(job.binned, atom, scratch.objects[: frame[SIZE]])
            scratch.path[depth - 1] = atom
            scratch.seeds[depth] = _mixed(scratch.seeds[depth - 1], CHILD + atom)
        extent = scratch.objects[: frame[SIZE]]
        if depth < len(scratch.path) and _is_mixed(job, scratch.totals, extent):
            top = _branch(job, scratch, frame, top)
        if frame[FIRST] < frame[LAST]:
            _finish(job, scratch, frame, ends, count)
            count += 1
    return count
