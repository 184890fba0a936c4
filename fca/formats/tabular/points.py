"""The patterns of a column of numbers, made when they are first looked at."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patterns import Interval, Intervals


class Points(Sequence[Interval]):
    """Each number as the interval of itself, and NaN as the whole line.

    A million intervals take a second and 100 MB, which a column that is left out need not cost.
    """

    def __init__(self, numbers: NDArray[Any]) -> None:
        self._numbers = numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        return _intervals(self._numbers[index]) if isinstance(index, slice) else self._all[index]

    def __iter__(self) -> Iterator[Interval]:
        return iter(self._all)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._all,)

    @cached_property
    def _all(self) -> list[Interval]:
        return _intervals(self._numbers)


def _intervals(numbers: NDArray[Any]) -> list[Interval]:
    ends = numbers.tolist()
    # Interval's own constructor is in Python, and takes several times as long.
    found: list[Any] = list(map(tuple.__new__, repeat(Interval), zip(ends, ends, strict=True)))
    for place in np.flatnonzero(np.isnan(numbers)).tolist():
        found[place] = Intervals.top
    return found
