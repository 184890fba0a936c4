"""One step through a lattice that is never built: a concept, with what is wider and narrower."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

import fca
from fca.bits.words import flags_of_masks
from fca.contexts.base import Concept
from fca.contexts.context import Context
from fca.lattices.summary import definition
from fca.many_valued.rounding import rounded
from fca.summaries.overview_conditions import Conditions
from fca.workbench.sheet import Sheet
from fca.workbench.targets import Rates

OVERVIEW_SIZE, MOST_PARENTS, MOST_CHILDREN = 14, 5, 8
_MOST_CANDIDATES = 300
_ALIKE = 0.9


class Place(NamedTuple):
    """Some objects, with the conditions that select them."""

    mask: int
    conditions: list[str]


class Candidate(NamedTuple):
    """A condition that could be added. Those of one `cell` speak of the same value."""

    mask: int
    conditions: list[str]
    column: int
    cell: int
    is_bound: bool


class Browser:
    """What the steps through one table share."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.context = sheet, sheet.context
        self.overview = lru_cache(2)(self._overview)
        self._candidates = lru_cache(1)(self._candidates_within)

    def place(self, conditions: Sequence[str]) -> Place:
        return Place(self.sheet.mask_within(conditions), list(conditions))

    def parents(self, here: Place) -> list[Place]:
        """The upper covers. In a table these differ by single rows, so a condition goes instead."""
        if isinstance(self.context, Context):
            covers = self.context.parents(Concept(self.context, here.mask))[:MOST_PARENTS]
            return [Place(cover.mask, definition(cover)) for cover in covers]
        wider = (self.place([c for c in here.conditions if c != gone]) for gone in here.conditions)
        return list({place.mask: place for place in wider if place.mask != here.mask}.values())

    def children(self, here: Place, rates: Rates | None) -> list[Place]:
        """The subconcepts, one condition away, that say most. No two are nearly the same."""
        parts = [
            (mask, candidate)
            for candidate in self._candidates(here.mask)
            if (mask := candidate.mask & here.mask) not in (0, here.mask)
            and not (rates and candidate.column == rates.column)
        ]
        parts.sort(key=lambda part: -self._interest(here, part[0], part[1], rates))
        chosen: dict[int, Place] = {}
        for mask, candidate in parts:
            if candidate.cell in chosen or any(_overlaps(mask, p.mask) for p in chosen.values()):
                continue
            if self.sheet.is_binary and any(mask & other == mask != other for other, _ in parts):
                continue
            kept = [c for c in here.conditions if candidate.mask & ~self.sheet.mask_of(c)]
            chosen[candidate.cell] = Place(mask, kept + candidate.conditions)
            if len(chosen) == MOST_CHILDREN:
                break
        return list(chosen.values())

    def implied(self, here: Place) -> list[str]:
        """What else all its objects have, apart from bounds."""
        shared = (c for c in self._candidates(here.mask) if here.mask and not here.mask & ~c.mask)
        texts = (
            text for candidate in shared if not candidate.is_bound for text in candidate.conditions
        )
        return [text for text in texts if text not in here.conditions]

    def suggestions(self) -> list[str]:
        """The single conditions that a user may want to add."""
        if isinstance(self.context, Context):
            return list(map(str, self.context.attributes))
        return list(dict.fromkeys(text for one in self._singles for text in one.conditions))

    def _interest(self, here: Place, mask: int, candidate: Candidate, rates: Rates | None) -> float:
        """How far it moves the target, or how much more common it is here than in the table."""
        size, share = mask.bit_count(), mask.bit_count() / here.mask.bit_count()
        if rates:
            return math.sqrt(size) * abs((rates.mean(mask) or 0) - (rates.mean(here.mask) or 0))
        usual = candidate.mask.bit_count() / len(self.context)
        surprise = math.log(share / usual) + 1 / len(self.context)  # at the top, the evenest split
        return share * (1 - share) * surprise

    def _candidates_within(self, mask: int) -> list[Candidate]:
        """A table's single conditions, or the attributes that are most common among some rows."""
        if not isinstance(self.context, Context):
            return self._singles
        table, names = self.context.incidence, self.context.attributes
        inside = flags_of_masks([mask], table.n_rows)[0].astype(bool)
        crosses = table.indices[np.repeat(inside, np.diff(table.indptr))]
        counts = np.bincount(crosses, minlength=table.n_columns)
        places = np.argsort(-counts, kind="stable")[:_MOST_CANDIDATES].tolist()
        return [Candidate(table.column_mask(at), [str(names[at])], at, at, False) for at in places]

    @cached_property
    def _singles(self) -> list[Candidate]:
        listed = Conditions(rounded(self.context), self.context)
        return [
            Candidate(
                c.mask,
                listed.texts([at]),
                c.column,
                ~c.column if c.is_ordered else at,
                c.is_ordered,
            )
            for at, c in enumerate(listed)
        ]

    def _overview(self, without: int | None) -> fca.Summary:
        context = self.context
        if without is not None:
            context = context.remove_attributes([self.sheet.heads[without]])  # type: ignore[attr-defined]
        return fca.overview(context, OVERVIEW_SIZE)


browser_of = lru_cache(1)(Browser)


def _overlaps(a: int, b: int) -> bool:
    """Whether one holds the other, or they are nearly the same."""
    both = a & b
    return both in (a, b) or both.bit_count() > _ALIKE * (a | b).bit_count()
