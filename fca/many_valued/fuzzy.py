"""Fuzzy contexts, by scaling.

Each object x becomes one object for each grade a above 0, described by a → I(x, m) in each column
m. The intents of that table, under the minimum, are exactly the fuzzy intents.

Reference: Bělohlávek, "Reduction and a Simple Proof of Characterization of Fuzzy Concept
Lattices", 2001.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import positions_of
from fca.contexts.display import Grid
from fca.contexts.names import Names, checked_names, places_of
from fca.contexts.operations import check_cells
from fca.errors import InputError
from fca.many_valued.fuzzy_edits import FuzzyEdits
from fca.many_valued.logics import RESIDUA, chain_for
from fca.runtime.frames import as_frame
from patterns import Atom, Chain, Column, Described, PatternError, Product
from patterns.columns.grades import Graded, as_grade, grade_text
from patterns.core.values import is_missing

if TYPE_CHECKING:
    import pandas

__all__ = ["FuzzyContext"]


class FuzzyContext(FuzzyEdits):
    """A table of grades from 0 to 1, to which each object has each attribute.

    An intent maps each attribute to a grade, and an extent lists `Graded` objects. A support counts
    each object once for every grade above 0 that it reaches.

    Args:
        table: a DataFrame, or what one is made from. A cell is a number, or a text such as "1/3".
        logic: `"lukasiewicz"` or `"goedel"`.
        grades: the chain, or the number of its evenly spaced grades. By default it is the shortest
            that has all values of the table; Łukasiewicz logic needs an evenly spaced one.
        objects: the names of the rows; by default the frame's index.
        attributes: the names of the columns; by default the frame's.

    Raises:
        InputError: if a cell is missing, or is not on the chain.

    >>> fruit = FuzzyContext({"sweet": [1, 0.5], "sour": [0, 1]}, objects=["fig", "kiwi"])
    >>> fruit.concept({"sweet": 1})
    <Concept {fig: 1, kiwi: 0.5}: {sweet: 1}>
    """

    logic: str
    """The name of the logic."""

    grades: tuple[float, ...]
    """The chain, from 0 to 1."""

    names: Names
    """The names of the table's rows. `objects` has each of them with each grade above 0."""

    attributes: Names
    """The names of the table's columns."""

    def __init__(
        self,
        table: Any,
        logic: str = "lukasiewicz",
        grades: int | Iterable[Any] | None = None,
        *,
        objects: Iterable[Hashable] | None = None,
        attributes: Iterable[Hashable] | None = None,
    ) -> None:
        frame = as_frame(table)
        height, width = frame.shape
        self.names = checked_names(frame.index if objects is None else objects, height, "object")
        heads = frame.columns if attributes is None else attributes
        self.attributes = checked_names(heads, width, "attribute")
        values = np.zeros(frame.shape)
        for place in range(width):
            values[:, place] = self._read(frame.iloc[:, place], place, as_grade)
        try:
            self._chain = chain_for(logic, grades, set(np.unique(values).tolist()))
        except PatternError as error:
            raise InputError(f"in grades, {error}") from None
        self.logic, self.grades = logic, tuple(self._chain.chain)
        for place in np.flatnonzero(~np.isin(values, self.grades).all(axis=0)).tolist():
            self._read(frame.iloc[:, place], place, self._chain.describe)
        self._ranks = np.searchsorted(self.grades, values)
        self._scale()

    def atoms(self, min_support: int = 1) -> list[Atom | Chain] | None:
        """Each attribute with each grade. Those that no object has still tell the bottom apart."""
        if min_support > 1:
            return super().atoms(min_support)
        lift = self.descriptions.lift
        return [
            Chain([lift(place, grade) for grade in self.grades[1:]], self._scaled(place))
            for place in range(len(self.attributes))
        ]

    def intent(self, objects: Iterable[Hashable] | Mapping[Any, Any]) -> Any:
        """What some objects have in common: `{object: grade}`, or names for the grade 1."""
        if isinstance(objects, Mapping):
            given = list(objects.items())
        else:
            listed = [objects] if isinstance(objects, str) else objects
            given = [item if isinstance(item, Graded) else (item, 1) for item in listed]
        places_of([name for name, _ in given], dict.fromkeys(self.names, 0), "object")
        graded = [Graded(name, self._chain.describe(grade)) for name, grade in given]
        return super().intent([item for item in graded if item.grade])

    def to_numpy(self) -> NDArray[np.float64]:
        """The table of grades."""
        return np.array(self.grades)[self._ranks]

    def to_frame(self) -> pandas.DataFrame:
        """The table of grades, with the names as its labels."""
        import pandas

        labels = (pandas.Index(n, tupleize_cols=False) for n in (self.names, self.attributes))
        return pandas.DataFrame(self.to_numpy(), *labels)

    def __repr__(self) -> str:
        return (
            f"<FuzzyContext: {len(self.names)} objects, {len(self.attributes)} attributes, "
            f"{len(self.grades)} grades, {self.logic}>"
        )

    def _read(self, cells: pandas.Series, place: int, grade_of: Any) -> NDArray[np.float64]:
        codes, distinct = cells.factorize(use_na_sentinel=False)
        grades = []
        for code, cell in enumerate(distinct):
            try:
                if is_missing(cell):
                    raise PatternError("the cell is empty; write 0 for not at all")
                grades.append(grade_of(cell))
            except PatternError as error:
                name, head = self.names[np.argmax(codes == code)], self.attributes[place]
                raise InputError(f"object {name!r}, attribute {head!r}: {error}") from None
        return np.array(grades)[codes]

    def _scale(self) -> None:
        check_cells(len(self.names) * (len(self.grades) - 1), len(self.attributes))
        columns = []
        for place in range(len(self.attributes)):
            ranks, codes = np.unique(self._scaled(place), return_inverse=True)
            columns.append(Column(self._chain, [self.grades[rank] for rank in ranks], codes))
        structure = Product(dict.fromkeys(self.attributes, self._chain))
        objects = [Graded(name, grade) for name in self.names for grade in self.grades[1:]]
        self._hold(Described(structure, columns, len(objects)), structure, objects)

    def _scaled(self, place: int) -> NDArray[np.intp]:
        """The rank of each graded object in one column."""
        one = len(self.grades) - 1
        return RESIDUA[self.logic](np.arange(1, one + 1), self._ranks[:, [place]], one).ravel()

    def _grid(self, rows: slice, columns: slice) -> Grid:
        texts = np.array(list(map(grade_text, self.grades)), object)
        return Grid(self.names, self.attributes, texts[self._ranks[rows, columns]].tolist())

    def _extent_mask(self, pattern: Any) -> int:
        if isinstance(pattern, Mapping):
            pattern = {name: self._chain.describe(grade) for name, grade in pattern.items()}
        elif isinstance(pattern, str | list | tuple | set):
            names = [pattern] if isinstance(pattern, str) else pattern
            if all(name in self._meanings for name in names):
                pattern = dict(sorted(map(self._meanings.__getitem__, names), key=itemgetter(1)))
        return super()._extent_mask(pattern)

    @cached_property
    def _meanings(self) -> dict[Any, Graded]:
        """What an attribute's name or text asks for, even where no object has that grade."""
        graded = [Graded(name, grade) for name in self.attributes for grade in self.grades]
        return {str(item): item for item in graded} | {item.name: item for item in graded}

    def _names_of(self, extent: int) -> Names:
        graded = map(self.objects.__getitem__, positions_of(extent))
        return tuple({item.name: item for item in graded}.values())

    def _intent_of(self, extent: int) -> Any:
        if extent:
            return super()._intent_of(extent)
        return self.descriptions.join([1.0] * len(self.attributes))
