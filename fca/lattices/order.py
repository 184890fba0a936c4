"""Some concepts of a context, with the order among them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from numbers import Integral
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from fca.contexts.atoms import BinaryTable
from fca.contexts.base import BaseContext, Concept
from fca.engine.listing.listed import Listed, largest_first, suborder_covers
from fca.engine.listing.results import Concepts
from fca.errors import InputError
from fca.lattices.indices import concept_index
from fca.lattices.measures import largest_antichain, longest_chain
from fca.runtime.arguments import support_count
from fca.runtime.limits import Limits

if TYPE_CHECKING:
    import networkx
    import pandas

__all__ = ["ConceptOrder", "aoc_poset"]

# By name, as pandas finds its plotting backend: drawing is built on orders, not the reverse.
NOTEBOOK_RENDERER = "fca.drawing.notebook:mimebundle"


class Edges(Sequence[tuple[int, int]]):
    """Sorted (upper, lower) index pairs. `numpy.asarray` gives them as an array, with no copy."""

    def __init__(self, pairs: NDArray[np.int32]) -> None:
        self._pairs = pairs
        pairs.flags.writeable = False

    def __len__(self) -> int:
        return len(self._pairs)

    @overload
    def __getitem__(self, index: int) -> tuple[int, int]: ...

    @overload
    def __getitem__(self, index: slice) -> Edges: ...

    def __getitem__(self, index: int | slice) -> tuple[int, int] | Edges:
        picked = self._pairs[index]
        return Edges(picked) if isinstance(index, slice) else (int(picked[0]), int(picked[1]))

    def __iter__(self) -> Iterator[tuple[int, int]]:
        for start in range(0, len(self), 4096):
            yield from map(tuple, self._pairs[start : start + 4096].tolist())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._pairs, dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= 50 else f"<{len(self):,} edges>"


def sorted_edges(pairs: NDArray[np.int32]) -> Edges:
    """Sort pairs in place, by reading each as one big-endian number."""
    keys = pairs.reshape(-1).view(np.uint64)
    pairs.byteswap(inplace=True)
    keys.byteswap(inplace=True).sort()
    keys.byteswap(inplace=True)
    return Edges(pairs.byteswap(inplace=True))


class ConceptOrder(Concepts):
    """Any chosen concepts of a context, largest first, with the covers among them.

    It draws like a `Lattice`, which is the order of all concepts. Methods take a concept or its
    index.

    Args:
        context: the context that the concepts come from.
        concepts: the chosen ones; repeats count once.
        notes: a text for some of them, which a drawing shows at the node.
        values: a number for some of them, which a drawing shows as the node's colour.
    """

    edges: Edges
    """The covers, as (upper, lower) index pairs. An upper index is always the smaller."""

    positions: NDArray[np.float64] | None = None
    """An (x, y) for each concept, if set: drawings use it, and the toolkit's JSON saves it."""

    def __init__(
        self,
        context: BaseContext,
        concepts: Iterable[Concept],
        *,
        notes: Mapping[Concept, str] | None = None,
        values: Mapping[Concept, float] | None = None,
    ) -> None:
        self.context = context
        masks = largest_first(list({self._own(concept).mask for concept in concepts}))
        super().__init__(context, Listed(masks))
        self.edges = sorted_edges(suborder_covers(masks))
        self.notes = dict(notes or {})
        self.values = dict(values or {})

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """The position of a concept."""
        place = self._find(self._own(value).mask)
        if place is None or place not in range(len(self))[start:stop]:
            raise InputError(f"{value!r} is not among these concepts")
        return place

    def __contains__(self, value: object) -> bool:
        place = self._find(value.mask) if isinstance(value, Concept) else None
        return place is not None and self[place] == value

    def parents(self, concept: Concept | int) -> list[Concept]:
        """The upper covers: the concepts directly above."""
        return self._neighbours(self._upward, concept)

    def children(self, concept: Concept | int) -> list[Concept]:
        """The lower covers: the concepts directly below."""
        return self._neighbours(self._downward, concept)

    def suborder(self, concepts: Iterable[Concept | int]) -> ConceptOrder:
        """The order among some of these concepts, with their notes and values. It can be drawn.

        They are given as concepts, as indices, or as one boolean for each concept.
        """
        chosen: list[Any] = list(concepts)
        if chosen and all(isinstance(item, bool | np.bool_) for item in chosen):
            if len(chosen) != len(self):
                raise InputError(f"there are {len(chosen)} booleans for {len(self)} concepts")
            chosen = np.flatnonzero(chosen).tolist()
        kept = [self[self._place(concept)] for concept in chosen]
        return ConceptOrder(
            self.context,
            kept,
            notes={concept: self.notes[concept] for concept in kept if concept in self.notes},
            values={concept: self.values[concept] for concept in kept if concept in self.values},
        )

    def height(self) -> int:
        """The number of edges on the longest path down."""
        return longest_chain(len(self), self.edges)

    def width(self) -> int:
        """The largest number of concepts of which none is below another."""
        return largest_antichain(len(self), np.asarray(self.edges))

    def to_networkx(self) -> networkx.DiGraph:
        """A graph of indices with `extent`, `intent` and `support`. Edges point downwards."""
        import networkx

        graph = networkx.DiGraph()
        for place, concept in enumerate(self):
            extent, intent = concept
            graph.add_node(place, extent=extent, intent=intent, support=concept.support)
        graph.add_edges_from(self.edges)
        return graph

    def to_frame(self, indices: str | Iterable[str] = ()) -> pandas.DataFrame:
        """One row for each concept, with its `extent`, `intent` and `support`.

        `indices` names further columns, such as `["stability", "lift"]`: see `concept_index`.
        """
        import pandas

        names = [indices] if isinstance(indices, str) else indices
        columns = {name: concept_index(self, name) for name in names if name != "support"}
        rows = [(concept.extent, concept.intent, concept.support) for concept in self]
        return pandas.DataFrame(rows, columns=["extent", "intent", "support"]).assign(**columns)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self):,} concepts, {len(self.edges):,} edges>"

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, str]:
        return resolve_name(NOTEBOOK_RENDERER)(self)

    def _own(self, concept: object) -> Concept:
        if not isinstance(concept, Concept):
            raise InputError(f"expected a concept, not {concept!r}")
        if concept.context is not self.context and concept.context != self.context:
            raise InputError(f"{concept!r} belongs to another context")
        return concept

    def _place(self, concept: Concept | int) -> int:
        return (
            range(len(self))[concept]
            if isinstance(concept, int | Integral)
            else self.index(concept)
        )

    def _find(self, extent: int) -> int | None:
        """The index of an extent. Those of one support are hashed when the first is looked for."""
        support = extent.bit_count()
        if support not in self._by_support:
            places = np.flatnonzero(self.supports == support).tolist()
            self._by_support[support] = {self[place].mask: place for place in places}
        return self._by_support[support].get(extent)

    @cached_property
    def _by_support(self) -> dict[int, dict[int, int]]:
        return {}

    @cached_property
    def _downward(self) -> NDArray[np.int32]:
        return np.ascontiguousarray(np.asarray(self.edges).T)

    @cached_property
    def _upward(self) -> NDArray[np.int32]:
        return np.ascontiguousarray(
            np.asarray(sorted_edges(np.asarray(self.edges)[:, ::-1].copy())).T
        )

    def _neighbours(self, arrows: NDArray[np.int32], concept: Concept | int) -> list[Concept]:
        place = self._place(concept)
        start, stop = arrows[0].searchsorted(np.array([place, place + 1], np.int32))
        return [self[other] for other in arrows[1, start:stop].tolist()]


def aoc_poset(
    context: BaseContext, min_support: float = 0, *, max_concepts: int | None = None
) -> ConceptOrder:
    """The order of the concepts that introduce an object, or an attribute or atom.

    It has at most one concept for each, and is found without the lattice where there are atoms.
    `min_support` keeps the concepts of that many objects (int) or that share of them (float).

    Raises:
        LimitError: as soon as more than `max_concepts` are found.

    >>> from fca import Context
    >>> aoc_poset(Context.from_sets({"p": "x", "q": "xy", "r": "xyz", "s": "w"}))
    <ConceptOrder: 4 concepts, 2 edges>
    """
    table, extents = BinaryTable.of(context), set()
    limits = Limits(max_concepts, advice="Raise min_support to get fewer")
    for extent in table.introducing(support_count(min_support, len(context))):
        extents.add(extent)
        limits.check_count(len(extents))
    return ConceptOrder(context, [Concept(context, extent) for extent in extents])
