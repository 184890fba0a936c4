"""One seeded descent of the lattice for many queries, which share the steps that they agree on.

What happens at a concept depends only on its extent and on a seed made from the path to it, so a
query's descent is the same whichever other queries come with it.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from fca.engine.kernels.binned_atoms import BinnedAtoms
from fca.engine.kernels.compiler import inline, kernel
from fca.engine.kernels.intrinsics import Pointer, at
from fca.engine.kernels.seeded_cuts import Candidates, Cutting, nominate
from fca.engine.kernels.seeded_sample import (
    CHILD,
    FEATURE,
    Objects,
    Sample,
    below,
    mixed,
    take_all,
    take_some,
)

ONE = np.uint64(1)

# A frame of the stack is a concept to visit: its last atom, its depth, its parent's run of
# `extents`, where its own run is to start, and the run of `queries` that have yet to leave it.
ATOM, DEPTH, START, SIZE, PLACE, FIRST, LAST = range(FRAME := 7)


class Job(NamedTuple):
    cutting: Cutting
    objects: Objects
    has: Any  # the queries of each atom, as words
    width: int  # the number of features that compete at a step


class Scratch(NamedTuple):
    extents: Any  # all objects in order of class, and then the extents that will be needed again
    queries: Any  # those of each concept on the path are a run of this array
    stack: Any
    path: Any
    seeds: Any  # of the concepts on the path
    order: Any  # of the features
    swaps: Any
    sample: Sample
    candidates: Candidates


class Ends(NamedTuple):
    """The concepts at which descents end."""

    of_query: Any
    counts: Any
    supports: Any
    paths: Any
    depths: Any


@inline
def _narrow(binned: BinnedAtoms, atom: int, given: Pointer, size: int, kept: Pointer) -> int:
    """Copy the objects that have an atom, in their order, and return their number."""
    feature, end = 0, len(binned.sizes)
    while end - feature > 1:
        middle = (feature + end) // 2
        feature, end = (middle, end) if binned.first[middle] <= atom else (feature, middle)
    codes, count = at(binned.codes, feature * binned.codes.shape[1]), 0
    low, span = np.uint64(binned.low[atom]), np.uint64(binned.high[atom] - binned.low[atom])
    if binned.negated[atom]:
        for place in range(size):
            row = kept[count] = given[place]
            count += (codes[row] != 0) & (codes[row] - low > span)
    else:
        for place in range(size):
            row = kept[count] = given[place]
            count += codes[row] - low <= span
    return count


@inline
def _follow(job: Job, scratch: Scratch, count: int, frame: Any, top: int) -> int:
    """Send each of a frame's queries to the best candidate that it has. Returns the stack's top."""
    queries, atoms, gains = scratch.queries, scratch.candidates.atoms, scratch.candidates.gains
    while count and frame[FIRST] < frame[LAST]:
        best = 0
        for place in range(1, count):
            if gains[place] > gains[best]:
                best = place
        atom, end = atoms[best], frame[FIRST]
        count -= 1
        atoms[best], gains[best] = atoms[count], gains[count]
        has = at(job.has, atom * job.has.shape[1])
        for place in range(frame[FIRST], frame[LAST]):
            query = np.int64(queries[place])
            queries[place], queries[end] = queries[end], query
            end += np.int64(has[query >> 6] >> np.uint64(query & 63) & ONE)
        if end > frame[FIRST]:
            child = at(scratch.stack, top * FRAME)
            child[ATOM], child[DEPTH] = atom, frame[DEPTH] + 1
            child[START], child[SIZE] = frame[START], frame[SIZE]
            child[PLACE] = frame[START] + frame[SIZE]
            child[FIRST], child[LAST] = frame[FIRST], end
            frame[FIRST] = end
            top += 1
    return top


@inline
def _branch(job: Job, scratch: Scratch, frame: Any, top: int) -> int:
    """Draw features, `width` useful ones at a time, until each query has a candidate to follow."""
    order, seed, drawn = scratch.order, scratch.seeds[frame[DEPTH]], 0
    while drawn < len(order) and frame[FIRST] < frame[LAST]:
        count = useful = 0
        while drawn < len(order) and useful < job.width:
            other = scratch.swaps[drawn] = drawn + below(seed, FEATURE + drawn, len(order) - drawn)
            order[drawn], order[other] = order[other], order[drawn]
            before, sample, found = count, scratch.sample, scratch.candidates
            count = nominate(job.cutting, sample, found, count, order[drawn], seed)
            useful += count > before
            drawn += 1
        top = _follow(job, scratch, count, frame, top)
    for place in range(drawn - 1, -1, -1):
        other = scratch.swaps[place]
        order[place], order[other] = order[other], order[place]
    return top


@inline
def _put_busiest_last(stack: Any, bottom: int, top: int) -> None:
    """The child with the most queries is visited last, and overwrites its parent's extent.

    Any other has at most half of the queries, so few extents are held at once.
    """
    last = at(stack, bottom * FRAME)
    for place in range(bottom + 1, top):
        other = at(stack, place * FRAME)
        if other[LAST] - other[FIRST] > last[LAST] - last[FIRST]:
            for field in range(FRAME):
                last[field], other[field] = other[field], last[field]
    if last[DEPTH] > 1:  # the top's extent serves every seed
        last[PLACE] = last[START]


@inline
def _is_mixed(job: Job, scratch: Scratch, extent: Any, depth: int, is_drawn: bool) -> bool:
    """Fill the sample, and say whether it has more than one class."""
    if len(extent) > job.objects.max_sample:
        take_some(job.objects, scratch.sample, extent, scratch.seeds[0], scratch.seeds[depth])
    else:
        take_all(job.objects, scratch.sample, extent, scratch.seeds[0], is_drawn)
    present = 0
    for total in scratch.sample.totals:
        present += total > 0
    return present > 1


@inline
def _finish(job: Job, scratch: Scratch, extent: Any, frame: Any, ends: Ends, end: int) -> None:
    for label in range(ends.counts.shape[1]):
        ends.counts[end, label] = 0
    for row in extent:
        ends.counts[end, job.objects.classes[row]] += job.objects.weights[row]
    for place in range(frame[FIRST], frame[LAST]):
        ends.of_query[scratch.queries[place]] = end
    for place in range(frame[DEPTH]):
        ends.paths[end, place] = scratch.path[place]
    ends.supports[end], ends.depths[end] = len(extent), frame[DEPTH]


@kernel
def descend(job: Job, scratch: Scratch, ends: Ends) -> int:
    """Take all queries from the top concept to their ends, and return the number of those."""
    stack, frame, count, top = scratch.stack, scratch.stack[-1], 0, 1
    root = stack[0]
    root[DEPTH], root[START], root[SIZE] = 0, 0, len(job.objects.classes)
    root[FIRST], root[LAST] = 0, len(scratch.queries)
    while top:
        top -= 1
        for place in range(FRAME):
            frame[place] = stack[top, place]
        atom, depth = frame[ATOM], frame[DEPTH]
        is_drawn = depth > 0 and frame[SIZE] <= job.objects.max_sample
        if depth:
            given, kept = at(scratch.extents, frame[START]), at(scratch.extents, frame[PLACE])
            frame[SIZE] = _narrow(job.cutting.binned, atom, given, frame[SIZE], kept)
            frame[START] = frame[PLACE]
            scratch.path[depth - 1] = atom
            scratch.seeds[depth] = mixed(scratch.seeds[depth - 1], CHILD + atom)
        extent = scratch.extents[frame[START] : frame[START] + frame[SIZE]]
        bottom = top
        if depth < len(scratch.path) and _is_mixed(job, scratch, extent, depth, is_drawn):
            top = _branch(job, scratch, frame, top)
        if top > bottom:
            _put_busiest_last(stack, bottom, top)
        if frame[FIRST] < frame[LAST]:
            _finish(job, scratch, extent, frame, ends, count)
            count += 1
    return count
