"""From ENDER's parameters to its premises: through a pool, or as boosting gives them."""

from __future__ import annotations

import math
import warnings
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning

import fca
from fca.runtime.arguments import whole_number
from learners.data import checks
from learners.ender.boosting import Step, boost
from learners.ender.constraints import Constraints, Permits
from learners.ender.growing import Grower, Limits, Sampler
from learners.ender.losses import ConvexLoss, Loss, Rows, Table
from learners.ender.pool import PoolGrower
from learners.ender.selection import Selector
from learners.ender.stages import totals
from learners.ender.stopping import HeldOut
from learners.ender.techniques import TECHNIQUES, Technique, technique_for
from learners.ender.tuning import Tuning

AUTO_MIN_GAIN = 0.08
FEW_CUTS, MANY_CUTS = 64, 254
MAX_BETA = 1e100
MANY_ROWS = 10_000
HIGHEST_RATE = 0.65
MOST_TRIES = 10
MOST_POOLED_RULES = 1_000  # a pool for more would be slow, and so many need no choosing
ROUNDS_FOR_EACH_RULE = 2
SPARE_ROUNDS = 100


class Found(NamedTuple):
    """Premises, the responses of the default rule and of those, and any steps behind them."""

    premises: list[list[int]]
    responses: Table
    steps: list[Step]
    exact: bool = False


class Training:
    """The part of an estimator that reads its parameters, and searches a table of atoms."""

    _losses: ClassVar[Mapping[str, Loss]]
    _usual_rate: ClassVar[float]  # with 100 rules
    _usual_tries: ClassVar[int]

    n_rules: int
    loss: str
    technique: str
    pool_size: int | None
    learning_rate: float | None
    subsample: float
    n_tries: int | None
    beta: float
    max_conditions: int | None
    min_support: float
    max_cuts: int | None
    search: str
    max_nodes: int
    early_stopping: bool
    validation_fraction: float
    n_iter_no_change: int

    def _table(self, context: fca.PatternContext, least: int, weights: Table) -> fca.AtomTable:
        """Only `"auto"` takes sets of labels: a named technique has the published conditions."""
        if self._is_usual():
            return fca.LeastSquaresTable(context, least, weights)
        return fca.AtomTable(context, least, compact=True)

    def _train(
        self,
        table: fca.AtomTable,
        constraints: Constraints,
        rows: Rows,
        held_out: HeldOut,
        chance: np.random.RandomState,
        n_rules: int,
    ) -> Found:
        if self.search == "exact" and (constraints.directions or constraints.limit_columns):
            raise fca.InputError(
                "search='exact' cannot keep to monotonic_cst, nor keep columns apart: "
                "use search='greedy'"
            )
        (loss, technique), size = self._method(), len(rows.targets)
        permits, limits = Permits(constraints, table), self._limits(size)
        sampler = Sampler(table, chance, self.subsample)
        if isinstance(table, fca.LeastSquaresTable) and n_rules and (rounds := self._pool_size()):
            tuning = Tuning(loss, rows, self.learning_rate)
            return self._pooled(
                PoolGrower(table, permits, limits, sampler, tuning), rows, held_out, rounds
            )
        grower = Grower(table, permits, limits, sampler, technique, self._n_tries(size > MANY_ROWS))
        return self._boosted(grower, rows, held_out, n_rules)

    def _pooled(self, grower: PoolGrower, rows: Rows, held_out: HeldOut, rounds: int) -> Found:
        table, loss = grower.table, grower.tuning.loss
        default = loss.default(rows)
        selector = Selector(table, grower.permits, grower.limits.min_support, grower.tuning)
        selection = selector.select(grower.grow(rounds), self.n_rules)
        responses = selection.responses.values
        if self.early_stopping:
            responses = held_out.best_stage(selection, default, table, self.n_iter_no_change)
        lines = 1 + np.flatnonzero(responses[1:].any(axis=1))
        return Found([selection.premises[line] for line in lines], responses[[0, *lines]], [])

    def _boosted(self, grower: Grower, rows: Rows, held_out: HeldOut, n_rules: int) -> Found:
        loss, rate = grower.technique.loss, self._rate(len(rows.targets) > MANY_ROWS)
        rounds = boost(loss, grower, rows, n_rules, rate)
        if self.early_stopping:
            rounds = held_out.best_steps(rounds, loss, grower.table, self.n_iter_no_change)
        steps = list(rounds)
        if not grower.exact:
            message = (
                "an exact search was cut short and took the best rule that it had seen: raise "
                "max_nodes, or lower max_conditions or max_cuts"
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=5)
        premises = list({step.rule: step.atoms for step in steps if step.rule}.values())
        numbers, responses = (
            np.array([s.rule for s in steps]),
            np.array([s.response for s in steps]),
        )
        exact = self.search == "exact" and grower.exact
        return Found(premises, totals(numbers, responses), steps, exact)

    def _method(self) -> tuple[Loss, Technique]:
        loss = self._losses[checks.choice("loss", self.loss, self._losses)]
        beta = checks.positive("beta", self.beta, MAX_BETA)
        offered = {name: technique_for(name, loss, beta) for name in TECHNIQUES}
        if technique := offered[checks.choice("technique", self.technique, offered)]:
            return loss, technique
        raise fca.InputError(
            f"technique={self.technique!r} is not defined for loss={self.loss!r}, which takes "
            + ", ".join(repr(name) for name in offered if offered[name])
        )

    def _check_parameters(self) -> None:
        self._method()
        checks.choice("search", self.search, ("greedy", "exact"))
        for name in ("n_rules", "max_nodes", "n_iter_no_change"):
            whole_number(name, getattr(self, name))
        for name in ("subsample", "validation_fraction"):
            checks.positive(name, getattr(self, name), 1)
        for name in ("max_conditions", "max_cuts", "n_tries"):
            if getattr(self, name) is not None:
                whole_number(name, getattr(self, name))
        if self.learning_rate is not None:
            checks.positive("learning_rate", self.learning_rate, 1)
        if not isinstance(self.early_stopping, bool | np.bool_):
            raise fca.InputError(f"early_stopping must be a bool, not {self.early_stopping!r}")
        if self.pool_size is not None:
            whole_number("pool_size", self.pool_size, least=0)
        if self.pool_size and not (self._can_pool() and self.n_tries is None):
            raise fca.InputError(
                "a pool needs technique='auto', search='greedy', n_tries=None and the logit, "
                "exponential or squared loss: change those, or set pool_size=0"
            )

    def _is_usual(self) -> bool:
        return self.technique == "auto" and self.search == "greedy"

    def _max_cuts(self) -> int:
        return self.max_cuts or (MANY_CUTS if self._is_usual() else FEW_CUTS)

    def _can_pool(self) -> bool:
        return self._is_usual() and isinstance(self._losses[self.loss], ConvexLoss)

    def _pool_size(self) -> int:
        """Whoever sets how rules are boosted gets them as they are boosted."""
        if self.pool_size is not None:
            return self.pool_size
        is_left = self.learning_rate is None and self.n_tries is None
        wanted = is_left and self._can_pool() and self.n_rules <= MOST_POOLED_RULES
        return ROUNDS_FOR_EACH_RULE * self.n_rules + SPARE_ROUNDS if wanted else 0

    def _limits(self, n_rows: int) -> Limits:
        return Limits(
            fca.support_count(self.min_support, n_rows or 1),
            self.max_conditions,
            min_gain=AUTO_MIN_GAIN if self.technique == "auto" else 0,
            max_nodes=self.max_nodes if self.search == "exact" else None,
        )

    def _rate(self, is_large: bool) -> float:
        """Fewer rules must be bolder, and many rows let them be."""
        usual = self._usual_rate * math.sqrt(100 / self.n_rules) * (2 if is_large else 1)
        return self.learning_rate or min(usual, HIGHEST_RATE)

    def _n_tries(self, is_large: bool) -> int:
        """Fewer rules must be better chosen. Samples of many rows differ little, and cost much."""
        usual = math.ceil(100 / self.n_rules * (1 if is_large else self._usual_tries))
        return self.n_tries or min(usual, MOST_TRIES if self.search == "greedy" else 1)
