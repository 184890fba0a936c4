"""CloseByOne for any pattern structure: it needs only the descriptions and their meet.

The search adds objects one at a time, so extents grow and intents get more general. A concept is
reached by many paths, and accepted only on the one that passes over none of its objects.

Each node keeps the objects outside its extent in groups, by the pattern that they share with its
intent. Objects of one group behave alike everywhere below that node, so one meet serves them all.

Reference: Kuznetsov, "A Fast Algorithm for Computing All Intersections of Objects from an
Arbitrary Semilattice", 1993.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Generic, TypeVar

from bitarray import bitarray

Pattern = TypeVar("Pattern", bound=Hashable)


@dataclass(slots=True)
class _Node(Generic[Pattern]):
    extent: bitarray
    passed: list[Pattern]  # groups that were tried before: no extent below may hold one
    groups: list[tuple[Pattern, bitarray]]  # groups still to try, from the end
    reach: int  # the largest support that an extent below can have


def close_by_one(
    descriptions: Sequence[Pattern],
    meet: Callable[[Pattern, Pattern], Pattern],
    min_support: int = 1,
    hopeful: Callable[[bitarray], bool] | None = None,
) -> Iterator[tuple[bitarray, Pattern]]:
    """Each concept with at least `min_support` objects, and at least one, as (extent, intent).

    `hopeful` is given all objects that the extents below a concept can hold, and may cut them off.

    >>> from math import gcd
    >>> [(extent.to01(), intent) for extent, intent in close_by_one([4, 6, 9], gcd)]
    [('100', 4), ('110', 2), ('111', 1), ('010', 6), ('011', 3), ('001', 9)]
    """
    size = len(descriptions)
    equal = {description: bitarray(size, "little") for description in descriptions}
    for row, description in enumerate(descriptions):
        equal[description][row] = 1
    stack = [_Node(bitarray(size, "little"), [], list(equal.items())[::-1], size)]
    while stack:
        node = stack[-1]
        if not node.groups or node.reach < min_support:
            stack.pop()
            continue
        intent, objects = node.groups.pop()
        passed = _still_outside(intent, node.passed, meet)
        if passed is not None:
            child = _close(intent, objects, passed, node, meet)
            if child.extent.count() >= min_support:
                yield child.extent, intent
            if hopeful is None or hopeful(
                reduce(or_, (rows for _, rows in child.groups), child.extent)
            ):
                stack.append(child)
        node.passed.append(intent)
        node.reach -= objects.count()


def _still_outside(
    intent: Pattern, passed: list[Pattern], meet: Callable[[Pattern, Pattern], Pattern]
) -> dict[Pattern, None] | None:
    """The passed groups as `intent` sees them, or `None` if one has it: the canonicity test."""
    shared: dict[Pattern, None] = {}
    for pattern in passed:
        common = meet(intent, pattern)
        if common == intent:
            return None
        shared[common] = None
    return shared


def _close(
    intent: Pattern,
    objects: bitarray,
    passed: dict[Pattern, None],
    node: _Node[Pattern],
    meet: Callable[[Pattern, Pattern], Pattern],
) -> _Node[Pattern]:
    """The child of `node` with this intent: groups that have it join the extent, others regroup.

    A group that is more general than `intent` leaves `node`: all its concepts are below the child.
    """
    extent, merged, staying = node.extent | objects, dict[Pattern, bitarray](), []
    reach = extent.count()
    for group in node.groups:
        pattern, objects = group
        common, size = meet(intent, pattern), objects.count()
        if common == pattern:
            node.reach -= size
        else:
            staying.append(group)
        if common == intent:
            extent |= objects
        elif common in passed:
            continue
        else:
            merged[common] = merged[common] | objects if common in merged else objects
        reach += size
    node.groups = staying
    return _Node(extent, list(passed), list(merged.items()), reach)
