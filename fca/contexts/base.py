"""A context and its concepts, each defined by the other. The engine knows no more of either."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fca.bits.masks import mask_of, positions_of
from fca.contexts.arrows import Arrows
from fca.contexts.display import Grid, Tabular, grid_of_patterns
from fca.contexts.laws import Laws, witnesses
from fca.contexts.names import Names, places_of
from fca.errors import InputError
from patterns import Atom, Chain
from patterns.core.protocols import Structure

__all__ = ["BaseContext", "Concept"]


class BaseContext(Tabular, Laws, ABC):
    """Named objects with descriptions: the type of anything that has a concept lattice."""

    objects: Names
    """The names of the objects."""

    structure: Structure
    """The pattern structure that the descriptions belong to."""

    @property
    @abstractmethod
    def descriptions(self) -> Sequence[Any]:
        """The pattern of each object."""

    @abstractmethod
    def atoms(self, min_support: int = 1) -> list[Atom | Chain] | None:
        """The atoms of at least `min_support` objects, or `None` if the structure lists none."""

    @abstractmethod
    def conditions(self, intent: Any) -> list[str]:
        """An intent as readable texts, one for each attribute or condition."""

    def representation(self) -> Any:
        """The binary `Context` of the meet-irreducible intents, which has the same extents.

        Raises:
            LimitError: if a structure that lists no atoms has more than 200,000 concepts.
        """
        return resolve_name("fca.lattices.representation:representation")(self)

    @abstractmethod
    def _extent_mask(self, pattern: Any) -> int: ...

    @abstractmethod
    def _intent_of(self, extent: int) -> Any: ...

    def __len__(self) -> int:
        return len(self.objects)

    def extent(self, pattern: Any) -> Names:
        """The objects that have a pattern or some attributes, or that meet some conditions."""
        return Concept(self, self._extent_mask(pattern)).extent

    def intent(self, objects: Iterable[Hashable]) -> Any:
        """What some objects have in common."""
        places = places_of(objects, self._object_places, "object")
        return self._intent_of(mask_of(places, len(self)))

    def concept(self, pattern: Any) -> Concept:
        """The concept of all objects that have a pattern or some attributes.

        Conditions will do as well, as `Concept.conditions` lists them or in one text, such as
        `"age >= 30, housing = rent"`.
        """
        return Concept(self, self._extent_mask(pattern))

    def parents(self, concept: Concept) -> list[Concept]:
        """The concepts directly above one, largest first. No lattice is built."""
        return resolve_name("fca.lattices.neighbours:parents")(self, concept)

    def children(self, concept: Concept) -> list[Concept]:
        """The concepts directly below one, largest first. No lattice is built."""
        return resolve_name("fca.lattices.neighbours:children")(self, concept)

    def concept_of(self, objects: Iterable[Hashable]) -> Concept:
        """The smallest concept that holds some objects."""
        return self.concept(self.intent(objects))

    def concept_of_rows(self, rows: ArrayLike, *, closed: bool = False) -> Concept:
        """The smallest concept that holds some objects, given as positions or as one flag each.

        `closed` says that they are known to be an extent, which saves finding their intent.
        """
        try:
            mask = mask_of(np.asarray(rows) if np.size(rows) else [], len(self))
        except IndexError as error:
            raise InputError(f"these are no rows of {len(self):,} objects: {error}") from None
        concept = Concept(self, mask)
        return concept if closed else self.concept(concept.intent)

    def arrows(self) -> Arrows:
        """The cross table with its arrows; for a pattern context, that of its `representation`."""
        return self.representation().arrows()

    def witness(self, law: str) -> tuple[Concept, ...] | None:
        """Concepts that show the lattice to break a law, or `None` if it keeps it.

        For "distributive", "modular" and "semidistributive" they are the a, b and c of the law.
        For "boolean" they are those of "distributive", or one concept that has no complement.
        """
        return witnesses(self, [law])[law]

    def _grid(self, rows: slice, columns: slice) -> Grid:
        return grid_of_patterns(self, rows, columns)

    def _names_of(self, extent: int) -> Names:
        return tuple(map(self.objects.__getitem__, positions_of(extent)))

    @cached_property
    def _object_places(self) -> dict[Any, int]:
        return {name: place for place, name in enumerate(self.objects)}


class Concept:
    """All objects that have a pattern, with all that those objects have in common.

    Concepts come from a context, a search or a lattice. One unpacks as `extent, intent`,
    `a <= b` says that `a` is a subconcept of `b`, and `a & b` is their largest common subconcept.
    """

    __slots__ = ("_intent", "_mask", "context")

    def __init__(self, context: BaseContext, mask: int) -> None:
        self.context = context
        self._mask = mask

    @property
    def extent(self) -> tuple[Any, ...]:
        """The names of the objects, in the context's order."""
        return self.context._names_of(self._mask)

    @property
    def rows(self) -> list[int]:
        """The positions of the objects, ascending."""
        return positions_of(self._mask)

    @property
    def mask(self) -> int:
        """The objects as an integer: bit i says whether the object at position i is one."""
        return self._mask

    @property
    def intent(self) -> Any:
        """A tuple of attribute names or, in a `PatternContext`, a pattern."""
        if not hasattr(self, "_intent"):
            self._intent = self.context._intent_of(self._mask)
        return self._intent

    @property
    def conditions(self) -> list[str]:
        """The intent as readable texts."""
        return self.context.conditions(self.intent)

    @property
    def support(self) -> int:
        """The number of objects."""
        return self._mask.bit_count()

    def __iter__(self) -> Iterator[Any]:
        return iter((self.extent, self.intent))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Concept):
            return NotImplemented
        return self._mask == other.mask and self._shares_context(other)

    def __hash__(self) -> int:
        return hash(self._mask)

    def __le__(self, other: Concept) -> bool:
        if not isinstance(other, Concept):
            return NotImplemented
        return self._mask & other.mask == self._mask and self._shares_context(other)

    def __lt__(self, other: Concept) -> bool:
        return self <= other and self._mask != other.mask

    def __and__(self, other: Concept) -> Concept:
        if not (isinstance(other, Concept) and self._shares_context(other)):
            return NotImplemented
        return Concept(self.context, self._mask & other.mask)

    def __repr__(self) -> str:
        objects = _shortened([str(name) for name in self.extent])
        return f"<Concept {{{objects}}}: {{{_shortened(self.conditions)}}}>"

    def _shares_context(self, other: Concept) -> bool:
        return self.context is other.context or self.context == other.context


def _shortened(texts: list[str], most: int = 8) -> str:
    return ", ".join(texts if len(texts) <= most else [*texts[:most], f"+{len(texts) - most} more"])
