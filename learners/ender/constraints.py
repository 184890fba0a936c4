"""What a review asks of the rules: monotone columns, and columns not to use or to combine."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fca
from patterns import ANY, KNOWN, MISSING, Column, Described, Interval

Flags = NDArray[np.bool_]
Allowed = Callable[[list[int]], Flags]

WIDTHS = {"no_interactions": 1, "pairwise": 2}


@dataclass(frozen=True)
class Constraints:
    """Constraints on columns, which are known by their positions.

    A sum of rules rises with a column if each rule does. So a rule with a lower bound on it must
    have a positive response, and a rule with an upper bound a negative one.

    Attributes:
        names: of the columns, for messages.
        directions: 1 or -1 for each monotone column.
        apart: sets of columns that no rule may use all of. A set of one bars its column.
        groups: sets of columns, within one of which each rule must stay.
        width: the most columns in a rule.
    """

    names: Sequence[Hashable]
    directions: Mapping[int, int]
    apart: list[frozenset[int]]
    groups: list[frozenset[int]]
    width: int

    @classmethod
    def of(cls, names: Sequence[Hashable], parameters: Mapping[str, Any]) -> Constraints:
        """From what `by_name` gives. A model that was saved without data may lack some columns."""
        places = {name: place for place, name in enumerate(names)}

        def among(columns: Iterable[Hashable]) -> frozenset[int]:
            return frozenset(places[name] for name in columns if name in places)

        monotone, groups = parameters["monotonic_cst"] or {}, parameters["interaction_cst"] or []
        directions = {places[name]: monotone[name] for name in monotone if name in places}
        apart = [among(each) for each in parameters["exclude"] or () if set(each) <= set(places)]
        width = WIDTHS[groups] if isinstance(groups, str) else len(names)
        sets = [] if isinstance(groups, str) else list(map(among, groups))
        return cls(names, directions, apart, [*sets, among(names).difference(*sets)], width)

    @property
    def limit_columns(self) -> bool:
        """Whether there are any columns that may be used, but not together."""
        is_narrow = self.width < len(self.names) or len(self.groups) > 1
        return is_narrow or any(len(columns) > 1 for columns in self.apart)

    def admit(self, columns: Collection[int]) -> bool:
        """Whether one rule may use some distinct columns."""
        return (
            len(columns) <= self.width
            and any(group.issuperset(columns) for group in self.groups)
            and not any(barred.issubset(columns) for barred in self.apart)
        )

    def signs(self, place: int, part: Any) -> set[int]:
        """The signs that a rule's response must have, for what it says of one column."""
        if place not in self.directions or any(part is p for p in (ANY, KNOWN, MISSING)):
            return set()
        if not isinstance(part, Interval):
            raise fca.InputError(
                f"monotonic_cst names {self.names[place]!r}, whose values have no order: "
                "make it a column of numbers, or an ordered category"
            )
        bounded = {1: part.low > -inf, -1: part.high < inf}
        return {side * self.directions[place] for side in bounded if bounded[side]}

    def hidden(self, rows: Described) -> Described:
        """The rows, all alike in the columns that may not be used."""
        columns = [
            column
            if self.admit([place])
            else Column(column.structure, column.distinct[:1], np.zeros_like(column.codes))
            for place, column in enumerate(rows.columns)
        ]
        return Described(rows.structure, columns, len(rows))


class Permits:
    """The constraints, as they bear on the atoms of one table.

    Attributes:
        sides: the signs of a response for which to search apart; 0 is either.
        columns: the column of each atom.
    """

    def __init__(self, constraints: Constraints, table: fca.AtomTable) -> None:
        self.sides = (1, -1) if constraints.directions else (0,)
        self.columns = np.array([table.column(atom) for atom in range(len(table))], np.intp)
        self._constraints = constraints
        self._signs: dict[int, set[int]] = {}
        described: Any = table.context.descriptions
        for atom in np.flatnonzero(np.isin(self.columns, list(constraints.directions))).tolist():
            parts = described.split(table.pattern(atom))
            self._signs[atom] = constraints.signs(table.column(atom), parts[table.column(atom)])
        self._table = table
        self._after: dict[frozenset[int], Flags] = {}

    def sign(self, atoms: Iterable[int]) -> int:
        """The sign that the response of some allowed atoms must have; 0 is either."""
        return next((sign for atom in atoms for sign in self._signs.get(atom, ())), 0)

    def allowed(self, side: int, first: Flags | None = None) -> Allowed:
        """The atoms that may follow others, for a response of one side; at first, only `first`."""
        usable, limited = self._usable[side], self._constraints.limit_columns

        def following(atoms: list[int]) -> Flags:
            if not atoms:
                return usable if first is None else usable & first
            return usable & self._beside(atoms) if limited else usable

        return following

    def _beside(self, atoms: list[int]) -> Flags:
        used = frozenset(map(self._table.column, atoms))
        if used not in self._after:
            places = range(len(self._constraints.names))
            self._after[used] = np.array([self._constraints.admit(used | {p}) for p in places])
        return self._after[used][self.columns]

    @cached_property
    def _usable(self) -> dict[int, Flags]:
        usable = {side: np.ones(len(self.columns), bool) for side in (-1, 0, 1)}
        for atom, signs in self._signs.items():
            for sign in signs:
                usable[-sign][atom] = usable[0][atom] = False
        return usable


def by_name(estimator: Any, names: Sequence[Hashable], *, must_exist: bool) -> dict[str, Any]:
    """An estimator's three parameters, checked, with names for positions and lists for groups."""

    def name_of(column: Any, parameter: str) -> Hashable:
        if isinstance(column, Hashable) and column in names:
            return column
        if isinstance(column, Integral) and 0 <= int(column) < len(names):
            return names[int(column)]
        if must_exist:
            raise fca.InputError(f"{parameter} names {column!r}, but the columns are {list(names)}")
        return column

    def groups(given: Any, parameter: str) -> list[list[Hashable]]:
        found = []
        for each in _listed(given, parameter):
            is_name = isinstance(each, str) or (isinstance(each, tuple) and each in names)
            columns = [each] if is_name or not isinstance(each, Iterable) else each
            found.append([name_of(column, parameter) for column in columns])
        if not all(found):
            raise fca.InputError(f"{parameter} has a group of no columns")
        return found

    exclude, together = estimator.exclude, estimator.interaction_cst
    if not (isinstance(together, str) and together in WIDTHS):
        together = groups(together, "interaction_cst") or None
    given = _directions(estimator.monotonic_cst, names).items()
    monotone = {name_of(column, "monotonic_cst"): direction for column, direction in given}
    return {
        "monotonic_cst": {name: sign for name, sign in monotone.items() if sign} or None,
        "interaction_cst": together,
        "exclude": groups([exclude] if isinstance(exclude, str) else exclude, "exclude") or None,
    }


def _directions(given: Any, names: Sequence[Hashable]) -> dict[Hashable, int]:
    if hasattr(given, "items"):  # a Series too
        given = dict(given.items())
    else:
        listed = _listed(given, "monotonic_cst")
        if given is not None and len(listed) != len(names):
            raise fca.InputError(
                f"monotonic_cst has {len(listed)} entries, but there are {len(names)} columns"
            )
        given = dict(zip(names, listed, strict=False))
    for column, direction in given.items():
        if np.ndim(direction) or direction not in (-1, 0, 1):
            raise fca.InputError(f"monotonic_cst gives {column!r} {direction!r}, not 1, 0 or -1")
    return {column: int(direction) for column, direction in given.items()}


def _listed(given: Any, parameter: str) -> list[Any]:
    if given is not None and (isinstance(given, str | Mapping) or not isinstance(given, Iterable)):
        raise fca.InputError(f"{parameter} must be a list, not {given!r}")
    return [] if given is None else list(given)
