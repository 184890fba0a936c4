"""Lazy classifiers: each row gets rules of its own, and their class shares vote."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from learners.base import RuleModel
from learners.data.reading import Cuts, Structure
from learners.data.targets import Classes, class_target
from learners.data.weights import row_weights
from learners.rules.rule import Rule
from patterns import Described


class VotingClassifier(ClassifierMixin, RuleModel):
    """A classifier that keeps its training rows, and searches their lattice when it predicts."""

    _saved: ClassVar[tuple[str, ...]] = ("classes_", "_codes", "_weights")
    _in_version_1: ClassVar[Mapping[str, Any]] = {"_weights": None}
    _codes: NDArray[np.intp]
    _weights: NDArray[np.float64] | None

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of the largest `predict_proba`."""
        shares = self.predict_proba(X)
        return self.classes_[shares.argmax(axis=1)]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The vote of each row's rules, with one column for each of `classes_`."""
        rows = self._describe(X)
        return self._of_all_classes(self._vote(rows) if len(rows) else np.empty((0, 0)))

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

    def _targets(self, y: Any, sample_weight: Any) -> tuple[NDArray[Any], Classes]:
        labels, codes = class_target(y)
        return labels, Classes(codes, row_weights(sample_weight, len(codes)))

    def _keep(
        self, X: Any, classes: Classes, cuts: Cuts, labels: Structure, **options: Any
    ) -> None:
        """Start a fit: describe the rows, and keep those that weigh something."""
        self._read(X, len(classes.codes), cuts, labels, classes=classes, **options)
        context, kept = self.context_, np.flatnonzero(classes.weights)
        if len(kept) < len(context):
            rows, names = context.descriptions.take(kept), [context.objects[row] for row in kept]
            self.context_ = context.from_descriptions(rows, context.structure, names)
        self._codes, weights = classes.codes[kept], classes.weights[kept]
        self._weights = None if (weights == 1).all() else weights

    def _ballot(self, premise: Sequence[Any], counts: NDArray[Any], support: int) -> Rule:
        """The rule of `support` training rows, in which the classes have these weights."""
        rule = self._voter(premise, self._of_all_classes(counts))
        return rule if self._weights is None else replace(rule, support=int(support))

    def _prior_rule(self) -> Rule:
        rule = self._voter([], self._of_all_classes(self._totals), is_default=True)
        return replace(rule, support=len(self._codes))

    def _of_all_classes(self, counts: NDArray[Any]) -> NDArray[Any]:
        """With zeros for the last classes, if no row of theirs weighs anything."""
        if not (lacking := len(self.classes_) - counts.shape[-1]):
            return counts
        return np.concatenate([counts, np.zeros((*counts.shape[:-1], lacking))], axis=-1)

    def _vote(self, rows: Described) -> NDArray[np.float64]:
        raise NotImplementedError

    def _explain(self, rows: Described) -> list[list[Rule]]:
        raise NotImplementedError

    @property
    def _totals(self) -> NDArray[Any]:
        return np.bincount(self._codes, self._weights)
