"""Count, stream or store all concepts, on whichever path suits the job.

A structure without atoms runs on the generic CloseByOne. One with atoms is tried for a moment in
plain Python, and then goes to the kernels. Few concepts are sorted on both of those paths, so
their order does not show which one ran.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat
from typing import TYPE_CHECKING

from fca.bits.masks import mask_of_bytes
from fca.contexts.base import BaseContext, Concept
from fca.contexts.context import Context
from fca.engine.close_by_one import close_by_one
from fca.engine.kernels import kernels_are_loaded
from fca.engine.listing.listed import Listed, largest_first
from fca.engine.listing.results import Concepts, Store
from fca.engine.listing.small import extents_if_small
from fca.errors import InputError
from fca.runtime.arguments import support_count
from fca.runtime.limits import MAX_GENERIC_CONCEPTS, Limits
from fca.runtime.progress import Progress
from patterns.core.hooks import require_hashable
from patterns.core.values import is_whole

if TYPE_CHECKING:
    from fca.engine.listing.tuned import Job

__all__ = ["count_concepts", "find_concepts", "iter_concepts"]


def count_concepts(context: BaseContext, min_support: float = 0, n_jobs: int | None = None) -> int:
    """The number of concepts. Nothing is stored, so there is no limit.

    Args:
        context: a `Context` or a `PatternContext`.
        min_support: the least number of objects of a concept if an int, and the least share of
            the objects if a float.
        n_jobs: threads, as in joblib: -1 is one for each core. Under
            `joblib.parallel_config(backend="dask")` the search runs on the cluster.

    Raises:
        InputError: if `min_support` is out of range.

    >>> import numpy as np
    >>> count_concepts(Context(~np.eye(10, dtype=bool)))
    1024
    """
    _check_jobs(n_jobs)
    job = _job(context, min_support, show_progress=True)
    return sum(1 for _ in job) if isinstance(job, Iterator) else job.count(n_jobs)


def iter_concepts(
    context: BaseContext, min_support: float = 0, *, progress: bool = False
) -> Iterator[Concept]:
    """The concepts one by one, in constant memory, in the order of `find_concepts`.

    With `progress`, a terminal shows how far the loop has come.

    >>> [concept.intent for concept in iter_concepts(Context.from_sets(["ab", "ac"]), 1)]
    [('a',), ('a', 'b'), ('a', 'c')]
    """
    job = _job(context, min_support, progress)
    extents = job if isinstance(job, Iterator) else job.stream(progress)
    return map(Concept, repeat(context), extents)


def find_concepts(
    context: BaseContext,
    min_support: float = 0,
    n_jobs: int | None = None,
    *,
    max_concepts: int | None = None,
    max_memory: int | None = None,
) -> Concepts:
    """All concepts as a sequence. Their order is the same on every run and with any `n_jobs`.

    Args:
        context: a `Context` or a `PatternContext`.
        min_support: as in `count_concepts`.
        n_jobs: as in `count_concepts`.
        max_concepts: by default 10 million, or 200,000 for a structure without atoms.
        max_memory: the most bytes that the result may take; by default 2 GiB.

    Raises:
        LimitError: as soon as the result passes a limit. It is never cut short.

    >>> find_concepts(Context.from_sets(["ab", "ac"])).supports.tolist()
    [2, 1, 1, 0]
    """
    limits = Limits(max_concepts, max_memory)
    return Concepts(context, find_store(context, min_support, n_jobs, limits))


def find_store(
    context: BaseContext, min_support: float, n_jobs: int | None, limits: Limits
) -> Store:
    """The extents of `find_concepts`, in a form that can also find their covers."""
    _check_jobs(n_jobs)
    job = _job(context, min_support, show_progress=True)
    if not isinstance(job, Iterator):
        return job.find(limits, n_jobs)
    extents = []
    for extent in job:
        extents.append(extent)
        limits.check_count(len(extents), MAX_GENERIC_CONCEPTS)
        limits.check_memory(len(extents) * (48 + len(context) // 7))
    return Listed(extents)


def _check_jobs(n_jobs: object) -> None:
    if n_jobs is not None and (not is_whole(n_jobs) or n_jobs == 0):
        raise InputError(f"n_jobs must be a whole number other than 0, or None, not {n_jobs!r}")


def _job(context: BaseContext, min_support: float, show_progress: bool) -> Iterator[int] | Job:
    """The extents from Python, or a job for the kernels."""
    if not isinstance(context, BaseContext):
        raise InputError(
            f"expected a context, not {type(context).__name__}: make one with fca.Context, "
            "fca.from_table, fca.PatternContext or fca.read"
        )
    least = support_count(min_support, len(context))
    if not len(context):
        return iter([0])
    atoms = context.incidence if isinstance(context, Context) else context.atoms(least)
    if atoms is None:
        return _generic_extents(context, least, show_progress)
    if not kernels_are_loaded("matrix_search") and (
        few := extents_if_small(atoms, len(context), least)
    ):
        return iter(largest_first(few))
    from fca.engine.listing.tuned import Job

    return Job(atoms, len(context), least)


def _generic_extents(context: BaseContext, least: int, show_progress: bool) -> Iterator[int]:
    structure, descriptions = context.structure, context.descriptions
    in_all = -1
    with Progress("Finding concepts", enabled=show_progress) as progress:
        try:
            for found, (objects, _) in enumerate(close_by_one(descriptions, structure.meet, least)):
                yield (extent := mask_of_bytes(objects.tobytes()))
                in_all &= extent
                if not found % 64:
                    progress.update(None, f"{found:,}")
        except TypeError:
            for description in descriptions:
                require_hashable(structure, "meet", structure.meet(descriptions[0], description))
            raise
    if not in_all and not least:
        yield 0
