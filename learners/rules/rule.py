"""The rule that every learner predicts with, and views of a list of rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import fca
from fca.runtime.figures import figure
from learners.data.reading import Reader
from patterns import Described

__all__ = ["Rule"]

MAX_MEETS = 100


@dataclass(frozen=True, kw_only=True, repr=False)
class Rule:
    """A concept of a model's training rows, with what it predicts.

    Attributes:
        premise: the patterns that are printed and tested. A row is covered if it has them all.
        support: the number of training rows that are covered.
        label: the class that the rule speaks for; `None` in regression.
        shares: in a voting model, the share of each class among the covered training rows.
        response: in an additive model, what is added to the score: a number, or one for each class.
            With two classes a number speaks for the second, and prints as speaking for `label`.
        is_default: whether it stands in, as the prior, for a row that no rule covers.
        context: the model's `context_`.
    """

    premise: tuple[Any, ...]
    support: int
    label: Hashable = None
    shares: Mapping[Any, float] | None = field(default=None, hash=False)
    response: float | Mapping[Any, float] | None = field(default=None, hash=False)
    is_default: bool = False
    context: fca.PatternContext = field(compare=False)
    _reader: Reader = field(compare=False)

    @cached_property
    def concept(self) -> fca.Concept:
        """The covered training rows, with all that they have in common."""
        require_rows(self.context, "a rule's concept")
        return self.context.concept_of_rows(self._covers(self.context.descriptions), closed=True)

    @property
    def intent(self) -> Any:
        """The closed pattern of `context` that has the same training rows as the premise."""
        return self.concept.intent

    @property
    def conditions(self) -> list[str]:
        """The premise as texts."""
        return [text for pattern in self.premise for text in self.context.conditions(pattern)]

    def covers(self, X: Any) -> NDArray[np.bool_]:
        """Which rows meet the premise. `X` is what the model's `predict` takes."""
        return self._covers(self._reader.describe(X))

    def __str__(self) -> str:
        if self.is_default:
            return f"no rule covers the row, so it gets the prior: {self._conclusion}"
        premise = " and ".join(self.conditions)
        return f"if {premise} then {self._conclusion}" if premise else f"always {self._conclusion}"

    def __repr__(self) -> str:
        return f"<Rule: {self}>"

    def _covers(self, rows: Described) -> NDArray[np.bool_]:
        flags = np.ones(len(rows), bool)
        for pattern in self.premise:
            flags &= rows.having(pattern)
        return flags

    @property
    def _strength(self) -> float:
        """The share or the response of `label`."""
        given = self.response if self.shares is None else self.shares
        if isinstance(given, Mapping):
            return given[self.label]
        return given or 0.0 if self.label is None else abs(given or 0.0)

    @property
    def _weight(self) -> float:
        """How far the response moves the odds, or the number, that a row gets."""
        if isinstance(self.response, Mapping):
            return max(self.response.values()) - min(self.response.values())
        return abs(self.response or 0.0)

    @property
    def _conclusion(self) -> str:
        rows = f"{self.support:,} row{'s' * (self.support != 1)}"
        strength = figure(self._strength, ".0%") if self.shares else f"{self._strength:+.3g}"
        return (
            f"{strength} ({rows})" if self.label is None else f"{self.label} ({strength}; {rows})"
        )


class NoRowsError(fca.InputError, AttributeError):
    """A model that was saved without its training rows is asked for what is made of them."""


def require_rows(context: fca.PatternContext, what: str) -> None:
    """Raise if a model's context has lost its rows."""
    if not len(context):
        raise NoRowsError(
            f"{what} needs the training rows, but the model was saved without them "
            "(data=False or --no-data): use one that was saved with them"
        )


def rules_frame(rules: Sequence[Rule]) -> pd.DataFrame:
    """One row for each rule."""
    rows = []
    for rule in rules:
        row = {"conditions": " and ".join(rule.conditions), "label": rule.label}
        row["support"] = rule.support
        for name, given in (("share", rule.shares), ("response", rule.response)):
            if isinstance(given, Mapping):
                row |= {f"{name} {label}": number for label, number in given.items()}
            elif given is not None:
                row[name] = given
        rows.append(row)
    return pd.DataFrame(rows, columns=None if rows else ["conditions", "label", "support"])


def rules_lattice(
    context: fca.PatternContext, rules: Sequence[Rule], classes: Sequence[Any]
) -> fca.ConceptOrder:
    """The concepts of rules, with the top and, while they are few, all their meets."""
    require_rows(context, "the lattice of the rules")
    texts: dict[fca.Concept, list[str]] = defaultdict(list)
    values: dict[fca.Concept, float] = defaultdict(float)
    for rule in dict.fromkeys(rules):
        lines = [f"{'and' if place else 'if'} {text}" for place, text in enumerate(rule.conditions)]
        texts[rule.concept] += [*lines, f"{'then' if lines else 'always'} {rule._conclusion}"]
        if len(classes) in (0, 2):
            earlier = values[rule.concept] if rule.shares is None else 0  # only responses add up
            values[rule.concept] = earlier + _leaning(rule, classes)
    own = {context.concept_of_rows(np.ones(len(context), bool), closed=True), *texts}
    meets = set(own)
    for concept in own:
        if len(meets) <= MAX_MEETS:
            meets |= {concept & other for other in meets}
    concepts = meets if len(meets) <= MAX_MEETS else own
    notes = {concept: "\n".join(lines) for concept, lines in texts.items()}
    unsaid = dict.fromkeys(concepts, ())  # the notes have the conditions
    return fca.Summary(context, concepts, definitions=unsaid, notes=notes, values=values)


def _leaning(rule: Rule, classes: Sequence[Any]) -> float:
    """The response in regression; with two classes, the share or the response of the second."""
    given = rule.response if rule.shares is None else rule.shares
    return given[classes[1]] if isinstance(given, Mapping) else given or 0.0
