"""An order as arrays, and the geometry that the layouts share."""

from __future__ import annotations

from functools import cached_property
from math import prod
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]

CAREFUL_NODES = 100
"""Up to this size, no edge may pass through a node that is not its own."""


class Graph:
    """Nodes numbered from the top down, and sorted (upper, lower) cover edges."""

    def __init__(self, size: int, edges: Ints) -> None:
        self.size = size
        self.edges = edges
        self.upper, self.lower = np.ascontiguousarray(edges.T)
        self.parents: list[list[int]] = [[] for _ in range(size)]
        self.children: list[list[int]] = [[] for _ in range(size)]
        for upper, lower in edges.tolist():
            self.parents[lower].append(upper)
            self.children[upper].append(lower)

    @cached_property
    def at_or_below(self) -> Flags:
        """Row `a` says which nodes are `a` or lie below it."""
        below = np.eye(self.size, dtype=bool)
        for upper, lower in self.edges[::-1].tolist():
            below[upper] |= below[lower]
        return below

    @cached_property
    def attribute_sets(self) -> Flags:
        """For each attribute that the order needs, the nodes that have it.

        Those are the nodes with more above them than the parents' attributes account for: in a
        lattice, the ones with a single parent.
        """
        return _irreducible_sets(self.at_or_below, self.parents)

    @cached_property
    def object_sets(self) -> Flags:
        """For each object that the order needs, the nodes that have it."""
        return _irreducible_sets(self.at_or_below.T, self.children)

    @cached_property
    def levels(self) -> Ints:
        """A layer for each node, from 0 at the top: as few as can be, and with short edges."""
        levels = [0] * self.size
        for upper, lower in self.edges.tolist():
            levels[lower] = max(levels[lower], levels[upper] + 1)
        last = max(levels)
        for node in [*reversed(range(self.size))] * 3:
            above = [levels[other] for other in self.parents[node]]
            below = [levels[other] for other in self.children[node]]
            highest, lowest = max(above, default=-1) + 1, min(below, default=last + 1) - 1
            if above and below:
                mean = sum(above + below) / len(above + below)
                levels[node] = min(max(round(mean - 0.01), highest), lowest)
            elif below:
                levels[node] = lowest
        return np.array(levels)

    def components(self) -> list[Ints]:
        """The nodes of each connected part."""
        parts, seen = [], set()
        for start in range(self.size):
            if start not in seen:
                seen.add(start)
                part = [start]
                for node in part:
                    fresh = [n for n in self.parents[node] + self.children[node] if n not in seen]
                    seen.update(fresh)
                    part += fresh
                parts.append(np.sort(part))
        return parts

    def part(self, nodes: Ints) -> Graph:
        """One of the `components` as a graph."""
        inside = np.zeros(self.size, bool)
        inside[nodes] = True
        return Graph(len(nodes), np.searchsorted(nodes, self.edges[inside[self.upper]]))


def _irreducible_sets(beyond: Flags, covers: list[list[int]]) -> Flags:
    return beyond[
        [(beyond[others].all(axis=0) != beyond[node]).any() for node, others in enumerate(covers)]
    ]


class Dice:
    """Seeded random arrays. `numpy.random` takes longer to import than a small layout to make."""

    def __init__(self) -> None:
        self._source = Random(0)

    def uniform(self, *shape: int) -> Floats:
        """Numbers between 0 and 1, both excluded."""
        data = self._source.randbytes(2 * prod(shape))
        return (np.frombuffer(data, "<u2").reshape(shape) + 0.5) / 65536

    def gumbel(self, count: int) -> Floats:
        """Noise such that the least of `costs + heat * noise` is a draw of simulated annealing."""
        return np.log(-np.log(self.uniform(count)))

    def below(self, limit: int, *shape: int) -> Ints:
        return (self.uniform(*shape) * limit).astype(np.intp)


def edge_distances(positions: Floats, edges: Ints) -> Floats:
    """The distance of each node from each edge; infinite from its own."""
    distances = line_distances(positions[edges[:, 0]], positions[edges[:, 1]], positions[:, None])
    distances[edges.T, np.arange(len(edges))] = np.inf
    return distances


def line_distances(starts: Floats, ends: Floats, points: Floats) -> Floats:
    """The distances of points from line segments. The last axis of each array is (x, y)."""
    start, end, point = (array[..., 0] + 1j * array[..., 1] for array in (starts, ends, points))
    relative = (point - start) / (end - start)
    return abs((relative - relative.real.clip(0, 1)) * (end - start))


def crossing(a: Floats, b: Floats, c: Floats, d: Floats) -> Flags:
    """Whether segments from `a` to `b` cross those from `c` to `d`, away from their ends."""

    def side(start: Floats, end: Floats, point: Floats) -> Floats:
        line, offset = end - start, point - start
        return line[..., 0] * offset[..., 1] - line[..., 1] * offset[..., 0]

    return (side(a, b, c) * side(a, b, d) < 0) & (side(c, d, a) * side(c, d, b) < 0)
