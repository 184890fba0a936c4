"""Rules without their training rows, and without any value that they do not name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import fca
from learners.data.reading import Reader, Structure
from learners.rules.columns import parts_of, unprojected
from learners.rules.rule import Rule
from patterns import Discretize, Product, Projected, Restrict


def bare(reader: Reader, rules: Sequence[Rule]) -> tuple[Reader, fca.PatternContext, list[Rule]]:
    """A reader of just what the rules test, a context of no rows, and the rules for these two."""
    table = unprojected(reader.structure)
    if isinstance(table, Product):
        narrow = _narrowed(table, rules, by_name=reader.named)
        reader = _of_columns(reader, narrow)
        premises = [
            tuple(narrow.top.replace({part.column: part.pattern}) for part in parts_of(rule))
            for rule in rules
        ]
    else:
        premises = [rule.premise for rule in rules]
        tested = [pattern for premise in premises for pattern in premise]
        reader = replace(reader, structure=_trimmed(reader.structure, tested))
    context = fca.PatternContext([], reader.structure)
    moved = [
        replace(rule, premise=premise, context=context, _reader=reader)
        for rule, premise in zip(rules, premises, strict=True)
    ]
    return reader, context, moved


def _narrowed(table: Product, rules: Sequence[Rule], by_name: bool) -> Product:
    """Columns that are read by position all stay, since each holds the others in place."""
    tested: dict[Hashable, list[Any]] = defaultdict(list)
    for rule in rules:
        for part in parts_of(rule):
            tested[part.column].append(part.pattern)
    kept = [name for name in table.columns if name in tested or not by_name]
    return Product({name: _trimmed(table.columns[name], tested[name]) for name in kept})


def _trimmed(structure: Structure, tested: list[Any]) -> Structure:
    """A structure that tests these patterns alike, and lists no other threshold or item."""
    if not isinstance(structure, Projected):
        return structure
    inner, projection = _trimmed(structure.structure, tested), structure.projection
    if isinstance(projection, Discretize):
        return Projected(inner, Discretize([end for pattern in tested for end in pattern]))
    return inner if isinstance(projection, Restrict) else Projected(inner, projection)


def _of_columns(reader: Reader, table: Product) -> Reader:
    by_column: dict[str, Any] = {
        field: {name: item for name, item in given.items() if name in table.columns}
        for field, given in vars(reader).items()
        if isinstance(given, Mapping)
    }
    return replace(reader, structure=table, names=tuple(table.columns), **by_column)
