"""Objects described by the patterns of any structure."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from fca.bits.masks import mask_of_flags, positions_of
from fca.contexts.base import Concept
from fca.contexts.cell_edits import CellEdits
from fca.contexts.conditions import reader_of
from fca.contexts.names import checked_names, chosen_places
from fca.contexts.selecting import selected
from fca.errors import InputError
from fca.runtime.frames import as_pandas
from patterns import Atom, Chain, Described
from patterns.checks.equality import require_equality
from patterns.core.hooks import atoms_of, conditions_of
from patterns.core.protocols import Structure

__all__ = ["PatternContext"]


class PatternContext(CellEdits):
    """Values, as a list or as `{object: value}`, with the structure that describes them.

    The intent of no objects is the description that is more specific than all others or, where
    there is none, `patterns.BOTTOM`.

    >>> from patterns import Intervals
    >>> context = PatternContext({"a": 1, "b": 2, "c": 5}, Intervals())
    >>> context.intent(["a", "c"]), context.extent((2, 9))
    (Interval(low=1, high=5), ('b', 'c'))
    """

    def __init__(
        self, values: Any, structure: Structure, objects: Iterable[Hashable] | None = None
    ) -> None:
        values = as_pandas(values)
        if isinstance(values, Mapping):
            objects, values = list(values) if objects is None else objects, values.values()
        elif objects is None and hasattr(values, "iloc"):
            objects = values.index
        self._hold(Described.describing(structure, values), structure, objects)

    @classmethod
    def from_descriptions(
        cls,
        descriptions: Sequence[Any],
        structure: Structure,
        objects: Iterable[Hashable] | None = None,
    ) -> PatternContext:
        """A context of values that are described already."""
        context = cls.__new__(cls)
        context._hold(descriptions, structure, objects)
        return context

    def _hold(
        self, descriptions: Sequence[Any], structure: Structure, objects: Iterable[Hashable] | None
    ) -> None:
        self.structure = structure
        self.objects = checked_names(objects, len(descriptions), "object")
        self._descriptions = Described.of(structure, descriptions)
        require_equality(self._descriptions)

    @property
    def descriptions(self) -> Described:
        return self._descriptions

    def atoms(self, min_support: int = 1) -> list[Atom | Chain] | None:
        return atoms_of(self.structure, self.descriptions, min_support)

    def conditions(self, intent: Any) -> list[str]:
        return conditions_of(self.structure, intent)

    def concept(self, pattern: Any) -> Concept:
        concept = super().concept(pattern)
        is_closed = not concept.mask or reader_of(self.descriptions).is_pattern(pattern)
        if is_closed or self._extent_mask(concept.intent) == concept.mask:
            return concept
        raise InputError(
            f"the objects of {pattern!r} are no concept: others have all that they have in "
            "common. context.extent lists them, and context.subcontext takes that list"
        )

    def premise(self, conditions: str | Iterable[str]) -> list[Any]:
        """A pattern for each of some conditions, with its bound as typed."""
        return reader_of(self.descriptions).patterns(conditions)

    def subcontext(
        self,
        objects: Iterable[Hashable] | None = None,
        attributes: Iterable[Hashable] | None = None,
    ) -> PatternContext:
        """Some of the objects and of a table's columns, in the order given. `None` keeps all."""
        rows, names = list(range(len(self))), self.objects
        if objects is not None:
            rows = chosen_places(objects, self._object_places, "object")
            names = tuple(self.objects[row] for row in rows)
        kept = selected(self.descriptions, rows, attributes)
        return PatternContext.from_descriptions(kept, kept.structure, names)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PatternContext):
            return NotImplemented
        # A user's structure need not define equality, and its copy must still give equal contexts.
        compares = type(self.structure).__eq__ is not object.__eq__
        return (
            type(self.structure) is type(other.structure)
            and (not compares or self.structure == other.structure)
            and self.objects == other.objects
            and list(self.descriptions) == list(other.descriptions)
        )

    def __hash__(self) -> int:
        return hash(self.objects)

    def __repr__(self) -> str:
        return f"<PatternContext: {len(self)} objects, {type(self.structure).__name__}>"

    def _extent_mask(self, pattern: Any) -> int:
        return mask_of_flags(reader_of(self.descriptions).rows(pattern))

    def _intent_of(self, extent: int) -> Any:
        described = self.descriptions
        return described.common(positions_of(extent)) if extent else described.most_specific()
