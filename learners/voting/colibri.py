"""CoLiBRi: the best concepts that cover a row vote on its class.

Reference: Kashnitsky and Kuznetsov, "Interval Pattern Concept Lattice as a Classifier Ensemble",
2016.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

import fca
from fca.runtime.arguments import whole_number
from learners.data import checks
from learners.data.columns import FOR_EXACT_SEARCH, PLAIN
from learners.data.criteria import criterion_of
from learners.data.reading import Structure
from learners.data.thresholds import mdl_cuts
from learners.rules.rule import Rule
from learners.voting.base import VotingClassifier
from learners.voting.ranking import by_neighbours, by_support
from patterns import Categories, Described

__all__ = ["CoLiBRiClassifier", "InexactSearchWarning"]


class InexactSearchWarning(UserWarning):
    """A search met its bound, so its rules are the best that it found, and may not be the best."""


class CoLiBRiClassifier(VotingClassifier):
    """Classify each row by the `n_rules` best concepts of the training rows that cover it.

    Columns of numbers are cut by `MDLDiscretizer`'s rule. The defaults of `ties`, `match` and
    `conditions` are not in the paper, whose algorithm is `ties="support", match="intent",
    conditions="plain"`.

    Args:
        n_rules: the number of rules that decide a row.
        min_support: the least number of training rows of a rule (int), or their share (float).
        criterion: what ranks an extent: `"gini"`, `"entropy"`, `"information_gain"`, `"pmi"`, or a
            function of its class counts and those of all training rows, of which larger is better.
        ties: among equally good concepts, prefer those that hold the row's nearest
            `"neighbours"`, or those of the largest `"support"`.
        vote: `"prior"` takes the class whose mean share most exceeds its share of the training
            rows, and `"mean"` the class of the largest mean share.
        match: a concept covers a row if its `"intent"` does, or if any `"premise"` with the same
            training rows does.
        max_nodes: the most concepts to score for one row, or `None` for no bound. `"auto"` is
            5,000, and falls to 1,000 as the training rows grow from 10,000 to 50,000. Meeting it
            gives an `InexactSearchWarning`, and `is_exact` says for which rows.
        max_conditions: the most conditions of a rule, or `None` for no bound.
        conditions: `"plain"` has only `=`, `<=`, `>=` and what a given structure says.
            `"extended"` adds `is missing`, `lacks`, and sets of labels with similar classes.
        structure: what describes the values of `X`, if they are not a plain table's rows.

    >>> X = [["red", "big"], ["red", "small"], ["green", "big"], ["green", "small"]]
    >>> model = CoLiBRiClassifier(n_rules=1).fit(X, ["ripe", "ripe", "raw", "raw"])
    >>> model.explain([["red", "tiny"]])
    [[<Rule: if x0 = red then ripe (100%; 2 rows)>]]
    """

    _in_version_1: ClassVar[Mapping[str, Any]] = {"_weights": None, "conditions": "plain"}

    def __init__(
        self,
        n_rules: int = 10,
        *,
        min_support: float = 0.01,
        criterion: str | Callable[[Any, Any], float] = "gini",
        ties: Literal["neighbours", "support"] = "neighbours",
        vote: Literal["prior", "mean"] = "prior",
        match: Literal["intent", "premise"] = "premise",
        max_nodes: int | Literal["auto"] | None = "auto",
        max_conditions: int | None = None,
        conditions: Literal["extended", "plain"] = "extended",
        structure: Structure | None = None,
    ) -> None:
        self.n_rules = n_rules
        self.min_support = min_support
        self.criterion = criterion
        self.ties = ties
        self.vote = vote
        self.match = match
        self.max_nodes = max_nodes
        self.max_conditions = max_conditions
        self.conditions = conditions
        self.structure = structure

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> CoLiBRiClassifier:
        """Describe and keep the training rows.

        A row of weight w counts as w rows, except for `min_support`. Rows of weight 0 are left out.
        """
        whole_number("n_rules", self.n_rules)
        checks.choice("ties", self.ties, ("neighbours", "support"))
        checks.choice("vote", self.vote, ("prior", "mean"))
        checks.choice("match", self.match, ("intent", "premise"))
        checks.choice("conditions", self.conditions, ("extended", "plain"))
        criterion_of(self.criterion)
        if self.max_conditions is not None:
            whole_number("max_conditions", self.max_conditions)
        if self.max_nodes not in (None, "auto"):
            whole_number("max_nodes", self.max_nodes)
        labels, classes = self._targets(y, sample_weight)
        fca.support_count(self.min_support, int(np.count_nonzero(classes.weights)))
        cuts = partial(mdl_cuts, classes=classes.codes, weights=classes.weights)
        options = FOR_EXACT_SEARCH if self.conditions == "extended" else PLAIN
        self._keep(X, classes, cuts, Categories(), **options)
        self.classes_ = labels
        self._restore()
        return self

    def is_exact(self, X: Any) -> NDArray[np.bool_]:
        """For each row, whether its rules are surely the best of the whole lattice."""
        return np.array([best.exact for best in self._search(self._describe(X))], bool)

    def _restore(self) -> None:
        self._table = fca.AtomTable(self.context_, self.min_support)

    def _max_nodes(self) -> int | None:
        if self.max_nodes == "auto":
            return int(np.clip(50_000_000 // len(self._codes), 1000, 5000))
        return self.max_nodes

    def _search(self, rows: Described) -> list[fca.BestConcepts]:
        criterion, table = criterion_of(self.criterion), self._table
        weights = 1 if self._weights is None else self._weights
        return fca.best_concepts_for(
            table,
            by_support(criterion, self._codes, weights)
            if self.ties == "support"
            else by_neighbours(criterion, self._codes, table, weights),
            self.n_rules,
            rows,
            min_support=table.min_support,
            match=self.match,
            max_nodes=self._max_nodes(),
            max_conditions=self.max_conditions,
        )

    def _best(self, rows: Described) -> list[fca.BestConcepts]:
        found = self._search(rows)
        if inexact := sum(not best.exact for best in found):
            cause = (
                f"met max_nodes={self._max_nodes()}; raise that or min_support for the best rules"
                if self._table.complete
                else "saw only a sample of the concepts; give the structure an atoms method"
            )
            message = f"the search for {inexact:,} of {len(found):,} rows {cause}"
            warnings.warn(message, InexactSearchWarning, stacklevel=4)
        return found

    def _vote(self, rows: Described) -> NDArray[np.float64]:
        prior = self._totals / self._totals.sum()
        votes = np.tile(prior, (len(rows), 1))
        for vote, best in zip(votes, self._best(rows), strict=True):
            if best:
                counts = best.sums[:, : len(prior)]
                vote[:] = (counts / counts.sum(axis=1, keepdims=True)).mean(axis=0)
        if self.vote == "prior":
            shifted = np.maximum(votes - prior + 1 / len(prior), 0)
            is_moved = (abs(votes - prior) > 1e-12).any(axis=1, keepdims=True)
            votes = np.where(is_moved, shifted / shifted.sum(axis=1, keepdims=True), prior)
        return votes

    def _explain(self, rows: Described) -> list[list[Rule]]:
        table = self._table
        shortened = cache(lambda *atoms: sorted(table.shorten(atoms)))
        pattern_of = cache(table.pattern)
        known: dict[tuple[Any, ...], Rule] = {}
        default, explanations = self._prior_rule(), []
        n_classes = len(self._totals)
        for row, (best, has) in enumerate(zip(self._best(rows), table.flags_of(rows), strict=True)):
            rules = []
            for atoms, sums, support in zip(best.atoms, best.sums, best.supports, strict=True):
                # A row between two training values may need a bound to be loosened.
                premise = tuple(
                    pattern_of(atom) if has[atom] else table.widened(atom, rows[row])
                    for atom in shortened(*atoms)
                )
                if premise not in known:
                    known[premise] = self._ballot(premise, sums[:n_classes], support)
                rules.append(known[premise])
            is_covered = any(rule.premise for rule in rules)
            explanations.append(rules if is_covered else [default])
        return explanations
