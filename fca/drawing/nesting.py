"""The two lattices of a nested line diagram, and the pairs of their concepts that are concepts.

Reference: Wille, "Line Diagrams of Hierarchical Concept Systems", 1984.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import Any

from fca.contexts.base import BaseContext, Concept
from fca.contexts.conditions import named
from fca.contexts.context import Context
from fca.contexts.pattern_context import PatternContext
from fca.drawing.limit import drawing_limit, lattice_within
from fca.errors import InputError, LimitError
from fca.lattices.lattice import Lattice
from fca.lattices.order import ConceptOrder
from fca.many_valued.rounding import round_thresholds
from fca.many_valued.scales import Bins
from fca.many_valued.scaling import scale
from patterns import Column, Product

_MOST_INTERVALS, _RANGES = 30, 4


class Nesting:
    """The lattices of two parts of a context's columns or attributes, over the same objects.

    A pair of an `outer` and an `inner` concept is *realised* if they are the smallest that hold
    their common objects. The realised pairs are the concepts of both parts together.
    """

    def __init__(
        self,
        source: ConceptOrder | BaseContext,
        parts: Sequence[Any],
        min_support: float,
        max_concepts: int | None,
    ) -> None:
        if not isinstance(parts, list | tuple) or len(parts) != 2:
            raise InputError(f"nest takes two parts, [outer, inner], not {parts!r:.100}")
        self.context = source.context if isinstance(source, ConceptOrder) else source
        limit = drawing_limit(max_concepts)
        self._cut: list[str] = []
        self.outer, self.inner = (self._lattice(part, min_support, limit) for part in parts)
        if (size := len(self.outer) * len(self.inner)) > limit:
            raise _too_large(f"{len(self.outer):,} × {len(self.inner):,} = {size:,}", limit)
        self._masks = [[concept.mask for concept in order] for order in (self.outer, self.inner)]
        # Both lattices list larger concepts first, so the last pair with an extent is its smallest.
        pairs = product(range(len(self.outer)), range(len(self.inner)))
        smallest = {self.concept(*pair): pair for pair in pairs}
        smallest = {c: pair for c, pair in smallest.items() if c.support >= self.outer.min_support}
        self.realised = ConceptOrder(self.context, smallest)
        self.places = {smallest[concept]: place for place, concept in enumerate(self.realised)}
        self.caption = f"Cut into ranges: {', '.join(self._cut)}." if self._cut else ""

    def concept(self, outer: int, inner: int) -> Concept:
        """The concept of the objects that an outer and an inner concept share."""
        return Concept(self.context, self._masks[0][outer] & self._masks[1][inner])

    def _lattice(self, part: Any, min_support: float, limit: int) -> Lattice:
        context = self._subcontext(part)
        if isinstance(context, PatternContext) and not lattice_within(context, _MOST_INTERVALS):
            names = context.structure.columns  # type: ignore[attr-defined]
            bins = dict(zip(names, map(_bins, context.descriptions.columns), strict=True))
            if bins := {name: ranges for name, ranges in bins.items() if ranges}:
                context = scale(context, bins)
                self._cut += map(str, bins)
        if (lattice := lattice_within(context, limit, min_support)) is None:
            raise _too_large(f"more than {limit:,}", limit)
        return lattice

    def _subcontext(self, part: Any) -> BaseContext:
        context = self.context
        if isinstance(context, Context):
            known: list[Any] = list(context.attributes)
        elif isinstance(context, PatternContext) and isinstance(context.structure, Product):
            known = list(context.structure.columns)
        else:
            raise InputError("nest needs a context with attributes, or a table with columns")
        is_one = isinstance(part, str) or not isinstance(part, Iterable) or part in known
        names = [
            found for name in ([part] if is_one else part) for found in part_names(name, known)
        ]
        if not names:
            raise InputError("each part of nest needs at least one column or attribute")
        return context.subcontext(attributes=list(dict.fromkeys(names)))


def part_names(name: Hashable, known: Iterable[Hashable]) -> list[Hashable]:
    """A name, the attributes that a scale made of its column, or the names between its commas."""
    same = [other for other in known if other == name or str(other) == str(name)]
    starts = tuple(f"{name}{sign}" for sign in (" = ", " < ", " <= ", " >= ", ": ", "="))
    scaled = [o for o in known if str(o).startswith(starts) or f" <= {name} < " in str(o)]
    return same[:1] or scaled or named([name], known, "column or attribute")


def _bins(column: Column) -> Bins | None:
    cuts = round_thresholds(column, _RANGES)
    return Bins(list(map(getattr(column.structure, "to_value", float), cuts))) if cuts else None


def _too_large(count: str, limit: int) -> LimitError:
    return LimitError(
        f"the nested diagram has {count} nodes, and a drawing holds at most {limit:,}. Nest fewer "
        "columns or attributes, or raise --max-concepts"
    )
