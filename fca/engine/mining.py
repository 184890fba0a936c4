"""Count, stream or store all concepts."""

from __future__ import annotations

from collections.abc import Iterator

from bitarray.util import ba2int

from fca.base_context import BaseContext
from fca.concept import Concept
from fca.context import Context
from fca.engine.close_by_one import close_by_one
from fca.engine.limits import Limits, support_count
from fca.engine.listed import Listed, largest_first
from fca.engine.results import Concepts
from fca.incidence import Incidence

__all__ = ["count_concepts", "find_concepts", "iter_concepts"]


def _extents(context: BaseContext, least: int) -> Iterator[int]:
    common = everything = (1 << len(context)) - 1
    if isinstance(context, Context):
        incidence = context._incidence
    elif (atoms := context.atoms(least)) is not None:
        incidence = Incidence.from_atoms(atoms, len(context))
    else:
        for extent, _ in close_by_one(context.descriptions, context.structure.meet, least):
            common &= ba2int(extent)
            yield ba2int(extent)
        if not common and not least:
            yield 0
        return
    columns = [everything, *map(incidence.column_mask, range(incidence.n_columns))]
    columns = [column for column in columns if column.bit_count() >= least]
    for _, mask in close_by_one(columns, lambda a, b: a & b if (a & b).bit_count() >= least else 0):
        if mask.bit_count() >= least:
            yield mask


def count_concepts(context: BaseContext, min_support: float = 0, n_jobs: int | None = None) -> int:
    return sum(1 for _ in _extents(context, support_count(min_support, len(context))))


def iter_concepts(context: BaseContext, min_support: float = 0) -> Iterator[Concept]:
    least = support_count(min_support, len(context))
    return (Concept(context, mask) for mask in _extents(context, least))


def find_concepts(
    context: BaseContext,
    min_support: float = 0,
    n_jobs: int | None = None,
    *,
    max_concepts: int | None = None,
    max_memory: int | None = None,
) -> Concepts:
    limits, masks = Limits(max_concepts, max_memory), []
    for mask in _extents(context, support_count(min_support, len(context))):
        masks.append(mask)
        limits.check(len(masks), 0)
    return Concepts(context, Listed(largest_first(masks)))
