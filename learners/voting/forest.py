"""The concept forest: CoLiBRi with its exact search replaced by many seeded descents."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray
from pandas.util import hash_array
from sklearn.utils.validation import check_is_fitted

import fca
from fca.runtime.arguments import whole_number
from learners.data import checks
from learners.data.reading import Structure
from learners.data.thresholds import quantile_cuts
from learners.rules.rule import Rule
from learners.voting.ballots import (
    ballots,
    is_settled,
    representatives,
    sampling_keys,
    stacked,
    unseen_error,
)
from learners.voting.base import VotingClassifier
from learners.voting.premises import Premises
from patterns import Described, LabelSets

__all__ = ["ConceptForestClassifier"]

CUTS_PER_COLUMN = 64
SUBSAMPLES = (0.9, 0.5, 0.25)
TRIAL_DESCENTS = 40
TRIAL_ROWS = 1000
MAX_RULES = 500_000
MAX_SAMPLE = 2048
MANY_ROWS = 20_000
FIRST_ROUND = 16


class ConceptForestClassifier(VotingClassifier):
    """Classify each row by the concepts at which seeded greedy descents of the lattice end.

    A descent adds conditions that the row meets until its sample of the training rows has one
    class left. `predict_proba` is the mean of the rules'
    class shares, in which a rule of n training rows weighs n / (n + 2).

    Args:
        n_rules: the number of rules that decide a row; by default those of all descents. Fewer are
            chosen so that their vote is as near as can be to the vote of all.
        n_descents: the number of descents for each row.
        subsample: the share of the training rows that choose a descent's conditions. Less makes
            rules more general, which suits noisy classes. `"auto"` tries 0.9, 0.5 and 0.25 on the
            training rows that a descent leaves out, and `subsample_` is its choice.
        max_features: the columns, or atoms, that compete at a step; by default the square root of
            their number.
        min_support: the least number of training rows of a rule (int), or their share (float).
        max_conditions: the most conditions of a rule.
        structure: what describes the values of `X`, if they are not a plain table's rows.
        random_state: the seed.

    >>> X, y = [[size] for size in range(20)], ["small"] * 10 + ["large"] * 10
    >>> model = ConceptForestClassifier(n_rules=3, random_state=0).fit(X, y)
    >>> model.predict([[2], [17]]).tolist(), len(model.explain([[2]])[0])
    (['small', 'large'], 3)
    """

    _saved = (*VotingClassifier._saved, "subsample_", "_seed", "_is_of_version_1")
    _in_version_1: ClassVar[Mapping[str, Any]] = {"_weights": None, "_is_of_version_1": True}

    def __init__(
        self,
        n_rules: int | None = None,
        *,
        n_descents: int = 200,
        subsample: float | Literal["auto"] = "auto",
        max_features: int | None = None,
        min_support: float = 1,
        max_conditions: int = 64,
        structure: Structure | None = None,
        random_state: Any = None,
    ) -> None:
        self.n_rules = n_rules
        self.n_descents = n_descents
        self.subsample = subsample
        self.max_features = max_features
        self.min_support = min_support
        self.max_conditions = max_conditions
        self.structure = structure
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> ConceptForestClassifier:
        """Describe and keep the training rows, and choose the seed and the subsample.

        A row of weight w counts as w rows. Rows of weight 0 are left out.
        """
        whole_number("n_descents", self.n_descents)
        whole_number("max_conditions", self.max_conditions)
        if self.subsample != "auto":
            checks.positive("subsample", self.subsample, 1)
        for name in ("n_rules", "max_features"):
            if getattr(self, name) is not None:
                whole_number(name, getattr(self, name))
        labels, classes = self._targets(y, sample_weight)
        fca.support_count(self.min_support, len(classes.codes))
        seed, counted = checks.seed(self.random_state), classes.weights > 0
        self._keep(X, classes, lambda x: quantile_cuts(x[counted], CUTS_PER_COLUMN), LabelSets())
        self.classes_, self._seed, self._is_of_version_1 = labels, seed, False
        self._restore()
        self.subsample_ = self._best_subsample() if self.subsample == "auto" else self.subsample
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of the largest `predict_proba`.

        With more than 20,000 training rows, a row's descents stop once its vote is settled.
        """
        check_is_fitted(self)
        if len(self._codes) <= MANY_ROWS or self.n_rules is not None or self._is_of_version_1:
            return super().predict(X)
        rows = self._describe(X)
        sums, squares = np.zeros((2, len(rows), len(self._totals)))
        undecided, done = np.arange(len(rows)), 0
        while len(undecided) and done < self.n_descents:
            numbers = range(done, min(max(2 * done, FIRST_ROUND), self.n_descents))
            for descent in self._descents(rows.take(undecided), numbers):
                cast = ballots(descent.counts).take(descent.ends, axis=0)
                sums[undecided] += cast
                squares[undecided] += cast**2
            done, left = numbers.stop, self.n_descents - numbers.stop
            undecided = undecided[~is_settled(sums[undecided], squares[undecided], done, left)]
        return self.classes_[self._or_prior(sums).argmax(axis=1)]

    def _restore(self) -> None:
        """A model of version 1 samples rows by position, and has an atom for every label."""
        self._table = self._greedy_atoms(**{"max_labels": None} if self._is_of_version_1 else {})
        self._keys = sampling_keys(self._table.row_keys(), self._codes, self._weights)

    def _best_subsample(self) -> float:
        rows = np.sort(hash_array(self._keys).argsort()[:TRIAL_ROWS])
        described = self.context_.descriptions.take(rows)
        errors = []
        with fca.Progress("Choosing the subsample") as progress:
            for share in SUBSAMPLES:
                descents = self._seeded(described, share, range(TRIAL_DESCENTS))
                errors.append(unseen_error(descents, rows, self._codes, self._weights))
                progress.update(len(errors) / len(SUBSAMPLES))
        return SUBSAMPLES[np.argmin(errors)]

    def _seeded(
        self, rows: Described, subsample: float, numbers: range
    ) -> Iterator[fca.SeededDescent]:
        return fca.seeded_descents(
            self._table,
            self._codes,
            rows,
            [(self._seed << 32) + number for number in numbers],
            subsample=subsample,
            width=self.max_features,
            min_support=max(fca.support_count(self.min_support, len(self._codes)), 1),
            max_steps=self.max_conditions,
            weights=self._weights,
            keys=None if self._is_of_version_1 else self._keys,
            max_sample=None if self._is_of_version_1 else MAX_SAMPLE,
        )

    def _descents(
        self, rows: Described, numbers: range | None = None
    ) -> Iterator[fca.SeededDescent]:
        """The descents that vote. One that ends at the top concept abstains."""
        numbers = numbers or range(self.n_descents)
        descents = self._seeded(rows, self.subsample_, numbers)
        with fca.Progress("Descending") as progress:
            for done, descent in enumerate(descents, numbers.start + 1):
                descent.counts[descent.supports == len(self._codes)] = 0
                yield descent
                progress.update(done / self.n_descents)

    def _vote(self, rows: Described) -> NDArray[np.float64]:
        if self.n_rules is None:
            votes = sum(ballots(d.counts).take(d.ends, axis=0) for d in self._descents(rows))
        else:
            counts, ends = stacked(self._descents(rows))
            votes = ballots(counts)[self._deciding(counts, ends)].sum(axis=1)
        votes = self._or_prior(votes)
        return votes / votes.sum(axis=1, keepdims=True)

    def _or_prior(self, votes: Any) -> NDArray[np.float64]:
        return np.where(np.any(votes, axis=1, keepdims=True), votes, self._totals)

    def _explain(self, rows: Described) -> list[list[Rule]]:
        descents = list(self._descents(rows))
        counts, ends = stacked(descents)
        deciding = self._deciding(counts, ends)
        if (size := len(np.unique(deciding))) > MAX_RULES:
            raise fca.LimitError(
                f"these rows have {size:,} rules, and at most {MAX_RULES:,} are listed at once: "
                "explain fewer rows, or lower n_rules, or raise min_support"
            )
        origins = [(descent, end) for descent in descents for end in range(len(descent.counts))]
        table, premises = self._table, Premises(self._table)

        @cache
        def atoms_of(concept: int) -> tuple[list[int], list[int]]:
            descent, end = origins[concept]
            atoms = sorted(table.shorten(descent.atoms(end)))
            return atoms, table.merge(atoms)

        @cache
        def rule_of(concept: int, is_merged: bool, novel: tuple[int, ...]) -> Rule:
            descent, end = origins[concept]
            premise = premises.of(atoms_of(concept)[int(is_merged)], novel)
            return self._ballot(premise, counts[concept], descent.supports[end])

        default, novelties = self._prior_rule(), premises.novelties(rows)
        is_voter = (counts.sum(axis=1) > 0).tolist()
        explanations = []
        with fca.Progress("Listing rules") as progress:
            for concepts, flags, novel in zip(
                deciding, table.flags_of(rows), novelties, strict=True
            ):
                has = set(np.flatnonzero(flags).tolist())
                rules = [
                    rule_of(concept, has.issuperset(atoms_of(concept)[1]), novel)
                    for concept in concepts.tolist()
                    if is_voter[concept]
                ]
                explanations.append(rules or [default])
                progress.update(len(explanations) / len(rows))
        return explanations

    def _deciding(self, counts: NDArray[Any], ends: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each row, the concepts that decide it."""
        if self.n_rules is None or self.n_rules >= self.n_descents:
            return ends
        return representatives(counts, ends, self.n_rules)
