"""A stored sequence of concepts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol, overload

import numpy as np
from numpy.typing import NDArray

from fca.contexts.base import BaseContext, Concept
from fca.runtime.limits import Limits

__all__ = ["Concepts"]


class Store(Protocol):
    """The extents that a search found, in the form that it found them."""

    @property
    def supports(self) -> NDArray[np.int32]: ...

    def __len__(self) -> int: ...

    def extent(self, place: int) -> int: ...

    def extents(self) -> Iterator[int]: ...

    def covers(self, limits: Limits, n_jobs: int | None) -> NDArray[np.int32]: ...


class Concepts(Sequence[Concept]):
    """A read-only sequence of concepts, backed by arrays. Each is made when it is asked for."""

    def __init__(
        self, context: BaseContext, store: Store, places: NDArray[np.int32] | None = None
    ) -> None:
        self.context = context
        self._store = store
        self._places = places

    @property
    def supports(self) -> NDArray[np.int32]:
        """The number of objects of each concept."""
        supports = self._store.supports[slice(None) if self._places is None else self._places]
        supports.flags.writeable = False
        return supports

    def __len__(self) -> int:
        return len(self._store if self._places is None else self._places)

    @overload
    def __getitem__(self, index: int) -> Concept: ...

    @overload
    def __getitem__(self, index: slice) -> list[Concept]: ...

    def __getitem__(self, index: int | slice) -> Concept | list[Concept]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no concept {index} among {len(self)}")
        place = index % len(self) if self._places is None else int(self._places[index])
        return Concept(self.context, self._store.extent(place))

    def __iter__(self) -> Iterator[Concept]:
        store, places = self._store, self._places
        extents = store.extents() if places is None else map(store.extent, map(int, places))
        return (Concept(self.context, extent) for extent in extents)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self):,} concepts>"
