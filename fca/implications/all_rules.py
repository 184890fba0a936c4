"""Every association rule, from the frequent sets.

A set's members move to the conclusion one by one, in their order. That never raises the confidence,
so a rule that falls short is followed no further.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.implications.extending import Numbers
from fca.implications.frequent import FrequentSets
from fca.implications.rules import BOTH, WITH_CONCLUSION, WITH_PREMISE

BLOCK_RULES = 1 << 20
RULE_BYTES = 160


@dataclass(frozen=True)
class Bounds:
    """What a rule must meet, besides its support."""

    min_confidence: float
    min_lift: float
    max_premise: int
    max_conclusion: int

    def has_lift(self, rules: Numbers, n_objects: int) -> NDArray[np.bool_]:
        expected = rules[:, WITH_PREMISE] * rules[:, WITH_CONCLUSION]
        return rules[:, BOTH] * n_objects / expected >= self.min_lift


def every_rule(
    sets: FrequentSets, bounds: Bounds, shape: tuple[int, int], watch: Callable[[int, int], None]
) -> tuple[Incidence, Numbers]:
    """Sides and rules, as `AssociationRules` takes them. `watch` is told rules and bytes."""
    blocks, count = [np.empty((0, 5), np.int64)], 0
    largest = bounds.max_premise + bounds.max_conclusion

    def watch_sets(held: int) -> None:
        watch(count, held + RULE_BYTES * count)

    for level in sets.grow(largest, watch_sets):
        leading = np.flatnonzero(level.members[:, 0] < sets.n_wanted)
        size = level.members.shape[1]
        step = max(BLOCK_RULES // min(2**size, size**bounds.max_conclusion), 1)
        for start in range(0, len(leading), step):
            for block in _rules_of(sets, leading[start : start + step], bounds):
                blocks.append(block[bounds.has_lift(block, shape[0])])
                count += len(blocks[-1])
                watch(count, RULE_BYTES * count)
    members = [sets.attributes[level.members] for level in sets.levels]
    lengths = np.repeat(np.arange(len(members)) + 1, list(map(len, members)))
    indices = np.concatenate([np.sort(rows).ravel() for rows in members])
    return Incidence.from_lengths(lengths, indices, shape[1]), np.concatenate(blocks)


def _rules_of(sets: FrequentSets, whole: Numbers, bounds: Bounds) -> Iterator[Numbers]:
    """The rules of some sets of the last level. A side is numbered through all levels."""
    levels, size = sets.levels, len(sets.levels)
    firsts = np.cumsum([0, *(len(level.keys) for level in levels)])
    premises, conclusions, last_moved = whole, 0 * whole, 0 * whole - 1
    for moved in range(min(bounds.max_conclusion, size - 1)):
        members, both = levels[-1].members[whole], levels[-1].supports[whole]
        which, place = np.nonzero(
            (np.arange(size) > last_moved[:, None]) & (members < sets.n_wanted)
        )
        rest, shorter = size - moved - 1, levels[size - moved - 2]
        premises = levels[rest].without[premises[which], place - moved]
        kept = both[which] / shorter.supports[premises] >= bounds.min_confidence
        which, last_moved, premises = which[kept], place[kept], premises[kept]
        conclusions = levels[moved].find(conclusions[which], members[which, last_moved])
        whole = whole[which]
        if rest <= bounds.max_premise:
            sides = firsts[rest - 1] + premises, firsts[moved] + conclusions
            counts = both[which], shorter.supports[premises], levels[moved].supports[conclusions]
            yield np.column_stack([*sides, *counts])
