"""Association rules as values."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, overload

import numpy as np

from fca.contexts.names import Names
from fca.contexts.vocabulary import Vocabulary
from fca.implications.implication import arrow
from fca.implications.implication_set import preview
from fca.runtime.envelope import Envelope
from fca.runtime.figures import figure
from patterns.core.saving import to_data

if TYPE_CHECKING:
    import pandas

__all__ = ["AssociationRule", "AssociationRules"]

ENVELOPE = Envelope("fca-toolkit/rules", 1, "a file of rules")


class Counts(NamedTuple):
    """A rule as masks, with the numbers of objects that have both sides, and each side."""

    premise: int
    conclusion: int
    both: int
    with_premise: int
    with_conclusion: int


@dataclass(frozen=True, slots=True)
class AssociationRule:
    """Many objects that have the `premise` also have the `conclusion`."""

    premise: Names
    conclusion: Names

    support: int
    """The number of objects that have both."""

    confidence: float
    """The share of the objects with the premise that have the conclusion."""

    lift: float
    """The confidence over the share of all objects that have the conclusion."""

    def __str__(self) -> str:
        return (
            f"{arrow(self.premise, self.conclusion)}  [support {self.support}, "
            f"confidence {figure(self.confidence)}, lift {figure(self.lift)}]"
        )


@dataclass(frozen=True, repr=False)
class AssociationRules(Sequence[AssociationRule]):
    """The result of `association_rules`: by falling confidence, and then by falling support."""

    _vocabulary: Vocabulary
    _rows: list[Counts] = field(hash=False)
    _n_objects: int

    def to_frame(self) -> pandas.DataFrame:
        """One row for each rule, in mlxtend's columns. As there, supports are shares."""
        import pandas

        counts = np.array([row[2:] for row in self._rows], np.int64).reshape(-1, 3).T
        both, left, right = counts / max(self._n_objects, 1)
        confidence, leverage = counts[0] / counts[1], both - left * right
        spread = np.maximum(both * (1 - left), left * (right - both))
        names_of = self._vocabulary.names_of
        with np.errstate(divide="ignore", invalid="ignore"):
            columns = {
                "antecedents": [frozenset(names_of(row.premise)) for row in self._rows],
                "consequents": [frozenset(names_of(row.conclusion)) for row in self._rows],
                "antecedent support": left,
                "consequent support": right,
                "support": both,
                "confidence": confidence,
                "lift": confidence / right,
                "representativity": np.ones(len(self)),
                "leverage": leverage,
                "conviction": np.where(confidence < 1, (1 - right) / (1 - confidence), np.inf),
                "zhangs_metric": np.where(spread == 0, 0, leverage / spread),
                "jaccard": both / (left + right - both),
                "certainty": np.where(right == 1, 0, (confidence - right) / (1 - right)),
                "kulczynski": (confidence + both / right) / 2,
            }
        return pandas.DataFrame(columns)

    def to_text(self) -> str:
        """One line for each rule."""
        return "".join(f"{rule}\n" for rule in self)

    def to_json(self) -> str:
        """The rules, with the number of objects, as JSON."""
        rules = [
            {
                "premise": to_data(list(rule.premise)),
                "conclusion": to_data(list(rule.conclusion)),
                "support": rule.support,
                "confidence": rule.confidence,
                "lift": rule.lift,
            }
            for rule in self
        ]
        data = ENVELOPE.around(objects=self._n_objects, rules=rules)
        return json.dumps(data, ensure_ascii=False) + "\n"

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> AssociationRule: ...

    @overload
    def __getitem__(self, index: slice) -> AssociationRules: ...

    def __getitem__(self, index: int | slice) -> AssociationRule | AssociationRules:
        if isinstance(index, slice):
            return AssociationRules(self._vocabulary, self._rows[index], self._n_objects)
        return self._item(self._rows[index])

    def __iter__(self) -> Iterator[AssociationRule]:
        return map(self._item, self._rows)

    def __str__(self) -> str:
        return "\n".join(map(str, self)) or "# no rules"

    def __repr__(self) -> str:
        return preview(f"<AssociationRules: {len(self):,} rules>", map(str, self))

    def _item(self, row: Counts) -> AssociationRule:
        premise, conclusion = map(self._vocabulary.names_of, row[:2])
        lift = row.both * self._n_objects / (row.with_premise * row.with_conclusion)
        return AssociationRule(premise, conclusion, row.both, row.both / row.with_premise, lift)
