"""The dependencies of one table."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from fca.bits.masks import positions_of
from fca.contexts.names import Names
from fca.contexts.pattern_context import PatternContext
from fca.contexts.vocabulary import Vocabulary
from fca.implications.closure import Pair
from fca.implications.dependencies.experts import Codes, breaking_rows, groups_of
from fca.implications.implication import ImplicationLike, as_implication
from fca.implications.implication_set import ImplicationSet, Row, masks_of, preview
from fca.lattices.summary import Summary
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

    def lattice(self, k: int = 12) -> Summary:
        """The `k` shortest premises with what they determine, for `fca.draw`.

        They are concepts of the columns under `patterns.Partitions`, so each lies above the
        premises that follow from it.
        """
        names, names_of = self.attributes, self._vocabulary.names_of
        context = PatternContext(self._codes[:-1].tolist(), Partitions(), names)
        premises = list(dict.fromkeys(premise for premise, *_ in self._rows))
        shown, definitions, notes = premises[: whole_number("k", k)], {}, {}
        for premise in shown:
            rows = positions_of(premise or self._closure(0))
            if (concept := context.concept_of_rows(rows)) in definitions:
                continue
            definitions[concept] = list(map(str, names_of(premise)))
            own = zip(self._rows, self._broken, strict=True)
            nearly = sum(row[1] for row, broken in own if broken and row[0] == premise)
            sides = ("determines", concept.mask & ~premise), ("nearly determines", nearly)
            lines = [_few(verb, names_of(columns)) for verb, columns in sides if columns]
            notes[concept] = "\n".join(lines)
        return Summary(
            context,
            definitions or [context.concept_of(names)],
            definitions=definitions,
            notes=notes,
            caption=f"The {len(shown)} shortest of {len(premises):,} premises, with the number of "
            "columns that each determines, its own included.",
        )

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


def _few(verb: str, names: Names) -> str:
    more = f" and {len(names) - 2} more" if len(names) > 3 else ""
    return f"{verb}\n" + ", ".join(map(str, names[: 2 if more else 3])) + more
