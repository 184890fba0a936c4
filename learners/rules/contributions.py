"""How a sum of rules divides among the columns."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learners.rules.columns import parts_of, passes_by_column
from learners.rules.rule import Rule
from patterns import Described


class Contributions(NamedTuple):
    """`amounts[row, column, score]` is a column's part in one of a row's scores."""

    columns: list[Hashable]
    amounts: NDArray[np.float64]


def contributions(
    rules: Sequence[Rule],
    responses: NDArray[np.float64],
    rows: Described,
    names: Sequence[Hashable],
    usual: NDArray[np.float64],
) -> Contributions:
    """Divide what each rule adds to a row, less what it usually adds.

    Where a rule covers the row, its columns share equally. Where it does not, the row goes without
    what the rule usually adds, and the columns whose conditions fail share that loss.

    Args:
        rules: the rules.
        responses: one row for each rule.
        rows: the rows to score.
        names: the columns to list first, even if no rule uses them.
        usual: for each rule, the share of rows that it usually covers. Zeros give plain responses.
    """
    used = (part.column for rule in rules for part in parts_of(rule))
    columns = list(dict.fromkeys([*names, *used]))
    places = {name: place for place, name in enumerate(columns)}
    amounts = np.zeros((len(columns), responses.shape[1], len(rows)))
    for rule, response, share in zip(rules, responses, usual, strict=True):
        passes = passes_by_column(rule, rows)
        n_failed = len(passes) - np.sum(list(passes.values()), axis=0)
        for name, passed in passes.items():
            gained = (n_failed == 0) * (1 - share) / len(passes)
            lost = ~passed * share / np.maximum(n_failed, 1)
            amounts[places[name]] += response[:, None] * (gained - lost)
    return Contributions(columns, amounts.transpose(2, 0, 1))
