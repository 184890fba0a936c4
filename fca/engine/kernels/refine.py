"""One step of branch and bound: the children of some concepts in CloseByOne's tree."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from fca.engine.kernels.compiler import inline, kernel
from fca.engine.kernels.intrinsics import Pointer, at, lowest_bit, popcount

WITNESSES = 6
ONE = np.uint64(1)


class Data(NamedTuple):
    top: Any  # all objects, as words
    by_atom: Any  # the objects of each atom, as words
    by_object: Any  # the atoms of each object, as words; no rows if no atom can be barred
    min_support: int
    canonical: bool  # whether to reach each concept by one path only


class Weights(NamedTuple):
    values: Any  # one row for each column of a score's weights
    masks: Any  # the objects whose value is not 0, as words
    are_ones: Any  # whether a row's other values are all 1
    starts: Any  # of each row's run of `words`
    words: Any  # the positions of its mask's words that are not 0


class Children(NamedTuple):
    parents: Any
    places: Any  # of the added atom in the order
    supports: Any
    sums: Any


class Scratch(NamedTuple):
    parent: Any
    child: Any
    live: Any  # the positions of the parent's words that are not 0
    barred: Any  # the atoms that no child may have
    suspects: Any


@inline
def _intersect(a: Pointer, b: Pointer, both: Pointer, size: int) -> int:
    """Store the common bits of two runs of words, and return their number."""
    count = 0
    for word in range(size):
        common = both[word] = a[word] & b[word]
        count += popcount(common)
    return count


@inline
def _has(data: Data, atom: int, extent: Pointer, live: Any) -> bool:
    """Whether all objects of an extent have an atom."""
    objects = at(data.by_atom, atom * len(data.top))
    for word in live:  # noqa: SIM110
        if extent[word] & ~objects[word]:
            return False
    return True


@inline
def _has_barred(data: Data, scratch: Scratch, extent: Pointer, live: Any) -> bool:
    """Whether an extent has a barred atom. A few of its objects clear most of the suspects."""
    suspects, known, size = at(scratch.suspects, 0), at(scratch.barred, 0), len(scratch.barred)
    if not len(data.by_object):
        return False
    asked = 0
    for word in live:
        objects = extent[word]
        while objects and asked < WITNESSES:
            atoms = at(data.by_object, (64 * word + lowest_bit(objects)) * size)
            if not _intersect(known, atoms, suspects, size):
                return False
            objects &= objects - ONE
            known, asked = suspects, asked + 1
        if asked == WITNESSES:
            break
    for word in range(size):
        left = suspects[word]
        while left:
            if _has(data, 64 * word + lowest_bit(left), extent, live):
                return True
            left &= left - ONE
    return False


@inline
def _sum(weights: Weights, column: int, extent: Pointer) -> float:
    size = weights.masks.shape[1]
    mask, values = at(weights.masks, column * size), weights.values[column]
    count, total = 0, 0.0
    if weights.are_ones[column]:
        for word in range(size):
            count += popcount(extent[word] & mask[word])
    else:
        for word in weights.words[weights.starts[column] : weights.starts[column + 1]]:
            objects = extent[word] & mask[word]
            while objects:
                total += values[64 * word + lowest_bit(objects)]
                objects &= objects - ONE
    return count + total


@inline
def _enter(data: Data, scratch: Scratch, order: Any, path: Any) -> int:
    """Make a path's extent the parent, and return the number of its live words."""
    extent, size, count = at(scratch.parent, 0), len(data.top), 0
    for word in range(size):
        extent[word] = data.top[word]
    for place in path:
        if place >= 0:
            objects = at(data.by_atom, order[place] * size)
            for word in range(size):
                extent[word] &= objects[word]
    for word in range(size):
        scratch.live[count] = word
        count += extent[word] != 0
    return count


@kernel
def refine(
    data: Data,
    weights: Weights,
    order: Any,
    foreign: Any,
    paths: Any,
    scratch: Scratch,
    out: Children,
) -> int:
    """Add to each path each later atom of `order`, and return the number of children.

    A path is places in `order`, the latest first, padded with -1. A child is dropped if it has a
    `foreign` atom, or an earlier atom that its parent lacks.
    """
    extent, child, size, count = at(scratch.parent, 0), at(scratch.child, 0), len(data.top), 0
    for parent in range(len(paths)):
        live = scratch.live[: _enter(data, scratch, order, paths[parent])]
        start = paths[parent, 0] + 1
        for word in range(len(foreign)):
            scratch.barred[word] = foreign[word]
        for place in range(0 if data.canonical else start, len(order)):
            atom = order[place]
            if _has(data, atom, extent, live):
                continue
            if place >= start:
                support = _intersect(extent, at(data.by_atom, atom * size), child, size)
                if support >= data.min_support and not _has_barred(data, scratch, child, live):
                    for column in range(len(weights.values)):
                        out.sums[count, column] = _sum(weights, column, child)
                    out.parents[count], out.places[count] = parent, place
                    out.supports[count] = support
                    count += 1
            if data.canonical:
                scratch.barred[atom >> 6] |= ONE << np.uint64(atom & 63)
    return count
