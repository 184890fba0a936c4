"""What a model can do whose score is an intercept plus the responses of the covering rules."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

import fca
from fca.runtime.arguments import whole_number
from learners.data.reading import Reader
from learners.rules.cells import cells, said
from learners.rules.contributions import Contributions, contributions
from learners.rules.reasons import Effects, plot_reasons, reasons_frame
from learners.rules.rule import Rule
from learners.rules.scorecard import Scorecard, scorecard
from patterns import Described

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class SumOfRules:
    """A mixin for a `RuleModel` with an `intercept_`, whose `rules_` have responses."""

    rules_: list[Rule]
    intercept_: Any
    classes_: NDArray[Any]
    _reader: Reader

    if TYPE_CHECKING:

        def _describe(self, X: Any) -> Described: ...

        def _training_size(self) -> int: ...

        def _probabilities(self, scores: NDArray[np.float64]) -> NDArray[np.float64]: ...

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
        names = pd.Index(columns, tupleize_cols=False)
        if amounts.shape[2] > 1:
            names = pd.MultiIndex.from_product([self.classes_, names], names=["class", "column"])
        flat = amounts.transpose(0, 2, 1).reshape(len(amounts), len(names))
        return pd.DataFrame(flat, _index(X, len(flat)), names)

    def reasons(self, X: Any, n: int = 4, *, label: Hashable = None) -> pd.DataFrame:
        """For each row, the `n` columns that move its score farthest from the average.

        The frame has a line for each reason, under its row's index: the `column`, what the row
        holds there (`reason`), and its centred contribution (`effect`) to the score of a `label`.

        Args:
            X: the rows.
            n: the most reasons for a row.
            label: give only what speaks for this class, as a refusal's reasons must. By default,
                what speaks for or against the predicted class.
        """
        n = whole_number("n", n)
        effects = self._effects(X, label)
        return reasons_frame(effects, _index(X, len(effects.amounts)), n, label is not None)

    def plot_reasons(
        self, X: Any, n: int = 8, *, label: Hashable = None, ax: Axes | None = None
    ) -> Axes:
        """Plot how `n` reasons, and then the rest, lead from the average score to one row's.

        Args:
            X: a table of one row.
            n: the most reasons to name.
            label: the class whose score is plotted; by default the predicted one.
            ax: where to plot; by default a new figure.
        """
        effects = self._effects(X, label)
        if (size := len(effects.amounts)) != 1:
            raise fca.InputError(f"plot_reasons takes one row, such as X[:1], not {size:,}")
        return plot_reasons(effects, whole_number("n", n), ax)

    def to_sql(
        self,
        table: str,
        dialect: str = "sqlite",
        *,
        schema: str | None = None,
        keep: str | Sequence[str] = (),
    ) -> str:
        """One SELECT that gives each row's `score`, or `score_CLASS` for more than two classes.

        A missing cell must be NULL.

        Args:
            table: the table's name, as it is and without quotes.
            dialect: any of sqlglot's, such as `"sqlite"`, `"duckdb"` or `"postgres"`.
            schema: the schema that holds the table.
            keep: columns to select as well, such as a key.

        Raises:
            fca.InputError: if a rule tests what SQL cannot, such as a graph.
        """
        from learners.rules.sql import select

        check_is_fitted(self)
        sums = self._responses().T.tolist()
        names = [f"score_{label}" for label in self.classes_] if len(sums) > 1 else ["score"]
        scores = dict(zip(names, sums, strict=True))
        return select(self.rules_, scores, table, dialect, schema, keep)

    def scorecard(
        self, label: Hashable = None, *, points: float = 600, odds: float = 50, double: float = 20
    ) -> Scorecard:
        """A model of two classes in whole points.

        Args:
            label: the class that more points speak for; by default `classes_[1]`.
            points: the total of a row whose odds for that class are `odds` to 1.
            odds: see `points`.
            double: the points that double the odds.
        """
        check_is_fitted(self)
        if len(getattr(self, "classes_", ())) != 2:
            raise fca.InputError("a scorecard needs a model of two classes")
        place = 1 if label is None else self._place(label)
        shares = self._probabilities(np.ones((1, 1)))[0]
        log_odds = self._responses()[:, 0] * np.log(shares[place] / shares[1 - place])
        label = self.classes_.tolist()[place]
        return scorecard(
            self.rules_, log_odds, self._reader, label, points=points, odds=odds, double=double
        )

    def _effects(self, X: Any, label: Hashable) -> Effects:
        columns, amounts = self._contributions(X, centred=True)
        averages = np.append(1, self._usual()) @ self._responses()
        if len(getattr(self, "classes_", ())) == 2:
            amounts, averages = amounts * [-1, 1], averages * [-1, 1]
        elif amounts.shape[2] > 1:  # what all classes gain alike decides nothing
            amounts = amounts - amounts.mean(axis=2, keepdims=True)
            averages = averages - averages.mean()
        scores = amounts.sum(axis=1) + averages
        chosen = (
            scores.argmax(axis=1) if label is None else np.full(len(scores), self._place(label))
        )
        table = cells(self._reader, self.rules_, X)
        held = [table[name].to_numpy(object) for name in columns]
        return Effects(
            columns,
            amounts[np.arange(len(chosen)), :, chosen],
            averages[chosen],
            self.classes_[chosen] if hasattr(self, "classes_") else None,
            lambda row, place: said(self._reader, columns[place], held[place][row]),
        )

    def _place(self, label: Hashable) -> int:
        labels = self.classes_.tolist() if hasattr(self, "classes_") else []
        if label not in labels:
            known = f"the classes are {labels}" if labels else "the model predicts numbers"
            raise fca.InputError(f"there is no class {label!r}: {known}")
        return labels.index(label)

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


def _index(X: Any, size: int) -> Any:
    return X.index if isinstance(X, pd.DataFrame | pd.Series) else pd.RangeIndex(size)
