"""The standard scales, as contexts. Each takes a number n, for the values 1 to n, or the values.

Reference: Ganter and Wille, "Formal Concept Analysis: Mathematical Foundations", section 1.3.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import Any

import numpy as np

from fca.contexts.context import Context
from fca.contexts.names import Names
from fca.contexts.operations import check_cells
from fca.errors import InputError
from fca.runtime.arguments import whole_number
from patterns.core.values import show

__all__ = [
    "biordinal_scale",
    "contranominal_scale",
    "dichotomic_scale",
    "interordinal_scale",
    "nominal_scale",
    "ordinal_scale",
]

Values = int | Iterable[Hashable]
RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": np.equal,
    "!=": np.not_equal,
    "<=": np.less_equal,
    ">=": np.greater_equal,
}


def nominal_scale(values: Values) -> Context:
    """(n, n, =): values that exclude each other."""
    return _scale(_listed(values), "=")


def ordinal_scale(values: Values) -> Context:
    """(n, n, ≤): values in a row, given lowest first. Its lattice is a chain.

    >>> print(ordinal_scale(["S", "M", "L"]))
       <= S  <= M  <= L
    S  ×     ×     ×
    M        ×     ×
    L              ×
    """
    return _scale(_listed(values), "<=")


def interordinal_scale(values: Values) -> Context:
    """(n, n, ≤) beside (n, n, ≥). Its extents are the intervals."""
    listed = _listed(values)
    return _scale(listed, "<=").apposition(_scale(listed, ">="))


def biordinal_scale(low: Values, high: Values) -> Context:
    """(n, n, ≤) and (m, m, ≥) with nothing in common: values that lean to one of two poles.

    Both are given lowest first, as in `["silent", "quiet"], ["loud", "deafening"]`.
    """
    lows = _listed(low)
    lower, upper = _scale(lows, "<="), _scale(_listed(high, first=len(lows) + 1), ">=")
    empty = np.zeros((len(lower), len(upper)), bool)
    table = np.block([[lower.to_numpy(), empty], [empty.T, upper.to_numpy()]])
    return Context(table, lower.objects + upper.objects, lower.attributes + upper.attributes)


def contranominal_scale(values: Values) -> Context:
    """(n, n, ≠). Every set of values is an extent, so it has 2ⁿ concepts."""
    return _scale(_listed(values), "!=")


def dichotomic_scale(values: Values = (0, 1)) -> Context:
    """The nominal scale of two values."""
    listed = _listed(values)
    if len(listed) != 2:
        raise InputError(f"a dichotomic scale needs two values, not {len(listed)}")
    return _scale(listed, "=")


def _listed(values: Values, first: int = 1) -> Names:
    if isinstance(values, set | frozenset | str):
        raise InputError(f"a scale needs a number or a list of values, not {values!r:.60}")
    if isinstance(values, Iterable):
        return tuple(values)
    count = whole_number("the size of a scale", values, 0)
    check_cells(count, count)
    return tuple(range(first, first + count))


def _scale(values: Names, sign: str) -> Context:
    check_cells(len(values), len(values))
    ranks = np.arange(len(values))
    names = [f"{sign} {show(value)}" for value in values]
    return Context(RELATIONS[sign](ranks[:, None], ranks), values, names)
