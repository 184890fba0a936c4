"""The concepts directly above and below one concept, with no lattice."""

from __future__ import annotations

from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import mask_of
from fca.contexts.base import BaseContext, Concept
from fca.contexts.context import Context
from fca.engine.listing.listed import largest_first
from fca.errors import InputError
from fca.lattices.steps import Steps
from patterns import Described

NARROW = 300
"""Up to this many lone atoms, comparing all pairs of masks is quickest."""


def parents(context: BaseContext, concept: Concept) -> list[Concept]:
    """`BaseContext.parents`."""
    rows = _rows(context, concept)
    found = [_Neighbour(context, added, concept.mask) for added in steps_of(context).parents(rows)]
    return _largest_first(found)


def children(context: BaseContext, concept: Concept) -> list[Concept]:
    """`BaseContext.children`."""
    rows = _rows(context, concept)
    if not len(rows):
        return []
    steps = steps_of(context)
    if steps.lone.n_columns <= NARROW:
        found = [Concept(context, m) for m in largest_first(steps.child_masks(concept.mask, rows))]
    else:
        found = _largest_first([_Neighbour(context, part, 0) for part in steps.children(rows)])
    if found:
        return found
    bottom = context.concept_of_rows([])
    return [] if bottom.support else [bottom]


def steps_of(context: BaseContext) -> Steps:
    """A context's steps. Those of patterns take a moment to find, so they are kept."""
    if isinstance(context, Context):
        return Steps(context.incidence)
    described = Described.of(context.structure, context.descriptions)
    if "_steps" not in vars(described):
        vars(described)["_steps"] = Steps.of(described)
    return vars(described)["_steps"]


class _Neighbour(Concept):
    """Makes its mask when that is needed: those of all children of a tall table fill gigabytes."""

    def __init__(self, context: BaseContext, rows: NDArray[Any], others: int) -> None:
        self.context, self.own, self._others = context, rows, others

    @cached_property
    def _mask(self) -> int:  # type: ignore[override]
        return mask_of(self.own, len(self.context)) | self._others

    @property
    def support(self) -> int:
        return len(self.own) + self._others.bit_count()

    def __reduce__(self) -> tuple[Any, ...]:
        return Concept, (self.context, self.mask)


def _rows(context: BaseContext, concept: Concept) -> NDArray[np.intp]:
    if not isinstance(concept, Concept):
        raise InputError(f"expected a concept, such as context.concept(...) gives, not {concept!r}")
    if concept.context is not context and concept.context != context:
        raise InputError(f"{concept!r} belongs to another context")
    return np.array(concept.rows, np.intp)


def _largest_first(found: list[_Neighbour]) -> list[Concept]:
    """By falling support; among equals, the one whose last object is earlier comes first."""
    ordered: list[Concept] = []
    for _, alike in groupby(sorted(found, key=_rough_rank), _rough_rank):
        group = list(alike)
        ordered += sorted(group, key=lambda c: c.own[::-1].tolist()) if group[1:] else group
    return ordered


def _rough_rank(concept: _Neighbour) -> tuple[int, int]:
    return -len(concept.own), concept.own.item(-1)
