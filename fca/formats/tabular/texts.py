"""How a grid holds a column: each distinct text once or, for plain numbers, no text at all."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Value = TypeVar("Value", bound=Hashable)


def coded(values: Sequence[Value]) -> tuple[list[Value], NDArray[np.intp]]:
    """The distinct values as they first occur, and the place of each value among them."""
    places = dict(zip(dict.fromkeys(values), range(len(values)), strict=False))
    return list(places), np.fromiter(map(places.__getitem__, values), np.intp, len(values))


@dataclass(frozen=True, eq=False)
class Texts:
    """Row `i` has the cell `distinct[codes[i]]`. They are listed as they first occur.

    Attributes:
        stored: the value of each distinct cell, if the file stores values and not text.
    """

    distinct: list[str]
    codes: NDArray[np.intp]
    stored: list[Any] | None = None

    @classmethod
    def of(cls, cells: Sequence[str]) -> Texts:
        return cls(*coded(cells))

    @cached_property
    def cells(self) -> list[str]:
        return np.array(self.distinct, object).take(self.codes).tolist()

    def first_row(self, cell: str) -> int:
        return int((self.codes == self.distinct.index(cell)).argmax())


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column that is known to hold numbers, with NaN for a missing one.

    Attributes:
        sample: its first cells, of which some are not marks.
        load: gives its text, in the rare case that something turns on it.
    """

    numbers: NDArray[Any]
    sample: Sequence[str]
    load: Callable[[], Texts]
