"""What binary contexts and pattern contexts share, and all that the engine knows of either."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

from fca.concept import Concept
from fca.masks import mask_of, positions_of
from fca.names import Names, places_of
from patterns import Atom, Chain
from patterns.protocols import Structure

__all__ = ["BaseContext"]


class BaseContext(ABC):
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

    @abstractmethod
    def _extent_mask(self, pattern: Any) -> int: ...

    @abstractmethod
    def _intent_of(self, extent: int) -> Any: ...

    def __len__(self) -> int:
        return len(self.objects)

    def extent(self, pattern: Any) -> Names:
        """The objects that have a pattern, or all of some attributes."""
        return self._names_of(self._extent_mask(pattern))

    def intent(self, objects: Iterable[Hashable]) -> Any:
        """What some objects have in common."""
        places = places_of(objects, self._object_places, "object")
        return self._intent_of(mask_of(places, len(self)))

    def concept(self, pattern: Any) -> Concept:
        """The concept of all objects that have a pattern, or all of some attributes."""
        return Concept(self, self._extent_mask(pattern))

    @cached_property
    def _object_places(self) -> dict[Any, int]:
        return {name: place for place, name in enumerate(self.objects)}

    def _names_of(self, extent: int) -> Names:
        return tuple(map(self.objects.__getitem__, positions_of(extent)))
