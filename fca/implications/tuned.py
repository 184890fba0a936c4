"""Runs the pseudo-intent kernel: masks in, masks out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.words import (
    flags_of_masks,
    flags_of_words,
    masks_of_flags,
    words_of_flags,
    words_of_masks,
)
from fca.engine.kernels.pseudo_intents import DEPTH, STORED, VISITED, Search, resume
from fca.implications.implication_set import Row
from fca.implications.lower_bound import sure_counts
from fca.implications.walk import Task
from fca.runtime.limits import MAX_RULES
from fca.runtime.progress import Progress

BLOCK_BITS = 1 << 22
FIRST_ROOM = 1024
MAX_TRIES = 20_000
WORK_AT_ONCE = 20_000_000
# A search that has come this far is checked for being bound to pass the limit.
PROBE_AT_SHARE, PROBE_AT_LEAST = 0.04, 20_000


def tuned_search(task: Task, progress: Progress) -> list[Row]:
    """Each pseudo-intent with its closure and support."""
    order = _Order(task)
    search, n_known = _start(task, order), len(task.known)
    tries = min(MAX_TRIES, WORK_AT_ONCE // (order.width + search.extents.shape[1]) + 1)
    fixed = search.columns.nbytes + search.blockers.nbytes + search.extents.nbytes
    limit, is_probed = task.limits.max_count or MAX_RULES, bool(task.known)
    while search.state[DEPTH] >= 0:
        if search.state[STORED] == len(search.links):
            search = _with_more_room(search)
        resume(search, task.min_support, task.max_premise, tries)
        found = int(search.state[STORED]) - n_known
        task.limits.check_rules(found, len(task.table.vocabulary), fixed)
        if not is_probed and found > max(PROBE_AT_SHARE * limit, PROBE_AT_LEAST):
            is_probed = True
            for count in sure_counts(task):
                task.limits.check_rules(count, len(task.table.vocabulary), fixed)
                progress.update(None, f"at least {max(count, found):,} implications")
        progress.update(None, f"{found:,} implications in {search.state[VISITED]:,} closed sets")
    new = slice(n_known, search.state[STORED])
    premises, closures = order.masks(search.premises[new]), order.masks(search.closures[new])
    return list(zip(premises, closures, search.supports[new].tolist(), strict=True))


class _Order:
    """The kernel's attributes: the start, and then the frequent ones by rising support."""

    def __init__(self, task: Task) -> None:
        supports = task.table.supports
        by_support = np.argsort(supports, kind="stable")
        self.attributes = by_support[supports[by_support] >= task.min_support]
        self.width = len(self.attributes) + 1
        self.n_words = self.width // 64 + 1
        self.ranks = np.zeros(len(supports), np.int32)
        self.ranks[self.attributes] = np.arange(1, self.width)
        self._block = BLOCK_BITS // (len(supports) + 64) + 1

    def words(self, masks: list[int]) -> NDArray[np.uint64]:
        """Masks as rows of words. An infrequent attribute becomes the one that no set has."""
        words = np.zeros((len(masks), self.n_words), np.uint64)
        for start in range(0, len(masks), self._block):
            block = slice(start, start + self._block)
            given = flags_of_masks(masks[block], len(self.ranks))
            bits = np.zeros((len(given), 64 * self.n_words), bool)
            bits[:, 1 : self.width] = given[:, self.attributes]
            bits[:, self.width] = given[:, np.flatnonzero(self.ranks == 0)].any(axis=1)
            words[block] = words_of_flags(bits)
        return words

    def masks(self, words: NDArray[np.uint64]) -> Iterator[int]:
        """The inverse of `words`."""
        for start in range(0, len(words), self._block):
            bits = flags_of_words(words[start : start + self._block])
            bits[:, 0] = 0
            yield from masks_of_flags(bits.take(self.ranks, axis=1))


def _start(task: Task, order: _Order) -> Search:
    table, incidence, n_known = task.table, task.table.incidence, len(task.known)
    width, row_words = order.width, incidence.n_rows // 64 + 1
    levels = min(width, int(np.diff(incidence.indptr).max(initial=0)) + 2) + 2
    task.limits.check_rules(0, 0, 8 * row_words * (width + levels) + 4 * width * levels)
    columns = words_of_masks(
        [table.everything, *map(table.column, order.attributes.tolist())], row_words
    )
    extents = np.zeros((levels, row_words), np.uint64)
    extents[0] = columns[0]
    heads = np.full(width + 1, -1, np.int32)
    heads[0] = n_known - 1
    return Search(
        columns=columns,
        row_starts=incidence.indptr,
        row_attributes=order.ranks.take(incidence.indices),
        counted=order.words([task.counted]),
        witnesses=np.zeros((2, row_words), np.uint64),
        sets=np.zeros((levels, order.n_words), np.uint64),
        extents=extents,
        blockers=np.zeros((levels, width), np.int32),
        lasts=np.full(levels, -1, np.int32),
        nexts=np.zeros(levels, np.int32),
        queue=np.zeros(width + 1, np.int32),
        heads=heads,
        links=np.arange(-1, n_known - 1, dtype=np.int32),
        premises=order.words([premise for premise, _ in task.known]),
        closures=order.words([conclusion for _, conclusion in task.known]),
        supports=np.zeros(n_known, np.int32),
        state=np.array([0, n_known, 0], np.int64),
    )


def _with_more_room(search: Search) -> Search:
    def longer(items: NDArray[Any]) -> NDArray[Any]:
        room = np.empty((len(items) + FIRST_ROOM, *items.shape[1:]), items.dtype)
        return np.concatenate([items, room])

    names = ("links", "premises", "closures", "supports")
    return search._replace(**{name: longer(getattr(search, name)) for name in names})
