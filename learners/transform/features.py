"""The best concepts as columns, so that any estimator can use a lattice."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

import fca
from fca.runtime.arguments import whole_number
from learners.base import RuleModel
from learners.data.columns import FOR_EXACT_SEARCH
from learners.data.criteria import Criterion, criterion_of
from learners.data.reading import Structure
from learners.data.targets import Classes, class_target
from learners.data.thresholds import mdl_cuts
from learners.voting.ranking import by_support
from patterns import Categories, Product

__all__ = ["ConceptFeatures"]


class ConceptFeatures(TransformerMixin, RuleModel):
    """One column for each of the best concepts: 1 where its rule covers the row, and else 0.

    The conditions are those of `CoLiBRiClassifier`.

    Args:
        n_rules: the most columns.
        min_support: the least number of training rows of a concept (int), or their share (float).
        criterion: as in `CoLiBRiClassifier`.
        diverse: the very best concepts of a lattice are mostly variations of one. With `diverse`
            the classes take turns to pick the best concept against the rest, and a row counts less
            each time that it is covered. Without it, the columns are the plain top `n_rules`.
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
        diverse: bool = True,
        max_nodes: int | None = 5000,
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
        whole_number("n_rules", self.n_rules)
        criterion = criterion_of(self.criterion)
        if self.max_nodes is not None:
            whole_number("max_nodes", self.max_nodes)
        classes, codes = class_target(y)
        least = fca.support_count(self.min_support, len(codes))
        cuts, known = partial(mdl_cuts, classes=codes), Classes(codes, np.ones(len(codes)))
        self._read(X, len(codes), cuts, Categories(), classes=known, **FOR_EXACT_SEARCH)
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
        """The conditions of each column.

        Args:
            input_features: the names of the columns of `X`, for a table that came without any. If
                it had names, they must be those.
        """
        check_is_fitted(self)
        structure = self._named_structure(input_features)
        split = self.context_.descriptions.split
        names = []
        for rule in self.rules_:
            texts = rule.conditions
            if structure is not None:
                renamed = (structure.join(split(pattern)) for pattern in rule.premise)
                texts = [text for part in renamed for text in structure.conditions(part, None)]
            names.append(" and ".join(texts) or "true")
        return np.array(names, object)

    def _named_structure(self, input_features: Any) -> Product | None:
        """The table's structure under other names, or `None` if the names stay."""
        if input_features is None or self._reader.names is None:
            return None
        names = np.asarray(input_features, object).tolist()
        if hasattr(self, "feature_names_in_") and names != self.feature_names_in_.tolist():
            raise fca.InputError("input_features is not equal to feature_names_in_")
        if len(names) != self.n_features_in_ or len(set(names)) < len(names):
            raise fca.InputError(
                "input_features should have length equal to number of features "
                f"({self.n_features_in_}), and no name twice; got {names!s:.200}"
            )
        table = self._reader.structure
        if not isinstance(table, Product):
            return None
        return Product(dict(zip(names, table.factors, strict=True)))

    def _best(self, table: fca.AtomTable, score: fca.Score, k: int) -> list[list[int]]:
        best = fca.best_concepts(
            table, score, k, min_support=table.min_support, max_nodes=self.max_nodes
        )
        self.exact_ &= best.exact
        return best.atoms

    def _top(self, table: fca.AtomTable, criterion: Criterion, codes: Any) -> list[list[int]]:
        return self._best(table, by_support(criterion, codes), self.n_rules)

    def _diverse(self, table: fca.AtomTable, criterion: Criterion, codes: Any) -> list[list[int]]:
        """Weighted covering, for one class against the rest at a time."""
        chosen: dict[bytes, list[int]] = {}
        by_size = np.argsort(-np.bincount(codes), kind="stable")
        turns = by_size if len(by_size) > 2 else by_size[:1]
        times = np.zeros((len(by_size), len(codes)))
        for label in islice(cycle(turns), self.n_rules):
            sides = (codes != label).astype(np.intp)
            weights = np.ceil(64 / (1 + times[label]))
            for atoms in self._best(table, by_support(criterion, sides, weights), len(chosen) + 1):
                if (flags := table.having(atoms)).tobytes() not in chosen:
                    chosen[flags.tobytes()] = atoms
                    inside = np.average(sides[flags], weights=weights[flags])
                    favoured = inside > np.average(sides, weights=weights)
                    times[label] += flags & (sides == favoured)
                    break
        return list(chosen.values())
