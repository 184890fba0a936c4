"""Rules without their training rows, and without any value that they do not name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import fca
from learners.data.reading import Reader, Structure
from learners.rules.columns import Part, parts_of, unprojected
from learners.rules.rule import Rule
from patterns import (
    KNOWN,
    MISSING,
    Discretize,
    LabelGroups,
    LabelSets,
    Lacking,
    OrMissing,
    Product,
    Projected,
    Restrict,
)


def bare(reader: Reader, rules: Sequence[Rule]) -> tuple[Reader, fca.PatternContext, list[Rule]]:
    """A reader of just what the rules test, a context of no rows, and the rules for these two."""
    whole = unprojected(reader.structure)
    if isinstance(whole, Product):
        table = _narrowed(whole, rules, by_name=reader.named)
        reader = _of_columns(reader, table)

        def moved(part: Part) -> Any:
            pattern = _restated(part.pattern, part.structure, table.columns[part.column])
            return table.top.replace({part.column: pattern})

    else:
        tested = [pattern for rule in rules for pattern in rule.premise]
        reader = replace(reader, structure=_trimmed(reader.structure, tested))

        def moved(part: Part) -> Any:
            return _restated(part.pattern, part.structure, reader.structure)

    context = fca.PatternContext([], reader.structure)
    premises = [tuple(map(moved, parts_of(rule))) for rule in rules]
    kept = [
        replace(rule, premise=premise, context=context, _reader=reader)
        for rule, premise in zip(rules, premises, strict=True)
    ]
    return reader, context, kept


def _narrowed(table: Product, rules: Sequence[Rule], by_name: bool) -> Product:
    """Columns that are read by position all stay, since each holds the others in place."""
    tested: dict[Hashable, list[Any]] = defaultdict(list)
    for rule in rules:
        for part in parts_of(rule):
            tested[part.column].append(part.pattern)
    kept = [name for name in table.columns if name in tested or not by_name]
    return Product({name: _trimmed(table.columns[name], tested[name]) for name in kept})


def _trimmed(structure: Structure, tested: list[Any]) -> Structure:
    """A structure that tests these patterns alike, and lists no other threshold, label or item."""
    match structure:
        case OrMissing(inner):
            own = [pattern for pattern in tested if pattern is not MISSING and pattern is not KNOWN]
            return OrMissing(_trimmed(inner, own))
        case Lacking(inner):
            absent = [lacked for pattern in tested for lacked in structure.lacked(pattern)]
            present = list(map(structure.had, tested))
            return Lacking(_trimmed(inner, present + absent), list(dict.fromkeys(absent)))
        case LabelGroups():
            return LabelSets()
        case Projected(inner, Discretize()):  # which is quicker than testing each number
            ends = [end for pattern in tested for end in pattern]
            return Projected(_trimmed(inner, tested), Discretize(ends))
        case Projected(inner, Restrict()):
            return _trimmed(inner, tested)
        case Projected(inner, projection):
            return Projected(_trimmed(inner, tested), projection)
    return structure


def _restated(pattern: Any, old: Any, new: Any) -> Any:
    """A pattern of a structure as one of the trimmed structure. Only what is lacked is numbered."""
    if isinstance(old, OrMissing) and pattern is not MISSING and pattern is not KNOWN:
        return _restated(pattern, old.structure, new.structure)
    if isinstance(old, Lacking):
        return new.pattern(old.had(pattern), old.lacked(pattern))
    return pattern


def _of_columns(reader: Reader, table: Product) -> Reader:
    kept = table.columns
    return replace(
        reader,
        structure=table,
        names=tuple(kept),
        kinds={name: kind for name, kind in reader.kinds.items() if name in kept},
        holds={name: held for name, held in reader.holds.items() if name in kept},
        exact=tuple(name for name in reader.exact if name in kept),
        widened=tuple(name for name in reader.widened if name in kept),
    )
