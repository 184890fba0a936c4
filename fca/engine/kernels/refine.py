"""One step of branch and bound: the children of some concepts in CloseByOne's tree."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from fca.engine.kernels.compiler import inline, kernel, step
from fca.engine.kernels.intrinsics import lowest_bit, popcount

WITNESSES = 6
ONE = np.uint64(1)


class Data(NamedTuple):
    top: Any  # all objects, as words
    by_atom: Any  # the objects of each atom, as words
    by_object: Any  # the atoms of each object, as words
    min_support: int
    canonical: bool  # whether to reach each concept by one path only


class Weights(NamedTuple):
    values: Any  # one row for each column of a score's weights
    masks: Any  # the objects whose value is not 0, as words
    are_ones: Any  # whether a row's other values are all 1


class Children(NamedTuple):
    parents: Any
    places: Any  # of the added atom in the order
    supports: Any
    sums: Any


class Scratch(NamedTuple):
    parent: Any
    child: Any
    live: Any  # the positions of the parent's words that are not zero
    barred: Any  # the atoms that no child may have
    suspects: Any


@inline
def _has_all(atom: Any, extent: Any, live: Any) -> bool:
    for word in live:  # noqa: SIM110
        if extent[word] & ~atom[word]:
            return False
    return True


@step
def _has_barred(data: Data, scratch: Scratch, extent: Any, live: Any) -> bool:
    """Whether an extent has a barred atom. A few of its objects clear most of the suspects."""
    suspects = scratch.suspects
    for at in range(len(suspects)):
        suspects[at] = scratch.barred[at]
    asked = 0
    for word in live:
        objects = extent[word]
        while objects and asked < WITNESSES:
            atoms = data.by_object[64 * word + lowest_bit(objects)]
            for at in range(len(suspects)):
                suspects[at] &= atoms[at]
            objects &= objects - ONE
            asked += 1
        if asked == WITNESSES:
            break
    for at in range(len(suspects)):
        left = suspects[at]
        while left:
            if _has_all(data.by_atom[64 * at + lowest_bit(left)], extent, live):
                return True
            left &= left - ONE
    return False


@step
def _add_up(weights: Weights, extent: Any, live: Any, sums: Any) -> None:
    for column in range(len(sums)):
        mask, count, total = weights.masks[column], 0, 0.0
        if weights.are_ones[column]:
            for word in range(len(extent)):
                count += popcount(extent[word] & mask[word])
        else:
            for word in live:
                objects = extent[word] & mask[word]
                while objects:
                    total += weights.values[column, 64 * word + lowest_bit(objects)]
                    objects &= objects - ONE
        sums[column] = count + total


@step
def _enter(data: Data, scratch: Scratch, order: Any, path: Any) -> int:
    """Make a path's extent the parent, and return the number of its live words."""
    extent, size = scratch.parent, 0
    for word in range(len(extent)):
        extent[word] = data.top[word]
    for place in path:
        if place >= 0:
            atom = data.by_atom[order[place]]
            for word in range(len(extent)):
                extent[word] &= atom[word]
    for word in range(len(extent)):
        scratch.live[size] = word
        size += extent[word] != 0
    return size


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
    extent, child, count = scratch.parent, scratch.child, 0
    for parent in range(len(paths)):
        live = scratch.live[: _enter(data, scratch, order, paths[parent])]
        start = paths[parent, 0] + 1
        for at in range(len(foreign)):
            scratch.barred[at] = foreign[at]
        for place in range(0 if data.canonical else start, len(order)):
            atom = data.by_atom[order[place]]
            if _has_all(atom, extent, live):
                continue
            if place >= start:
                support = 0
                for word in range(len(extent)):
                    child[word] = extent[word] & atom[word]
                    support += popcount(child[word])
                if support >= data.min_support and not _has_barred(data, scratch, child, live):
                    _add_up(weights, child, live, out.sums[count])
                    out.parents[count], out.places[count] = parent, place
                    out.supports[count] = support
                    count += 1
            if data.canonical:
                scratch.barred[order[place] >> 6] |= ONE << np.uint64(order[place] & 63)
    return count
