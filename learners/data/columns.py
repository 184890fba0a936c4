"""The structure that a learner gives to each column of its training table."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import fca
from learners.data.absences import MAX_ABSENT, with_absences
from learners.data.label_groups import MAX_SINGLES, few_label_groups, many_label_groups
from learners.data.tables import factorized
from learners.data.targets import Classes
from patterns import (
    Column,
    Discretize,
    Intervals,
    LabelGroups,
    OrMissing,
    PatternStructure,
    Projected,
    Sets,
)

Structure = PatternStructure[Any, Any]
Cuts = Callable[[NDArray[np.float64]], Iterable[float]]

LABELS = ("cross", "label")
ZERO_OR_ONE = Projected(Intervals(), Discretize([0, 1]))

# Arguments of `ColumnChoices`. An absence is true of most rows, so many stall an exact search.
FOR_EXACT_SEARCH: dict[str, Any] = {"groups": "all", "max_absent": 32}
PLAIN: dict[str, Any] = {"groups": "none", "gaps": False, "max_absent": 0}


@dataclass(frozen=True)
class ColumnChoices:
    """What a learner wants of its columns.

    Attributes:
        cuts: gives the thresholds of a column of numbers.
        labels: the structure of a column of labels.
        numbers: columns of booleans that are to be read as 0 and 1.
        classes: the targets, for a learner that wants groups of labels and absences chosen by them.
        groups: which columns of labels get groups: `"all"`, `"none"`, or those of `"many"` labels.
        gaps: whether a column with missing cells can say `is missing`.
        max_absent: the most items or fragments of a column that a rule can say to be absent.
    """

    cuts: Cuts
    labels: Structure
    numbers: Collection[Hashable] = ()
    classes: Classes | None = None
    groups: Literal["all", "many", "none"] = "many"
    gaps: bool = True
    max_absent: int = MAX_ABSENT

    def structure_of(self, column: pd.Series, kind: Any) -> Structure:
        """The structure of a column, whose numbers `as_numbers` has read."""
        structure = self._of_values(column, kind)
        has_gaps = self.gaps and 0 < column.isna().sum() < len(column)
        return OrMissing(structure) if has_gaps else structure

    def _of_values(self, column: pd.Series, kind: Any) -> Structure:
        if kind == "number" and not _is_zero_or_one(column):
            return Projected(Intervals(), Discretize(self.thresholds(column)))
        if kind == "number" or (kind == "cross" and column.name in self.numbers):
            return ZERO_OR_ONE
        if kind in LABELS:
            return self._of_labels(column)
        if kind == "set":
            return with_absences(Column.describing(Sets(), column), self.classes, self.max_absent)
        return fca.table_structure(column.to_frame(0)).columns[0]

    def thresholds(self, column: pd.Series) -> list[float]:
        """Where to cut numbers. Those too large for floats are cut by their ranks."""
        if column.dtype != object:
            return list(self.cuts(column.to_numpy()))
        codes, distinct = pd.factorize(column.to_numpy(), sort=True)
        found = []
        for cut in self.cuts(np.where(codes < 0, np.nan, codes)):
            low, high = map(int, distinct[int(cut) : int(cut) + 2])
            found += [(low + high) // 2] if high - low > 1 else [low, high]
        return list(found)

    def _of_labels(self, column: pd.Series) -> Structure:
        if self.classes is None or self.groups == "none":
            return self.labels
        codes, labels = factorized(column)
        if len(labels) > MAX_SINGLES:
            return LabelGroups(many_label_groups(codes, labels.tolist(), self.classes))
        groups = (
            few_label_groups(codes, labels.tolist(), self.classes) if self.groups == "all" else []
        )
        return LabelGroups(groups) if any(len(group) > 1 for group in groups) else self.labels


def _is_zero_or_one(column: pd.Series) -> bool:
    values = column.to_numpy()
    return bool((values == 1).any() and ((values == 0) | (values == 1) | pd.isna(values)).all())
