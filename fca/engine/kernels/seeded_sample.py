"""The objects that choose one step of a seeded descent. Chance is a hash of a seed and a number."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from fca.engine.kernels.compiler import inline, kernel
from fca.engine.kernels.intrinsics import at

MAX_COPIES = 8
NO_COPY, LEFT_OUT, SAMPLED = -1, 0, 1

# Each use of a seed draws from its own stream.
SAMPLE, FEATURE, CUT, CHILD, PICK = (use << 40 for use in range(5))


class Objects(NamedTuple):
    """An object of weight w is sampled as about w copies, whose keys count up from its own."""

    classes: Any
    weights: Any
    keys: Any
    unit: float  # a power of 2, by which weights become whole numbers
    subsample: float
    max_sample: int  # a larger extent is stood for by about this many of its objects


class Sample(NamedTuple):
    """The sampled objects of an extent, in order of class. Weights are whole, so sums are exact."""

    rows: Any
    weights: Any
    ends: Any  # of each class's run
    totals: Any  # the weight of each class
    drawn: Any  # the sampled weight of every object of the small extents on the path


@inline
def mixed(seed: Any, number: int) -> Any:
    """SplitMix64's output function."""
    z = seed + np.uint64(number + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inline
def below(seed: Any, number: int, limit: int) -> Any:
    return np.int64(((mixed(seed, number) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))


@inline
def _copies(weight: float) -> int:
    return max(int(min(weight + 0.5, MAX_COPIES)), 1)


@inline
def _is_sampled(objects: Objects, seed: Any, key: int) -> bool:
    return below(seed, SAMPLE + key, 1 << 30) < objects.subsample * (1 << 30)


@inline
def _sampled_weight(objects: Objects, seed: Any, row: int) -> float:
    weight, key = objects.weights[row], objects.keys[row]
    if weight == 1:
        return 1.0 * _is_sampled(objects, seed, key)
    copies, sampled = _copies(weight), 0
    for copy in range(copies):
        sampled += _is_sampled(objects, seed, key + copy)
    return weight / copies * sampled


@inline
def take_all(objects: Objects, sample: Sample, extent: Any, seed: Any, is_drawn: bool) -> None:
    """Fill the sample from a whole extent, which must be in order of class."""
    rows, weights, drawn = at(sample.rows, 0), at(sample.weights, 0), at(sample.drawn, 0)
    if not is_drawn:
        for row in extent:
            drawn[row] = int(objects.unit * _sampled_weight(objects, seed, row))
    count = start = 0
    for label in range(len(sample.totals)):
        end, total = _end_of_class(objects, extent, start, label), 0
        for row in extent[start:end]:
            rows[count], weights[count] = row, drawn[row]
            count, total = count + (drawn[row] > 0), total + drawn[row]
        sample.ends[label], sample.totals[label], start = count, total, end


@inline
def take_some(objects: Objects, sample: Sample, extent: Any, seed: Any, own_seed: Any) -> None:
    """The same from evenly spread objects of each class.

    A class gets half its share of the picks and half an equal share, so that a rare one is seen.
    """
    rows, weights = at(sample.rows, 0), at(sample.weights, 0)
    count = start = 0
    for label in range(len(sample.totals)):
        size, total = _end_of_class(objects, extent, start, label) - start, 0
        share = (size / len(extent) + 1 / len(sample.totals)) / 2
        picks = min(size, 1 + int(share * objects.max_sample))
        stride = size / max(picks, 1)
        for pick in range(picks):
            offset = below(own_seed, PICK + start + pick, int(stride))
            row = extent[start + int(pick * stride) + offset]
            weight = int(stride * objects.unit * _sampled_weight(objects, seed, row))
            rows[count], weights[count] = row, weight
            count, total = count + (weight > 0), total + weight
        sample.ends[label], sample.totals[label], start = count, total, start + size


@inline
def _end_of_class(objects: Objects, extent: Any, start: int, label: int) -> int:
    low, high = start, len(extent)
    while low < high:
        middle = (low + high) // 2
        is_later = objects.classes[extent[middle]] > label
        low, high = (low, middle) if is_later else (middle + 1, high)
    return low


@kernel
def draw_copies(objects: Objects, seed: Any, rows: Any, draws: Any) -> None:
    """Say of each copy of some objects whether a seed samples it."""
    for place in range(len(rows)):
        for copy in range(_copies(objects.weights[rows[place]])):
            is_sampled = _is_sampled(objects, seed, objects.keys[rows[place]] + copy)
            draws[place, copy] = SAMPLED if is_sampled else LEFT_OUT
