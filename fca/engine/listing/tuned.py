"""Count, stream or store concepts with the kernels. Importing this module loads Numba."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.engine.listing import parallel, small
from fca.engine.listing.estimate import Estimator
from fca.engine.listing.harvest import Harvest
from fca.engine.listing.listed import Listed, largest_first
from fca.engine.listing.tree import Plan, Tree
from fca.runtime.limits import Limits
from fca.runtime.progress import Progress
from patterns import Atom, Chain


class Job:
    """The search for all concepts of some atoms that have at least `least` objects."""

    def __init__(self, atoms: Incidence | Sequence[Atom | Chain], n_objects: int, least: int):
        self._plan = Plan.of(atoms, n_objects, least)
        self._estimator = Estimator(self._plan.space)

    def count(self, n_jobs: int | None) -> int:
        return self._plan.count(self._harvest(None, n_jobs).count)

    def find(self, limits: Limits, n_jobs: int | None) -> Listed | Tree:
        tree = Tree(self._plan, self._harvest(limits, n_jobs).records())
        limits.check_count(len(tree))
        if len(tree) > small.MOST_CONCEPTS:
            return tree
        return Listed(largest_first(list(tree.extents())))

    def stream(self, show_progress: bool) -> Iterator[int]:
        extents = self._plan.extents(self._slices(show_progress))
        head = list(islice(extents, small.MOST_CONCEPTS + 1))
        return chain(head if len(head) > small.MOST_CONCEPTS else largest_first(head), extents)

    def _harvest(self, limits: Limits | None, n_jobs: int | None) -> Harvest:
        harvest, space = Harvest(limits), self._plan.space
        with Progress("Finding concepts") as progress:
            parallel.search(space, harvest, n_jobs, lambda: self._report(progress, harvest.count))
        return harvest

    def _slices(self, show_progress: bool) -> Iterator[NDArray[np.int32]]:
        walk, found = self._plan.space.walk(), 0
        walk.begin(self._plan.space.whole)
        with Progress("Listing concepts", enabled=show_progress) as progress:
            while not walk.finished:
                yield (records := walk.run())
                found += len(records)
                self._report(progress, found)

    def _report(self, progress: Progress, found: int) -> None:
        if progress.visible:
            share = self._estimator.share(found)
            progress.update(share, f"{found:,}{self._estimator.total()}")
