"""The search behind the canonical basis and exploration, in plain Python.

CloseByOne, trying the last attribute first, meets every set after all its subsets. If it closes
sets under the implications found so far, then each one that it meets is an intent or a
pseudo-intent. That is LinCbO, which keeps LinClosure's counter of missing attributes for every
implication, and copies the counters at each step.

Here each implication instead *watches* one missing attribute of its premise, as a clause does in a
SAT solver. It is looked at only when that attribute is added, and then it fires or moves on to its
first missing attribute. Going back only removes attributes, so nothing is copied or restored.

Reference: Janostik, Konecny and Krajča, "LinCbO: Fast Algorithm for Computation of the
Duquenne-Guigues Basis", 2021.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from fca.bits.masks import positions_of
from fca.contexts.atoms import BinaryTable
from fca.implications.closure import Pair
from fca.implications.implication_set import Row
from fca.runtime.limits import Limits

START = -1
"""Stands for an attribute that is added before all others, and that every premise needs."""


class Walk:
    """The sets of `width` attributes that respect all implications so far, in lectic order.

    `current` is the set at hand, or `None` at the end.
    """

    def __init__(self, width: int, known: Iterable[Pair]) -> None:
        self._width = width
        self._watching: list[list[Pair]] = [*([] for _ in range(width)), list(known)]
        self._tries: list[tuple[int, int]] = []
        self._last = START
        self.current = self._saturated(0, [START])

    def advance(self, closure: int | None) -> None:
        """Learn that the set at hand implies `closure`, or with `None` skip its supersets."""
        assert self.current is not None
        if closure is not None and closure != self.current:
            self._watching[self._last].append((self.current, closure))
            closure = self._saturated(self.current, [self._last])
        if closure is not None:
            later = range(self._last + 1, self._width)
            self._tries += [(closure, other) for other in later if not closure >> other & 1]
        self.current = None
        while self._tries and self.current is None:
            intent, self._last = self._tries.pop()
            self.current = self._saturated(intent | 1 << self._last, [self._last])

    def _saturated(self, attributes: int, queue: list[int]) -> int | None:
        """The closure, or `None` if it gains an earlier attribute, and so is met elsewhere."""
        earlier = (1 << max(self._last, 0)) - 1
        for attribute in queue:
            fired, added = [], 0
            for pair in self._watching[attribute]:
                if missing := pair[0] & ~attributes:
                    self._watching[(missing & -missing).bit_length() - 1].append(pair)
                else:
                    fired.append(pair)
                    added |= pair[1] & ~attributes
            self._watching[attribute] = fired
            if added & earlier:
                return None
            attributes |= added
            queue += positions_of(added)
        return attributes


@dataclass(frozen=True)
class Task:
    """A search for pseudo-intents that have at most `max_premise` of the `counted` attributes."""

    table: BinaryTable
    known: list[Pair]
    min_support: int
    counted: int
    max_premise: int
    limits: Limits


def plain_search(task: Task, max_sets: int) -> list[Row] | None:
    """The search in plain Python, or `None` if it has more than `max_sets` sets to visit."""
    table, width = task.table, len(task.table.vocabulary)
    walk = Walk(width, task.known)
    found: list[Row] = []
    for _ in range(max_sets):
        if (premise := walk.current) is None:
            return found
        extent = table.extent(premise)
        support = extent.bit_count()
        if support < task.min_support or (premise & task.counted).bit_count() > task.max_premise:
            walk.advance(None)
            continue
        if (closure := table.intent(extent)) != premise:
            found.append((premise, closure, support))
            task.limits.check_rules(len(found), width)
        walk.advance(closure)
    return None
