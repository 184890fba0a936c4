"""What the classifier and the regressor share: fitting an ensemble, and adding up its rules."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

import fca
from fca.runtime.arguments import whole_number
from learners.base import RuleModel
from learners.data import checks
from learners.data.thresholds import quantile_cuts
from learners.ender.boosting import Step, boost
from learners.ender.growing import Grower, Limits
from learners.ender.importances import column_importances
from learners.ender.losses import Loss, Rows, Table
from learners.ender.stopping import HeldOut, hold_out
from learners.ender.techniques import TECHNIQUES, Technique, technique_for
from learners.rules.additive import SumOfRules
from patterns import LabelSets

AUTO_MIN_GAIN = 0.08
MAX_BETA = 1e100
MANY_ROWS = 10_000
HIGHEST_RATE = 0.65
MOST_TRIES = 10


class Ender(SumOfRules, RuleModel):
    """A sum of rules. The subclasses turn targets into tables, and scores into predictions."""

    _losses: ClassVar[Mapping[str, Loss]]
    _usual_rate: ClassVar[float]  # with 100 rules
    _usual_tries: ClassVar[int]
    _saved: ClassVar[tuple[str, ...]] = (
        "rules_",
        "intercept_",
        "exact_",
        "validation_loss_",
        "_step_rules",
        "_step_responses",
    )

    n_rules: int
    loss: str
    technique: str
    learning_rate: float | None
    subsample: float
    n_tries: int | None
    beta: float
    max_conditions: int | None
    min_support: float
    max_cuts: int
    search: str
    max_nodes: int
    early_stopping: bool
    validation_fraction: float
    n_iter_no_change: int
    random_state: Any

    @property
    def feature_importances_(self) -> Table:
        """Each column's share in the variance that the rules add to the training rows' scores."""
        check_is_fitted(self)
        return column_importances(self.rules_, self.context_.descriptions, self._responses()[1:])

    def _fit(self, X: Any, targets: Table, weights: Table, classes: Sequence[Any] = ()) -> None:
        loss, technique = self._method()
        self._check_parameters()
        chance = np.random.RandomState(checks.seed(self.random_state))
        kept, held = np.flatnonzero(weights), np.empty(0, np.intp)
        if self.early_stopping:
            kept, held = hold_out(kept, targets, self.validation_fraction, chance)
        limits = self._limits(len(kept))
        cuts = partial(quantile_cuts, most=self.max_cuts)
        self._read(X, len(targets), lambda values: cuts(values[kept]), LabelSets())
        table = self._greedy_atoms(None if len(kept) == len(targets) else kept)
        is_large = len(kept) > MANY_ROWS
        grower = Grower(table, technique, limits, chance, self.subsample, self._n_tries(is_large))
        rows = Rows(targets, np.zeros_like(targets), weights[:, None])
        n_rules = 0 if len(classes) == 1 else self.n_rules
        steps = boost(loss, grower, rows.take(kept), n_rules, self._rate(is_large))
        held_out = HeldOut(self.context_.descriptions.take(held), rows.take(held))
        if self.early_stopping:
            steps = held_out.best_steps(steps, loss, table, self.n_iter_no_change)
        self._keep(list(steps), table, classes)
        self.validation_loss_ = np.array(held_out.losses)
        self.exact_ = self.search == "exact" and grower.exact
        if not grower.exact:
            message = (
                "an exact search was cut short and took the best rule that it had seen: raise "
                "max_nodes, or lower max_conditions or max_cuts"
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=3)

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
        checks.choice("search", self.search, ("greedy", "exact"))
        for name in ("n_rules", "max_cuts", "max_nodes", "n_iter_no_change"):
            whole_number(name, getattr(self, name))
        for name in ("subsample", "validation_fraction"):
            checks.positive(name, getattr(self, name), 1)
        for name in ("max_conditions", "n_tries"):
            if getattr(self, name) is not None:
                whole_number(name, getattr(self, name))
        if self.learning_rate is not None:
            checks.positive("learning_rate", self.learning_rate, 1)
        if not isinstance(self.early_stopping, bool | np.bool_):
            raise fca.InputError(f"early_stopping must be a bool, not {self.early_stopping!r}")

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

    def _keep(self, steps: list[Step], table: fca.AtomTable, classes: Sequence[Any]) -> None:
        """Merge the steps into rules."""
        self._step_rules = np.array([step.rule for step in steps])
        self._step_responses = np.array([step.response for step in steps])
        totals = np.zeros((self._step_rules.max() + 1, len(steps[0].response)))
        np.add.at(totals, self._step_rules, self._step_responses)
        self.intercept_ = totals[0].item() if totals.shape[1] == 1 else totals[0]
        self.rules_ = []
        for step in {step.rule: step for step in steps if step.rule}.values():
            premise = [table.pattern(atom) for atom in step.atoms]
            rule = self._rule(premise, step.support, **_conclusion(totals[step.rule], classes))
            if table.context is not self.context_:
                rule = replace(rule, support=rule.concept.support)
            self.rules_.append(rule)

    def _scores(self, X: Any) -> Table:
        coverage = self._coverage(X)
        return _added(self._responses(), coverage)

    def _staged_scores(self, X: Any) -> Iterator[Table]:
        """The scores as they stood when each rule had just been added, and last as they are now."""
        coverage = self._coverage(X)
        scores, seen = np.zeros((coverage.shape[1], self._step_responses.shape[1])), 0
        for rule, response in zip(self._step_rules, self._step_responses, strict=True):
            scores[coverage[rule - 1] if rule else slice(None)] += response
            if seen < rule < len(self.rules_):
                seen = rule
                yield scores.copy()
        yield _added(self._responses(), coverage)


def _added(responses: Table, coverage: NDArray[np.bool_]) -> Table:
    """Rule by rule, so that a row's score does not depend on which rows come with it."""
    scores = np.tile(responses[0][:, None], coverage.shape[1])
    for response, covered in zip(responses[1:], coverage, strict=True):
        scores += response[:, None] * covered
    return scores.T


def _conclusion(response: Table, classes: Sequence[Any]) -> dict[str, Any]:
    if len(response) == 1:
        label = classes[int(response[0] > 0)] if classes else None
        return {"label": label, "response": response.item()}
    label = classes[int(response.argmax() if response.max() > 0 else response.argmin())]
    return {"label": label, "response": dict(zip(classes, response.tolist(), strict=True))}
