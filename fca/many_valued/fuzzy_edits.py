"""Edits of a fuzzy context: each is made in the table of grades, which is then scaled anew."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from fca.contexts.names import Renaming
from fca.contexts.pattern_context import PatternContext
from patterns.columns.grades import Graded, Grades
from patterns.core.protocols import Structure

if TYPE_CHECKING:
    import pandas


class FuzzyEdits(PatternContext):
    """The part of `FuzzyContext` that adds, removes and sets. A cell that is not given is 0."""

    if TYPE_CHECKING:
        logic: str
        grades: tuple[float, ...]

        def to_frame(self) -> pandas.DataFrame: ...

    @classmethod
    def from_descriptions(
        cls,
        descriptions: Sequence[Any],
        structure: Structure,
        objects: Iterable[Hashable] | None = None,
    ) -> Any:
        """A plain pattern context, since descriptions do not tell the table that they came from."""
        return PatternContext.from_descriptions(descriptions, structure, objects)

    def add_objects(self, rows: Mapping[Any, Any]) -> Self:
        return self._like(self._table().add_objects(rows))

    def add_attributes(self, columns: Mapping[Any, Any], structure: object = None) -> Self:
        return self._like(self._table().add_attributes(columns, Grades(self.grades)))

    def remove_objects(self, names: Iterable[Hashable]) -> Self:
        return self._like(self._table().remove_objects(names))

    def remove_attributes(self, names: Iterable[Hashable]) -> Self:
        return self._like(self._table().remove_attributes(names))

    def rename(self, objects: Renaming = None, attributes: Renaming = None) -> Self:
        return self._like(self._table().rename(objects, attributes))

    def set_cells(self, cells: Mapping[tuple[Any, Any], Any]) -> Self:
        return self._like(self._table().set_cells(cells))

    def subcontext(
        self,
        objects: Iterable[Hashable] | None = None,
        attributes: Iterable[Hashable] | None = None,
    ) -> Self:
        """Some rows and columns. Of an extent, it keeps the objects that have the grade 1."""
        if objects is not None and not isinstance(objects, str):
            graded = (item if isinstance(item, Graded) else Graded(item, 1) for item in objects)
            names = [name for name, grade in graded if grade == 1]
            objects = set(names) if isinstance(objects, set | frozenset) else names
        return self._like(self._table().subcontext(objects, attributes))

    def _table(self) -> PatternContext:
        return PatternContext(self.to_frame(), self.structure)

    def _like(self, table: PatternContext) -> Self:
        import pandas

        columns = dict(enumerate(map(list, table.descriptions.columns)))
        frame, make = pandas.DataFrame(columns, range(len(table))), type(self)
        names = {"objects": table.objects, "attributes": table.structure.columns}  # type: ignore[attr-defined]
        return make(frame, self.logic, self.grades, **names)  # type: ignore[arg-type]
