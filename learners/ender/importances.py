"""How much each column matters to an ensemble."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from learners.ender.losses import Table
from learners.rules.rule import Rule
from patterns import ANY, Described


def column_importances(rules: Sequence[Rule], rows: Described, responses: Table) -> Table:
    """Shares that sum to 1, or zeros if there are no rules.

    The variance of each rule's contribution is divided among its columns by the number of rows that
    each alone keeps out, so a condition that only trims a strong rule earns little.
    """
    importances = np.zeros(len(rows.columns))
    for rule, response in zip(rules, responses, strict=True):
        passes: dict[int, NDArray[np.bool_]] = {}
        for pattern in rule.premise:
            for place, part in enumerate(rows.split(pattern)):
                if part is not getattr(rows.columns[place].structure, "top", ANY):
                    passes[place] = rows.columns[place].having(part) & passes.get(place, True)
        failures = ~np.array(list(passes.values()))
        alone = (failures & (failures.sum(axis=0) == 1)).sum(axis=1)
        share = rule.support / len(rows)
        importances[list(passes)] += response @ response * share * (1 - share) * alone / alone.sum()
    return importances / (importances.sum() or 1)
