"""What a model can do whose score is an intercept plus the responses of the covering rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from learners.data.reading import Reader
from learners.rules.contributions import Contributions, contributions
from learners.rules.rule import Rule
from patterns import Described


class SumOfRules:
    """A mixin for a `RuleModel` with an `intercept_`, whose `rules_` have responses."""

    rules_: list[Rule]
    intercept_: Any
    classes_: NDArray[Any]
    _reader: Reader

    if TYPE_CHECKING:

        def _describe(self, X: Any) -> Described: ...

        def _training_size(self) -> int: ...

    def contributions(self, X: Any, *, centred: bool = False) -> pd.DataFrame:
        """Each column's part in each row's score. With `intercept_`, they sum to the score.

        A rule's response is divided equally among its columns. With more than two classes, the
        frame's columns are pairs (class, column). Where rows are not those of a table, each
        condition stands for a column.

        Args:
            X: the rows.
            centred: measure from the mean score of the training rows, not from `intercept_`. A
                column then also counts where it keeps a row out of a rule.
        """
        columns, amounts = self._contributions(X, centred)
        index = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
        names = pd.Index(columns, tupleize_cols=False)
        if amounts.shape[2] > 1:
            names = pd.MultiIndex.from_product([self.classes_, names], names=["class", "column"])
        flat = amounts.transpose(0, 2, 1).reshape(len(amounts), len(names))
        return pd.DataFrame(flat, index, names)

    def _contributions(self, X: Any, centred: bool) -> Contributions:
        rows = self._describe(X)
        usual = self._usual() if centred else np.zeros(len(self.rules_))
        names = self._reader.names or ()
        return contributions(self.rules_, self._responses()[1:], rows, names, usual)

    def _usual(self) -> NDArray[np.float64]:
        """The share of the training rows that each rule covers."""
        return np.array([rule.support for rule in self.rules_]) / self._training_size()

    def _responses(self) -> NDArray[np.float64]:
        """The intercept, and then the response of each rule."""
        given = [self.intercept_, *(rule.response for rule in self.rules_)]
        listed = [list(each.values()) if isinstance(each, Mapping) else each for each in given]
        return np.array(listed).reshape(len(listed), -1)
