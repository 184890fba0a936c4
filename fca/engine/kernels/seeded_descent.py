"""One seeded descent of the lattice for many queries, which share the steps that they agree on.

What happens at a concept depends only on its extent and on a seed made from the path to it, so a
query's descent is the same whichever other queries come with it.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from fca.engine.kernels.compiler import inline, kernel, step
from fca.engine.scales import Scales

ONE = np.uint64(1)

# A frame of the stack is a concept to visit: its last atom, its depth, the end of its (until it is
# visited, its parent's) run of `objects`, and the run of `queries` that have yet to leave it.
ATOM, DEPTH, SIZE, FIRST, LAST = range(5)

# Each use of a concept's seed draws from its own stream.
SAMPLE, SCALE, CUT, CHILD = (use << 40 for use in range(4))


class Job(NamedTuple):
    scales: Scales
    classes: Any  # of each object
    sampled: Any  # the same, but one past the last class for an object outside the sample
    has: Any  # the queries of each atom, as words
    width: int  # the number of scales that compete at a step
    cuts: int  # drawn in each
    min_support: int


class Scratch(NamedTuple):
    objects: Any  # the extent of each concept on the path is a run of this array
    queries: Any  # and so are its queries
    stack: Any
    path: Any
    seeds: Any  # of the concepts on the path
    order: Any  # of the scales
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
def _below(seed: Any, number: int, limit: int) -> int:
    return np.int64(((_mixed(seed, number) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))


@step
def _narrow(scales: Scales, atom: int, objects: Any) -> int:
    """Move the objects that have an atom to the front, and return their number."""
    low, high = 0, len(scales.sizes)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if scales.first[middle] <= atom else (low, middle)
    codes, count = scales.codes[low], 0
    low, high, negated = scales.low[atom], scales.high[atom], scales.negated[atom]
    for at in range(len(objects)):
        row = objects[at]
        code = codes[row]
        objects[at], objects[count] = objects[count], row
        count += (code != 0) & (((low <= code) & (code <= high)) != negated)
    return count


@step
def _gain(job: Job, scratch: Scratch, atom: int, size: int) -> float:
    """The purity of both sides of an atom's split, or -1 if it does not split the sample."""
    scales, below, totals = job.scales, scratch.histogram, scratch.totals
    inside = outside = 0
    inside_squares = outside_squares = 0.0
    for label in range(len(totals) - 1):
        count = below[scales.high[atom], label] - below[scales.low[atom] - 1, label]
        if scales.negated[atom]:
            count = below[size - 1, label] - count
        rest = totals[label] - count
        inside, outside = inside + count, outside + rest
        inside_squares += count * count
        outside_squares += rest * rest
    if inside < job.min_support or outside == 0:
        return -1.0
    return inside_squares / inside + outside_squares / outside


@step
def _nominate(job: Job, scratch: Scratch, scale: int, extent: Any, seed: Any, count: int) -> int:
    """Add a scale's atoms that split the extent to the candidates, and return their new number."""
    scales, below = job.scales, scratch.histogram
    codes, size, outside = scales.codes[scale], scales.sizes[scale], len(scratch.totals) - 1
    for code in range(size):
        for label in range(outside + 1):
            below[code, label] = 0
    for row in extent:
        below[codes[row], job.sampled[row]] += 1
    least, most = size, 0
    for label in range(outside):
        below[0, label] = 0
        for code in range(1, size):
            if below[code, label]:
                least, most = min(least, code), max(most, code)
            below[code, label] += below[code - 1, label]
    if most == 0:
        return count
    for draw in range(min(job.cuts, max(most - least, 1))):
        cut = least + _below(seed, CUT + scale * job.cuts + draw, most - least)
        for atom in range(scales.first[scale], scales.first[scale + 1]):
            if least == most or scales.high[atom] == cut or scales.low[atom] == cut + 1:
                gain = _gain(job, scratch, atom, size)
                if gain >= 0:
                    scratch.atoms[count], scratch.gains[count] = atom, gain
                    count += 1
    return count


@step
def _follow(job: Job, scratch: Scratch, count: int, frame: Any, top: int) -> int:
    """Send each of a frame's queries to the best candidate that it has. Returns the stack's top."""
    queries = scratch.queries
    while count and frame[FIRST] < frame[LAST]:
        best = 0
        for at in range(1, count):
            if scratch.gains[at] > scratch.gains[best]:
                best = at
        atom, end = scratch.atoms[best], frame[FIRST]
        count -= 1
        scratch.atoms[best], scratch.gains[best] = scratch.atoms[count], scratch.gains[count]
        has = job.has[atom]
        for at in range(frame[FIRST], frame[LAST]):
            query = np.int64(queries[at])
            queries[at], queries[end] = queries[end], query
            end += np.int64(has[query >> 6] >> np.uint64(query & 63) & ONE)
        if end > frame[FIRST]:
            child = scratch.stack[top]
            child[ATOM], child[DEPTH], child[SIZE] = atom, frame[DEPTH] + 1, frame[SIZE]
            child[FIRST], child[LAST] = frame[FIRST], end
            frame[FIRST] = end
            top += 1
    return top


@step
def _branch(job: Job, scratch: Scratch, frame: Any, top: int) -> int:
    """Draw scales, `width` useful ones at a time, until each query has a candidate to follow."""
    order, seed, extent = scratch.order, scratch.seeds[frame[DEPTH]], scratch.objects[: frame[SIZE]]
    drawn = 0
    while drawn < len(order) and frame[FIRST] < frame[LAST]:
        count = useful = 0
        while drawn < len(order) and useful < job.width:
            other = scratch.swaps[drawn] = drawn + _below(seed, SCALE + drawn, len(order) - drawn)
            order[drawn], order[other] = order[other], order[drawn]
            before, count = count, _nominate(job, scratch, order[drawn], extent, seed, count)
            useful += count > before
            drawn += 1
        top = _follow(job, scratch, count, frame, top)
    for at in range(drawn - 1, -1, -1):
        other = scratch.swaps[at]
        order[at], order[other] = order[other], order[at]
    return top


@step
def _is_mixed(job: Job, totals: Any, extent: Any) -> bool:
    for label in range(len(totals)):
        totals[label] = 0
    for row in extent:
        totals[job.sampled[row]] += 1
    present = 0
    for label in range(len(totals) - 1):
        present += totals[label] > 0
    return present > 1


@step
def _finish(job: Job, scratch: Scratch, frame: Any, ends: Ends, end: int) -> None:
    for label in range(ends.counts.shape[1]):
        ends.counts[end, label] = 0
    for row in scratch.objects[: frame[SIZE]]:
        ends.counts[end, job.classes[row]] += 1
    for at in range(frame[FIRST], frame[LAST]):
        ends.of_query[scratch.queries[at]] = end
    for at in range(frame[DEPTH]):
        ends.paths[end, at] = scratch.path[at]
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
        for at in range(len(frame)):
            frame[at] = stack[top, at]
        atom, depth = frame[ATOM], frame[DEPTH]
        if depth:
            frame[SIZE] = _narrow(job.scales, atom, scratch.objects[: frame[SIZE]])
            scratch.path[depth - 1] = atom
            scratch.seeds[depth] = _mixed(scratch.seeds[depth - 1], CHILD + atom)
        extent = scratch.objects[: frame[SIZE]]
        if depth < len(scratch.path) and _is_mixed(job, scratch.totals, extent):
            top = _branch(job, scratch, frame, top)
        if frame[FIRST] < frame[LAST]:
            _finish(job, scratch, frame, ends, count)
            count += 1
    return count
