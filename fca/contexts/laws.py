"""Whether a concept lattice is distributive, modular and so on, read from the context's arrows.

Each test works on the reduced context, whose objects are the join-irreducible concepts and whose
attributes are the meet-irreducible ones. It gives concepts that break the law, or `None`.

Reference: Ganter and Wille, "Formal Concept Analysis: Mathematical Foundations", chapter 6.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, reduce
from itertools import combinations
from operator import and_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.bits.masks import positions_of
from fca.contexts.arrows import down_arrows
from fca.contexts.operations import check_cells
from fca.errors import InputError
from fca.runtime.progress import Progress

Witness = tuple[int, ...] | None
"""Extents, as masks."""


class Laws:
    """The questions that a context and its lattice both answer. None needs the lattice."""

    def witness(self, law: str) -> tuple[Any, ...] | None:
        raise NotImplementedError

    def is_distributive(self) -> bool:
        """Whether a ∧ (b ∨ c) = (a ∧ b) ∨ (a ∧ c) for all concepts."""
        return self.witness("distributive") is None

    def is_modular(self) -> bool:
        """Whether a ∨ (b ∧ c) = (a ∨ b) ∧ c for all concepts with a ≤ c."""
        return self.witness("modular") is None

    def is_semidistributive(self) -> bool:
        """Whether a ∧ b = a ∧ c implies a ∧ b = a ∧ (b ∨ c), and the same with ∧ and ∨ swapped."""
        return self.witness("semidistributive") is None

    def is_boolean(self) -> bool:
        """Whether the lattice is distributive, and every concept has a complement."""
        return self.witness("boolean") is None


def witnesses(context: Any, laws: Iterable[str]) -> dict[str, tuple[Any, ...] | None]:
    """For each of some laws, concepts of any context that break it, or `None`."""
    for law in (found := dict.fromkeys(laws)):
        if law not in LAWS:
            raise InputError(f"there is no law {law!r}; there are {', '.join(LAWS)}")
    binary = context if hasattr(context, "incidence") else context.representation()
    clarified = binary.numbered().clarify()
    check_cells(*clarified.shape)
    reduced = clarified.reduce()
    table, rows = _Reduced(reduced.incidence), np.array(reduced.objects, np.intp)
    for law in found:
        if extents := LAWS[law](table):
            found[law] = tuple(context.concept_of_rows(rows[positions_of(e)]) for e in extents)
    return found


class _Reduced:
    def __init__(self, table: Incidence) -> None:
        self.table = table

    @cached_property
    def down(self) -> NDArray[np.bool_]:
        return down_arrows(self.table)

    @cached_property
    def up(self) -> NDArray[np.bool_]:
        return down_arrows(self.table.transposed).T

    def columns(self, flags: NDArray[np.bool_]) -> list[int]:
        return list(map(self.table.column_mask, np.flatnonzero(flags).tolist()))

    def extent(self, columns: list[int]) -> int:
        return reduce(and_, map(self.table.column_mask, columns), (1 << self.table.n_rows) - 1)

    def closure(self, rows: int) -> int:
        return self.extent(self.table.common_columns(rows))

    def upside_down(self, test: Callable[[_Reduced], Witness]) -> Witness:
        found = test(_Reduced(self.table.transposed))
        return found and tuple(self.extent(positions_of(intent)) for intent in found)


def _fork(context: _Reduced, arrows: NDArray[np.bool_]) -> Witness:
    """An object with arrows up to two attributes: it is below their join, but below neither."""
    for row in np.flatnonzero(arrows.sum(axis=1) > 1).tolist():
        return context.closure(1 << row), *context.columns(arrows[row])[:2]
    return None


def _distributive(context: _Reduced) -> Witness:
    """Each object has one arrow up."""
    return _fork(context, context.up)


def _meet_semidistributive(context: _Reduced) -> Witness:
    """Each object has one double arrow."""
    return _fork(context, context.up & context.down)


def _semidistributive(context: _Reduced) -> Witness:
    return _meet_semidistributive(context) or context.upside_down(_meet_semidistributive)


def _semimodular(context: _Reduced) -> Witness:
    """Wherever g ↙ m and g ↙ n, adding g to m ∧ n adds nothing else of m."""
    with Progress("Testing modularity") as progress:
        for row, flags in enumerate(context.down):
            columns = context.columns(flags)
            for low in dict.fromkeys(m & n for m, n in combinations(columns, 2)):
                high = context.closure(low | 1 << row)
                for column in columns:
                    if column & low == low != column & high:
                        return low, context.closure(1 << row), column
            progress.update(row / len(context.down))
    return None


def _modular(context: _Reduced) -> Witness:
    """Semimodular both ways up."""
    if found := _semimodular(context):
        return found
    dual = context.upside_down(_semimodular)
    return dual and dual[::-1]


def _boolean(context: _Reduced) -> Witness:
    """Each object is an atom. What lies directly below any other has no complement."""
    if found := _distributive(context):
        return found
    below = (context.closure(1 << row) ^ 1 << row for row in range(context.table.n_rows))
    return next(((extent,) for extent in below if extent), None)


LAWS: dict[str, Callable[[_Reduced], Witness]] = {
    "distributive": _distributive,
    "modular": _modular,
    "semidistributive": _semidistributive,
    "boolean": _boolean,
}
