"""A premise, column by column."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learners.data.reading import Structure
from learners.rules.rule import Rule
from patterns import ANY, Described, Product, Projected


class Part(NamedTuple):
    """What one pattern of a premise says of one column.

    Attributes:
        column: the column's name or, where rows are not those of a table, the pattern's text.
        structure: the column's.
        pattern: a pattern of that structure.
        lifted: the same as a pattern of whole rows.
    """

    column: Hashable
    structure: Structure
    pattern: Any
    lifted: Any


def parts_of(rule: Rule) -> Iterator[Part]:
    """The parts of a premise that say something. A column may have several."""
    structure = unprojected(rule.context.structure)
    for pattern in rule.premise:
        if not isinstance(structure, Product):
            yield Part(" and ".join(rule.context.conditions(pattern)), structure, pattern, pattern)
            continue
        for (name, own), part in zip(
            structure.columns.items(), structure.split(pattern), strict=True
        ):
            if part is not getattr(own, "top", ANY):
                yield Part(name, own, part, structure.top.replace({name: part}))


def passes_by_column(rule: Rule, rows: Described) -> dict[Hashable, NDArray[np.bool_]]:
    """For each column of a premise, which rows meet all its conditions."""
    passes: dict[Hashable, NDArray[np.bool_]] = {}
    for part in parts_of(rule):
        passes[part.column] = rows.having(part.lifted) & passes.get(part.column, True)
    return passes


def unprojected(structure: Structure) -> Structure:
    """The structure under any projections. It tests a projected pattern as they do."""
    while isinstance(structure, Projected):
        structure = structure.structure
    return structure
