"""The concept forest: CoLiBRi with its exact search replaced by many seeded descents."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fca
from fca.progress import Progress
from learners import checks
from learners.reading import Structure
from learners.rules import Rule
from learners.targets import class_target
from learners.thresholds import quantile_cuts
from learners.voting import VotingClassifier
from patterns import Described, LabelSets

__all__ = ["ConceptForestClassifier"]

CUTS_PER_COLUMN = 64
SMOOTHING = 2
NUMBERS_AT_ONCE = 1 << 22


class ConceptForestClassifier(VotingClassifier):
    """Classify each row by the concepts at which seeded greedy descents of the lattice end.

    A descent adds conditions that the row meets (=, !=, <= and >=, or a structure's atoms) until
    its sample of the training rows has one class left. `predict_proba` is the mean of the rules'
    class shares, in which a rule of n training rows weighs n / (n + 2).

    Args:
        n_rules: the number of rules that decide a row; by default those of all descents. Fewer are
            chosen so that their vote is as near as can be to the vote of all.
        n_descents: the number of descents for each row.
        subsample: the share of the training rows that choose a descent's conditions.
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

    _saved = (*VotingClassifier._saved, "_seed")

    def __init__(
        self,
        n_rules: int | None = None,
        *,
        n_descents: int = 200,
        subsample: float = 0.7,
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

    def fit(self, X: Any, y: Any) -> ConceptForestClassifier:
        """Describe and keep the training rows, and draw the seed of the descents."""
        checks.count("n_descents", self.n_descents)
        checks.count("max_conditions", self.max_conditions)
        checks.positive("subsample", self.subsample, 1)
        for name in ("n_rules", "max_features"):
            if getattr(self, name) is not None:
                checks.count(name, getattr(self, name))
        classes, codes = class_target(y)
        fca.support_count(self.min_support, len(codes))
        seed = checks.seed(self.random_state)
        self._read(X, len(codes), partial(quantile_cuts, most=CUTS_PER_COLUMN), LabelSets())
        self.classes_, self._codes, self._seed = classes, codes, seed
        self._restore()
        return self

    def _restore(self) -> None:
        self._table = self._greedy_atoms()

    def _descents(self, rows: Described) -> Iterator[fca.SeededDescent]:
        descents = fca.seeded_descents(
            self._table,
            self._codes,
            rows,
            range(self._seed << 32, (self._seed << 32) + self.n_descents),
            subsample=self.subsample,
            width=self.max_features,
            min_support=max(fca.support_count(self.min_support, len(self._codes)), 1),
            max_steps=self.max_conditions,
        )
        with Progress("Descending") as progress:
            for done, descent in enumerate(descents, 1):
                descent.counts[descent.counts.sum(axis=1) == len(self._codes)] = (
                    0  # the top abstains
                )
                yield descent
                progress.update(done / self.n_descents)

    def _vote(self, rows: Described) -> NDArray[np.float64]:
        if self.n_rules is None:
            votes = sum(_ballots(d.counts).take(d.ends, axis=0) for d in self._descents(rows))
        else:
            counts, ends = _stacked(list(self._descents(rows)))
            votes = _ballots(counts)[self._deciding(counts, ends)].sum(axis=1)
        votes = np.where(np.any(votes, axis=1, keepdims=True), votes, self._totals)
        return votes / votes.sum(axis=1, keepdims=True)

    def _explain(self, rows: Described) -> list[list[Rule]]:
        descents = list(self._descents(rows))
        counts, ends = _stacked(descents)
        origins = [(descent, end) for descent in descents for end in range(len(descent.counts))]
        pattern_of = cache(self._table.pattern)

        @cache
        def rule_of(concept: int) -> Rule:
            descent, end = origins[concept]
            atoms = sorted(self._table.shorten(descent.atoms(end)))
            return self._voter(list(map(pattern_of, atoms)), counts[concept])

        default = [self._voter([], self._totals, is_default=True)]
        is_voter = counts.any(axis=1).tolist()
        return [
            [rule_of(concept) for concept in concepts if is_voter[concept]] or list(default)
            for concepts in self._deciding(counts, ends).tolist()
        ]

    def _deciding(self, counts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each row, the concepts that decide it."""
        if self.n_rules is None or self.n_rules >= self.n_descents:
            return ends
        size = 1 + NUMBERS_AT_ONCE // (self.n_descents * counts.shape[1])
        blocks = (ends[start : start + size] for start in range(0, len(ends), size))
        return np.concatenate([_spokesmen(counts, block, self.n_rules) for block in blocks])


def _ballots(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    """Class shares times the weight of their rule."""
    return counts / (counts.sum(axis=-1, keepdims=True) + SMOOTHING)


def _stacked(descents: list[fca.SeededDescent]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The class counts of all descents' concepts, and for each row the positions of its own."""
    starts = np.cumsum([0, *(len(descent.counts) for descent in descents[:-1])])
    ends = np.column_stack([descent.ends for descent in descents]) + starts
    return np.concatenate([descent.counts for descent in descents]), ends


def _spokesmen(counts: NDArray[np.int64], ends: NDArray[np.int64], k: int) -> NDArray[np.int64]:
    """For each row, k of its concepts, each chosen to bring their vote nearest to that of all.

    Of concepts that do so about equally well, a large one wins, and one unlike those before.
    """
    own = counts[ends]
    supports, ballots = own.sum(axis=2), _ballots(own)
    weights, total = ballots.sum(axis=2), ballots.sum(axis=1)
    goal = total / np.maximum(total.sum(axis=1, keepdims=True), 1e-9)
    errors = ballots - weights[:, :, None] * goal[:, None]
    squares = np.einsum("rdc,rdc->rd", errors, errors)
    costs = np.where(supports, -np.log1p(supports) / 100, 1e6)
    rows, error, chosen = np.arange(len(ends)), np.zeros_like(goal), []
    for _ in range(k):
        best = np.argmin(costs + squares + 2 * np.einsum("rdc,rc->rd", errors, error), axis=1)
        chosen.append(ends[rows, best])
        error += errors[rows, best]
        costs += 0.05 * (supports == supports[rows, best, None])
        costs[rows, best] = np.inf
    return np.column_stack(chosen)
