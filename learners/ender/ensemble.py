"""What the classifier and the regressor share: fitting an ensemble, and adding up its rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

import fca
from fca.runtime.frames import as_pandas
from learners.base import RuleModel
from learners.data import checks
from learners.data.tables import named_table, object_names
from learners.data.thresholds import quantile_cuts
from learners.ender import editing, stages
from learners.ender.constraints import Constraints, by_name
from learners.ender.importances import column_importances
from learners.ender.losses import Rows, Table
from learners.ender.stopping import HeldOut, hold_out
from learners.ender.training import Training
from learners.rules.additive import SumOfRules
from learners.rules.rule import Rule, require_rows
from patterns import LabelSets


class Ender(SumOfRules, Training, RuleModel):
    """A sum of rules. The subclasses turn targets into tables, and scores into predictions."""

    _saved: ClassVar[tuple[str, ...]] = (
        "rules_",
        "intercept_",
        "exact_",
        "validation_loss_",
        "_step_rules",
        "_step_responses",
    )

    monotonic_cst: Any
    interaction_cst: Any
    exclude: Any
    random_state: Any

    @property
    def feature_importances_(self) -> Table:
        """Each column's share in the variance that the rules add to the training rows' scores."""
        check_is_fitted(self)
        require_rows(self.context_, "feature_importances_")
        return column_importances(self.rules_, self.context_.descriptions, self._responses()[1:])

    def refit(
        self, X: Any, y: Any, sample_weight: Any = None, *, rules: Iterable[Any] | None = None
    ) -> Self:
        """Keep the premises of some rules, and fit all their responses and the intercept again.

        The rows become the model's `context_`. Its constraints hold for the new rules too. Where
        the rows are few and noisy, a rule's response stays near the one that it had.

        Args:
            X: the rows, as for `fit`.
            y: their targets.
            sample_weight: their weights.
            rules: each a `Rule`, or conditions as they are printed, such as
                `"duration >= 30 and purpose in {car, tv}"`. By default, `rules_`.
        """
        check_is_fitted(self)
        if isinstance(rules, str | Rule):
            raise fca.InputError("rules must be a list of all the rules that the model is to have")
        given, rows = list(self.rules_ if rules is None else rules), self._rows(y, sample_weight)
        before = self.context_.descriptions
        premises = [editing.premise_of(rule, self.context_) for rule in given]
        reader = editing.with_bounds(self._reader, premises, before)
        described = reader.describe(X)
        if len(described) != len(rows.targets):
            raise fca.InputError(f"X has {len(described):,} rows, but y has {len(rows.targets):,}")
        names = object_names(as_pandas(X))
        context = fca.PatternContext.from_descriptions(described, reader.structure, names)
        drafts = [
            Rule(premise=own, support=0, context=context, _reader=reader)
            for own in (tuple(described.join(before.split(p)) for p in each) for each in premises)
        ]
        covered = np.array([draft._covers(described) for draft in drafts], bool)
        covered = covered.reshape(len(drafts), len(described))
        for draft, flags in zip(drafts, covered, strict=True):
            if not flags.any():
                raise fca.InputError(f"no row meets the rule {' and '.join(draft.conditions)}")
        old = np.zeros((len(given) + 1, rows.targets.shape[1]))
        old[0] = self.intercept_
        for place, rule in enumerate(given, 1):
            if isinstance(rule, Rule):
                old[place] = _listed(rule.response)
        responses = editing.refitted(
            self._losses[self.loss], rows, covered, old, self._signs(drafts)
        )
        self._reader, self.context_ = reader, context
        self._keep([draft.premise for draft in drafts], covered.sum(axis=1), responses)
        return self

    def _rows(self, y: Any, sample_weight: Any) -> Rows:
        """The targets and the weights of a fitted model's rows."""
        raise NotImplementedError

    def _fit(self, X: Any, rows: Rows, classes: NDArray[Any] | None = None) -> None:
        self._check_parameters()
        chance = np.random.RandomState(checks.seed(self.random_state))
        kept, held = np.flatnonzero(rows.weights), np.empty(0, np.intp)
        if self.early_stopping:
            kept, held = hold_out(kept, rows.targets, self.validation_fraction, chance)
        numbers = self._monotone_columns(X)
        cuts = partial(quantile_cuts, most=self._max_cuts())
        size = len(rows.targets)
        self._read(X, size, lambda values: cuts(values[kept]), LabelSets(), numbers=numbers)
        if classes is not None:
            self.classes_ = classes
        described, constraints = self.context_.descriptions, self._constraints(must_exist=True)
        if constraints.directions and (width := rows.targets.shape[1]) > 1:
            raise fca.InputError(f"monotonic_cst needs two classes, and y has {width}")
        own = constraints.hidden(described if len(kept) == size else described.take(kept))
        context = fca.PatternContext.from_descriptions(own, own.structure)
        table = self._table(context, self._atom_support(len(kept)), rows.weights[kept, 0])
        held_out = HeldOut(described.take(held), rows.take(held))
        n_rules = 0 if classes is not None and len(classes) == 1 else self.n_rules
        found = self._train(table, constraints, rows.take(kept), held_out, chance, n_rules)
        premises = [[table.pattern(atom) for atom in atoms] for atoms in found.premises]
        supports = [np.count_nonzero(table.having(atoms)) for atoms in found.premises]
        self._keep(premises, supports, found.responses)
        if len(kept) < size:
            self.rules_ = [replace(rule, support=rule.concept.support) for rule in self.rules_]
        if found.steps:
            self._step_rules = np.array([step.rule for step in found.steps])
            self._step_responses = np.array([step.response for step in found.steps])
        self.validation_loss_, self.exact_ = np.array(held_out.losses), found.exact

    def _monotone_columns(self, X: Any) -> list[Any]:
        """The columns of a table that must be read as numbers, even if they hold booleans."""
        if self.monotonic_cst is None or self.structure is not None:
            return []
        names = list(named_table(as_pandas(X)).columns)
        return list(by_name(self, names, must_exist=True)["monotonic_cst"] or ())

    def _parameters_by_name(self) -> dict[str, Any]:
        return by_name(self, self._reader.names or ("x",), must_exist=False)

    def _constraints(self, *, must_exist: bool) -> Constraints:
        names = self._reader.names or ("x",)
        return Constraints.of(names, by_name(self, names, must_exist=must_exist))

    def _signs(self, rules: Iterable[Rule]) -> NDArray[np.intp]:
        """The sign that the intercept and each rule's response must have; 0 is either."""
        constraints = self._constraints(must_exist=False)
        return np.array([0, *(editing.sign_of(rule, constraints) for rule in rules)])

    def _keep(self, premises: Sequence[Any], supports: Any, responses: Table) -> None:
        """Take new rules, which no steps of boosting stand behind."""
        classes = self.classes_.tolist() if hasattr(self, "classes_") else []
        self.intercept_ = responses[0].item() if responses.shape[1] == 1 else responses[0]
        self.rules_ = [
            self._rule(premise, support, **_conclusion(response, classes))
            for premise, support, response in zip(premises, supports, responses[1:], strict=True)
        ]
        self._step_rules, self._step_responses = np.empty(0, np.intp), responses[:0]

    def _scores(self, X: Any) -> Table:
        covered = self._coverage(X)
        return stages.added(self._responses(), covered)

    def _staged_scores(self, X: Any) -> Iterator[Table]:
        """The scores under the first 1, 2, 3, ... rules, and last as they are now."""
        covered, responses = self._coverage(X), self._responses()
        steps = self._step_rules, self._step_responses
        if np.array_equal(stages.totals(*steps), responses):
            earlier = stages.replayed(*steps)
        elif len(self.context_) and self.rules_:
            seen = np.array([rule._covers(self.context_.descriptions) for rule in self.rules_])
            signs = self._signs(self.rules_)
            earlier = stages.imitations(self._losses[self.loss], responses, signs, seen)
        else:
            earlier = (responses[:count] for count in range(2, len(responses)))
        for values in [*islice(earlier, max(len(self.rules_) - 1, 0)), responses]:
            yield stages.added(values, covered)


def _listed(response: Any) -> Any:
    return list(response.values()) if isinstance(response, Mapping) else response


def _conclusion(response: Table, classes: Sequence[Any]) -> dict[str, Any]:
    if len(response) == 1:
        label = classes[min(int(response[0] > 0), len(classes) - 1)] if classes else None
        return {"label": label, "response": response.item()}
    label = classes[int(response.argmax() if response.max() > 0 else response.argmin())]
    return {"label": label, "response": dict(zip(classes, response.tolist(), strict=True))}
