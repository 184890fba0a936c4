"""The attributes that implications and rules speak of."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from operator import getitem
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import bytes_of, positions_of
from fca.contexts.names import Names, places_of

MOST_BY_BYTE = 128


@dataclass(frozen=True)
class Vocabulary:
    """Attribute names, and what the pattern structure says about them whatever the data.

    `implied[a]` is the mask of all attributes more general than `a`, as x ≥ 2 is than x ≥ 3.
    It is empty, like `patterns`, where the attributes are those of a binary context.
    """

    names: Names
    implied: tuple[int, ...] = ()
    patterns: tuple[Any, ...] = field(default=(), compare=False)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def places(self) -> dict[Any, int]:
        """The position of each name, and of its text, which is what a person types."""
        places = {name: place for place, name in enumerate(self.names)}
        return {str(name): place for name, place in places.items()} | places

    def mask(self, names: Iterable[Hashable]) -> int:
        return sum(1 << place for place in set(places_of(names, self.places, "attribute")))

    def names_of(self, mask: int) -> Names:
        if len(self.names) > MOST_BY_BYTE:
            return tuple(map(self.names.__getitem__, positions_of(mask)))
        tables = self._names_by_byte
        return sum(map(getitem, tables, bytes_of(mask, len(tables))), ())

    def widened(self, mask: int) -> int:
        """Some attributes with all that are more general."""
        return mask | self._more_general(mask)

    def tightest(self, mask: int) -> int:
        """Some attributes without those that another of them implies."""
        return mask & ~self._more_general(mask)

    def shortened(self, premise: int, closure: int, constant: int) -> tuple[int, int]:
        """An implication's premise and conclusion, without what goes without saying.

        `constant` is what all objects have. Only among atoms is it left out of a premise: there
        it is the range of every column.
        """
        if not self.implied:
            return premise, closure & ~premise
        return self.tightest(premise) & ~constant, self.tightest(closure) & ~self.widened(premise)

    def structure(self) -> list[tuple[int, int]]:
        """The structure's own implications, as pairs of masks, the more general premises first."""
        places = sorted(range(len(self.implied)), key=lambda at: self.implied[at].bit_count())
        return [(1 << at, self.tightest(self.implied[at])) for at in places if self.implied[at]]

    @cached_property
    def links(self) -> NDArray[np.intp]:
        """The structure as two rows: atoms, and under each one that is directly more general."""
        pairs = [
            (specific.bit_length() - 1, general)
            for specific, generals in self.structure()
            for general in positions_of(generals)
        ]
        return np.array(pairs, np.intp).reshape(-1, 2).T

    @cached_property
    def _names_by_byte(self) -> list[list[Names]]:
        """For each byte of a mask, the names that each of its values stands for."""
        tables: list[list[Names]] = [[()] for _ in self.names[::8]]
        for place, name in enumerate(self.names):
            tables[place // 8] += [(*names, name) for names in tables[place // 8]]
        return tables

    def _more_general(self, mask: int) -> int:
        found = 0
        while mask and self.implied:
            last = mask.bit_length() - 1
            found |= self.implied[last]
            mask &= ~(found | 1 << last)
        return found
