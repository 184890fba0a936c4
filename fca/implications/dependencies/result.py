"""The dependencies of one table."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from fca.bits.masks import positions_of
from fca.contexts.base import Concept
from fca.contexts.names import Names
from fca.contexts.pattern_context import PatternContext
from fca.contexts.vocabulary import Vocabulary
from fca.implications.closure import Pair
from fca.implications.dependencies.experts import Codes, breaking_rows, groups_of
from fca.implications.implication import ImplicationLike, as_implication
from fca.implications.implication_set import ImplicationSet, Row, masks_of, preview
from fca.lattices.order import ConceptOrder
from fca.runtime.arguments import whole_number
from patterns import Partitions, to_data

if TYPE_CHECKING:
    import pandas

__all__ = ["Dependencies"]


class Dependencies(ImplicationSet):
    """Implications between column names, each with one conclusion, the shortest premises first.

    `closure` and `entails` reason as if every one held exactly.
    """

    keys: list[Names]
    """The minimal sets of columns that tell all rows apart. A table with equal rows has none."""

    def __init__(
        self, objects: Names, names: Names, codes: Codes, found: dict[int, dict[int, int]]
    ) -> None:
        self._objects, self._codes = objects, codes
        self._vocabulary, self._background = Vocabulary(names), []
        listed = sorted(
            (premise.bit_count(), conclusion, premise, broken)
            for conclusion, premises in found.items()
            for premise, broken in premises.items()
        )
        keys = [premise for _, conclusion, premise, _ in listed if conclusion == len(names)]
        listed = [item for item in listed if item[1] < len(names)]
        self.keys = list(map(self._vocabulary.names_of, keys))
        self._rows = [(premise, 1 << conclusion, None) for _, conclusion, premise, _ in listed]
        self._broken = [broken for *_, broken in listed]

    @classmethod
    def _of(
        cls, vocabulary: Vocabulary, rows: list[Row], background: Iterable[Pair] = ()
    ) -> ImplicationSet:
        return ImplicationSet._of(vocabulary, rows, background)

    def violations(self, dependency: ImplicationLike) -> Names:
        """The fewest rows without which a dependency holds. It need not be one of these."""
        premise, conclusion = masks_of(self._vocabulary, as_implication(dependency))
        rows = breaking_rows(groups_of(self._codes, premise), groups_of(self._codes, conclusion))
        return tuple(self._objects[row] for row in rows.tolist())

    def lattice(self, k: int = 12) -> ConceptOrder:
        """The columns and the first `k` longer premises, each above the columns that it determines.

        These are concepts of the columns under `patterns.Partitions`, ready for `fca.draw`.
        """
        names, k = self.attributes, whole_number("k", k, 0)
        context = PatternContext(self._codes[:-1].tolist(), Partitions(), names)
        longer = dict.fromkeys(premise for premise, *_ in self._rows if premise.bit_count() > 1)
        premises = [*(1 << column for column in range(len(names))), *list(longer)[:k]]
        concepts = {premise: context.concept_of_rows(positions_of(premise)) for premise in premises}
        notes: dict[Concept, list[str]] = defaultdict(list)
        for (premise, *_), line, broken in zip(
            self._rows, self._lines(), self._broken, strict=True
        ):
            if premise in concepts and (broken or premise in longer):
                notes[concepts[premise]].append(line)
        texts = {concept: "\n".join(lines[:3]) for concept, lines in notes.items()}
        return ConceptOrder(context, concepts.values(), notes=texts)

    def to_frame(self) -> pandas.DataFrame:
        """One row for each: its `premise`, its `conclusion` and its number of `violations`."""
        return super().to_frame().drop(columns="support").assign(violations=self._broken)

    def to_text(self) -> str:
        """One line for each dependency, as `ImplicationSet.load` reads them."""
        return "".join(f"{item}\n" for item in self)

    def to_json(self) -> str:
        """A file of implications that also has the `keys`, and the `violations` of each."""
        data = json.loads(super().to_json())
        for item, dependency, broken in zip(data["implications"], self, self._broken, strict=True):
            item["violations"] = to_data(list(self.violations(dependency))) if broken else []
        data["keys"] = [to_data(list(key)) for key in self.keys]
        return json.dumps(data, ensure_ascii=False) + "\n"

    def __str__(self) -> str:
        return "\n".join(self._lines()) or "# no dependencies"

    def __repr__(self) -> str:
        title = f"<Dependencies: {len(self):,} dependencies, {len(self.keys):,} keys>"
        return preview(title, self._lines())

    def _lines(self) -> Iterator[str]:
        for item, broken in zip(self, self._broken, strict=True):
            yield f"{item}  (but for {broken:,} row{'s' * (broken > 1)})" if broken else str(item)
