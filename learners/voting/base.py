"""Lazy classifiers: each row gets rules of its own, and their class shares vote."""

from __future__ import annotations

from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from learners.base import RuleModel
from learners.rules.rule import Rule
from patterns import Described


class VotingClassifier(ClassifierMixin, RuleModel):
    """A classifier that keeps its training rows, and searches their lattice when it predicts."""

    _saved: ClassVar[tuple[str, ...]] = ("classes_", "_codes")
    _codes: NDArray[np.intp]

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of the largest `predict_proba`."""
        shares = self.predict_proba(X)
        return self.classes_[shares.argmax(axis=1)]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The vote of each row's rules, with one column for each of `classes_`."""
        rows = self._describe(X)
        return self._vote(rows) if len(rows) else np.empty((0, len(self.classes_)))

    def explain(self, X: Any) -> list[list[Rule]]:
        """For each row, the rules that vote. If none covers it, one that stands for the prior."""
        rows = self._describe(X)
        return self._explain(rows) if len(rows) else []

    @cached_property
    def rules_(self) -> list[Rule]:  # type: ignore[override]
        """The rules that the training rows get, largest first; found when first asked for."""
        check_is_fitted(self)
        explanations = self._explain(self.context_.descriptions)
        distinct = dict.fromkeys({id(rule): rule for own in explanations for rule in own}.values())
        return sorted((rule for rule in distinct if not rule.is_default), key=lambda r: -r.support)

    def __dir__(self) -> list[str]:
        """Leave out `rules_` until it is known: a notebook's display reads all that is listed."""
        names = (name for name in object.__dir__(self) if name != "rules_" or name in vars(self))
        return [name for name in names if hasattr(self, name)]

    def _vote(self, rows: Described) -> NDArray[np.float64]:
        raise NotImplementedError

    def _explain(self, rows: Described) -> list[list[Rule]]:
        raise NotImplementedError

    @property
    def _totals(self) -> NDArray[np.intp]:
        return np.bincount(self._codes, minlength=len(self.classes_))
