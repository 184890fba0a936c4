"""The best concepts as columns, so that any estimator can use a lattice."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

import fca
from learners import checks
from learners.base import RuleModel
from learners.criteria import Criterion, criterion_of
from learners.ranking import by_support
from learners.reading import Structure
from learners.targets import class_target
from learners.thresholds import mdl_cuts
from patterns import Categories

__all__ = ["ConceptFeatures"]


class ConceptFeatures(TransformerMixin, RuleModel):
    """One column for each of the best concepts: 1 where its rule covers the row, and else 0.

    Columns of numbers are cut by `MDLDiscretizer`'s rule, and labels are `patterns.Categories`.

    Args:
        n_rules: the most columns.
        min_support: the least number of training rows of a concept (int), or their share (float).
        criterion: as in `CoLiBRiClassifier`.
        diverse: the very best concepts of a lattice are mostly variations of one. With `diverse`
            they are taken one at a time, and each search weighs a row by how badly the concepts
            so far tell its class. Without it, the columns are the plain top `n_rules`.
        max_nodes: the most concepts to score in a search, or `None` for no bound.
        structure: what describes the values of `X`, if they are not a plain table's rows.

    Attributes:
        exact_: whether no search met `max_nodes`.

    >>> X = [["red", "big"], ["red", "small"], ["green", "big"], ["blue", "small"]]
    >>> features = ConceptFeatures(n_rules=1).fit(X, ["ripe", "ripe", "raw", "raw"])
    >>> features.get_feature_names_out().tolist(), features.transform(X).ravel().tolist()
    (['x0 = red'], [1.0, 1.0, 0.0, 0.0])
    """

    _saved = ("classes_", "rules_", "exact_")

    def __init__(
        self,
        n_rules: int = 50,
        *,
        min_support: float = 0.01,
        criterion: str | Callable[[Any, Any], float] = "information_gain",
        diverse: bool = False,
        max_nodes: int | None = 20_000,
        structure: Structure | None = None,
    ) -> None:
        self.n_rules = n_rules
        self.min_support = min_support
        self.criterion = criterion
        self.diverse = diverse
        self.max_nodes = max_nodes
        self.structure = structure

    def fit(self, X: Any, y: Any = None) -> ConceptFeatures:
        """Find the concepts."""
        checks.count("n_rules", self.n_rules)
        criterion = criterion_of(self.criterion)
        if self.max_nodes is not None:
            checks.count("max_nodes", self.max_nodes)
        classes, codes = class_target(y)
        least = fca.support_count(self.min_support, len(codes))
        self._read(X, len(codes), partial(mdl_cuts, classes=codes), Categories())
        self.classes_, self.exact_ = classes, True
        table = fca.AtomTable(self.context_, least)
        pick = self._diverse if self.diverse else self._top
        self.rules_ = [
            self._voter(
                [table.pattern(atom) for atom in sorted(table.shorten(atoms))],
                np.bincount(codes[table.having(atoms)], minlength=len(classes)),
            )
            for atoms in pick(table, criterion, codes)
        ]
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        """Which rules cover each row."""
        return self._coverage(X).T.astype(np.float64)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        """The conditions of each column."""
        check_is_fitted(self)
        return np.array([" and ".join(rule.conditions) or "true" for rule in self.rules_], object)

    def _best(self, table: fca.AtomTable, score: fca.Score, k: int) -> list[list[int]]:
        best = fca.best_concepts(
            table, score, k, min_support=table.min_support, max_nodes=self.max_nodes
        )
        self.exact_ &= best.exact
        return best.atoms

    def _top(self, table: fca.AtomTable, criterion: Criterion, codes: Any) -> list[list[int]]:
        return self._best(table, by_support(criterion, codes), self.n_rules)

    def _diverse(self, table: fca.AtomTable, criterion: Criterion, codes: Any) -> list[list[int]]:
        chosen: dict[bytes, list[int]] = {}
        classes = np.eye(codes.max() + 1)[codes]
        logits = np.zeros_like(classes)
        for _ in range(self.n_rules):
            shares = softmax(logits, axis=1)
            weights = np.ceil(64 * (1 - (shares * classes).sum(axis=1)) + 1e-9)
            found = self._best(table, by_support(criterion, codes, weights), len(chosen) + 1)
            for atoms in found:
                if (flags := table.having(atoms)).tobytes() not in chosen:
                    chosen[flags.tobytes()] = atoms
                    for side in (flags, ~flags):
                        own = shares[side]
                        logits[side] += (
                            (classes[side] - own).sum(0) / ((own - own**2).sum(0) + 2) / 2
                        )
                    break
        return list(chosen.values())
