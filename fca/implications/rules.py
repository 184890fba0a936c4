"""Association rules as values."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.bits.masks import positions_of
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

PREMISE, CONCLUSION, BOTH, WITH_PREMISE, WITH_CONCLUSION = range(5)
"""The columns of an array of rules: those of `Counts`, but a side is a row of a table of sides."""

BLOCK = 4096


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


class AssociationRules(Sequence[AssociationRule]):
    """The result of `association_rules`: by falling confidence, and then by falling support.

    They are kept in arrays, and each is made when it is asked for.
    """

    def __init__(
        self, vocabulary: Vocabulary, sides: Incidence, rules: NDArray[np.int64], n_objects: int
    ) -> None:
        self._vocabulary, self._n_objects = vocabulary, n_objects
        self._sides, self._rules = sides, rules

    def to_frame(self) -> pandas.DataFrame:
        """One row for each rule, in mlxtend's columns. As there, supports are shares."""
        import pandas

        counts = self._rules[:, BOTH:].T
        both, left, right = counts / max(self._n_objects, 1)
        confidence, leverage = counts[0] / counts[1], both - left * right
        spread = np.maximum(both * (1 - left), left * (right - both))
        side = cache(lambda place: frozenset(self._names(place)))
        with np.errstate(divide="ignore", invalid="ignore"):
            columns = {
                "antecedents": list(map(side, self._rules[:, PREMISE].tolist())),
                "consequents": list(map(side, self._rules[:, CONCLUSION].tolist())),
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
        return len(self._rules)

    @overload
    def __getitem__(self, index: int) -> AssociationRule: ...

    @overload
    def __getitem__(self, index: slice) -> AssociationRules: ...

    def __getitem__(self, index: int | slice) -> AssociationRule | AssociationRules:
        if isinstance(index, slice):
            return AssociationRules(
                self._vocabulary, self._sides, self._rules[index], self._n_objects
            )
        return self._item(self._rules[index].tolist(), self._names)

    def __iter__(self) -> Iterator[AssociationRule]:
        names = cache(self._names)
        for start in range(0, len(self), BLOCK):
            yield from (
                self._item(row, names) for row in self._rules[start : start + BLOCK].tolist()
            )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, AssociationRules):
            return NotImplemented
        return self._n_objects == other._n_objects and list(self) == list(other)

    def __hash__(self) -> int:
        return hash((len(self), self._n_objects))

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_rows" in state:  # as release 0.1 pickled them
            rows, width = state.pop("_rows"), len(state["_vocabulary"])
            state["_sides"], state["_rules"] = as_arrays(rows, width)
        vars(self).update(state)

    def __str__(self) -> str:
        return "\n".join(map(str, self)) or "# no rules"

    def __repr__(self) -> str:
        return preview(f"<AssociationRules: {len(self):,} rules>", map(str, self))

    def _names(self, side: int) -> Names:
        return tuple(map(self._vocabulary.names.__getitem__, self._sides.row(side).tolist()))

    def _item(self, row: list[int], names: Callable[[int], Names]) -> AssociationRule:
        premise, conclusion, both, with_premise, with_conclusion = row
        lift = both * self._n_objects / (with_premise * with_conclusion)
        return AssociationRule(names(premise), names(conclusion), both, both / with_premise, lift)


def as_arrays(rows: Sequence[Counts], width: int) -> tuple[Incidence, NDArray[np.int64]]:
    """The sides of some rules, and the rules."""
    places: dict[int, int] = {}
    rules = [[*(places.setdefault(m, len(places)) for m in row[:2]), *row[2:]] for row in rows]
    sides = list(map(positions_of, places))
    indices = np.fromiter(chain.from_iterable(sides), np.int32)
    table = Incidence.from_lengths(np.fromiter(map(len, sides), np.int64), indices, width)
    return table, np.array(rules, np.int64).reshape(-1, 5)


def in_order(sides: Incidence, rules: NDArray[np.int64]) -> tuple[Incidence, NDArray[np.int64]]:
    """The sides in use, and the rules sorted. Ties go by the premise's size, and then by masks."""
    used = np.zeros(sides.n_rows, bool)
    used[rules[:, :BOTH]] = True
    rules[:, :BOTH] = (np.cumsum(used) - 1)[rules[:, :BOTH]]
    sides = sides.take(np.flatnonzero(used))
    lengths, row = np.diff(sides.indptr), sides.row_of_each_cross()
    from_the_end = np.full((lengths.max(initial=1), sides.n_rows), -1, np.int32)
    from_the_end[sides.indptr[row + 1] - 1 - np.arange(len(row)), row] = sides.indices
    by_mask = np.lexsort(from_the_end[::-1])
    by_size = by_mask[np.argsort(lengths[by_mask], kind="stable")]
    ties = np.argsort(by_size)[rules[:, PREMISE]] << 32 | np.argsort(by_mask)[rules[:, CONCLUSION]]
    both = rules[:, BOTH]
    return sides, rules[np.lexsort((ties, -both, -both / rules[:, WITH_PREMISE]))]
