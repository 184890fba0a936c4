"""The standard scales: each turns the values of one column into named binary attributes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fca.errors import InputError
from fca.many_valued.tables import spelled, value_of
from patterns import ANY, Column
from patterns.core.values import is_whole, sort_key

Attributes = Iterator[tuple[str, NDArray[np.bool_]]]
"""Each attribute's name, and which of a column's distinct values have it."""


@dataclass(frozen=True)
class Values:
    """A named column, as the scales see it. A missing value gets no attribute of any scale."""

    name: str
    column: Column

    @cached_property
    def present(self) -> dict[int, Any]:
        """The value at each place among the distinct ones that is not missing, lowest first."""
        structure, patterns = self.column.structure, self.column.distinct
        top = getattr(structure, "top", ANY)
        places = sorted(range(len(patterns)), key=lambda place: sort_key(patterns[place]))
        return {at: value_of(structure, patterns[at]) for at in places if patterns[at] != top}

    @property
    def is_ordered(self) -> bool:
        return hasattr(self.column.structure, "to_text")

    @cached_property
    def ends(self) -> NDArray[Any]:
        """The low ends and the high ends, as exact Python numbers."""
        if not self.is_ordered:
            raise InputError("it has no order; give its levels as its kind, as in S<M<L")
        return np.array(self.column.distinct, object).reshape(-1, 2).T

    def text(self, number: float) -> str:
        return self.column.structure.to_text(number)  # type: ignore[attr-defined]

    def flags(self, places: Sequence[int]) -> NDArray[np.bool_]:
        flags = np.zeros(len(self.column.distinct), bool)
        flags[list(places)] = True
        return flags


def nominal(values: Values) -> Attributes:
    for place, value in values.present.items():
        yield f"{values.name} = {spelled(value)}", values.flags([place])


def ordinal(values: Values) -> Attributes:
    bounds, ranks = np.unique(values.ends[1], return_inverse=True)
    for rank, bound in enumerate(bounds):
        if bound < inf:
            yield f"{values.name} <= {values.text(bound)}", ranks <= rank


def reverse_ordinal(values: Values) -> Attributes:
    bounds, ranks = np.unique(values.ends[0], return_inverse=True)
    for rank, bound in enumerate(bounds):
        if bound > -inf:
            yield f"{values.name} >= {values.text(bound)}", ranks >= rank


def interordinal(values: Values) -> Attributes:
    yield from ordinal(values)
    yield from reverse_ordinal(values)


def plain(values: Values) -> Attributes:
    yield values.name, _truth(values, True)


def dichotomic(values: Values) -> Attributes:
    if len(values.present) > 2:
        raise InputError(f"a dichotomic scale needs two values, not {len(values.present)}")
    if all(isinstance(value, bool) for value in values.present.values()):
        yield from plain(values)
        yield f"not {values.name}", _truth(values, False)
    else:
        yield from nominal(values)


def _truth(values: Values, wanted: bool) -> NDArray[np.bool_]:
    for value in values.present.values():
        if value not in (True, False):
            raise InputError(f"{value!r} is not true or false; give the column the kind 'cross'")
    return values.flags([place for place, value in values.present.items() if value == wanted])


@dataclass(frozen=True)
class Bins:
    """A scale of ranges that do not overlap. Each includes its lower end.

    Args:
        cuts: how many ranges, or the values at which one ends and the next begins.
        equal: what so many ranges share: their `"width"`, or their `"count"` of objects.

    >>> from fca import scale
    >>> scale({"age": [7, 30, 81]}, {"age": Bins([18, 65])}).attributes
    ('age < 18', '18 <= age < 65', 'age >= 65')
    """

    cuts: int | Sequence[Any] = 3
    equal: Literal["width", "count"] = "width"

    def __post_init__(self) -> None:
        if self.equal not in ("width", "count"):
            raise InputError(f"bins are of equal 'width' or 'count', not {self.equal!r}")
        if np.ndim(self.cuts) == 1:
            object.__setattr__(self, "cuts", tuple(self.cuts))  # type: ignore[arg-type]
        elif not (is_whole(self.cuts) and 1 <= self.cuts <= 100_000):  # type: ignore[operator]
            raise InputError(f"Bins needs a number of ranges or a list of cuts, not {self.cuts!r}")

    def __call__(self, values: Values) -> Attributes:
        (lows, highs), name, text = values.ends, values.name, values.text
        present = values.flags(list(values.present))
        for low, high in pairwise([-inf, *self._cuts(values), inf]):
            if high == inf:
                label = f"{name} >= {text(low)}" if low > -inf else f"{name} is known"
            else:
                label = f"{text(low)} <= " if low > -inf else ""
                label += f"{name} < {text(high)}"
            yield label, present & (lows >= low) & ((highs < high) | (high == inf))

    def _cuts(self, values: Values) -> list[float]:
        if isinstance(self.cuts, tuple):
            to_number: Callable[[Any], float] = values.column.structure.to_number  # type: ignore[attr-defined]
            return sorted(set(map(to_number, self.cuts)) - {inf, -inf})
        numbers = values.ends[0].astype(float)[values.column.codes]
        numbers = numbers[np.isfinite(numbers)]
        if not len(numbers):
            return []
        shares = np.linspace(0, 1, self.cuts + 1)[1:-1]  # type: ignore[operator]
        if self.equal == "count":
            cuts = np.sort(numbers)[
                np.round(shares * len(numbers)).astype(int).clip(max=len(numbers) - 1)
            ]
        else:
            cuts = [float(f"{cut:.12g}") for cut in numbers.min() + shares * np.ptp(numbers)]
        if hasattr(values.column.structure, "to_value"):  # whole ranks and seconds
            cuts = np.ceil(cuts)
        return sorted({float(cut) for cut in cuts if cut > numbers.min()})


SCALES: dict[str, Callable[[Values], Attributes]] = {
    "nominal": nominal,
    "ordinal": ordinal,
    "reverse-ordinal": reverse_ordinal,
    "interordinal": interordinal,
    "dichotomic": dichotomic,
    "plain": plain,
    "bins": Bins(),
}
