"""A sum of rules as one SELECT."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from sqlglot import exp
from sqlglot.dialects import Dialect, Dialects

import fca
from learners.rules.columns import parts_of, unprojected
from learners.rules.rule import Rule
from learners.rules.sql_conditions import Cell, condition, number
from patterns import Product

ALIAS = "t"
TERMS_IN_A_ROW = 200  # databases limit the depth of an expression, SQLite to 1,000


def select(
    rules: Sequence[Rule],
    scores: Mapping[str, Sequence[float]],
    table: str,
    dialect: str,
    schema: str | None,
    keep: str | Sequence[str],
) -> str:
    """The query whose columns are `keep` and `scores`.

    Each score is given as its intercept, and then what each rule adds.
    """
    known = sorted(each.value for each in Dialects if each.value)
    if dialect not in known:
        raise fca.InputError(f"dialect must be one of {', '.join(known)}, not {dialect!r}")
    if not isinstance(table, str) or not table:
        raise fca.InputError(f"table must be the name of a table, not {table!r:.60}")
    kept = [keep] if isinstance(keep, str) else list(keep)
    if clash := {str(name).lower() for name in kept} & set(map(str.lower, scores)):
        raise fca.InputError(f"the column {min(clash)!r} cannot be kept: the query makes its own")
    premises = [_premise(rule, dialect) for rule in rules]
    write = Dialect.get_or_raise(dialect).generate
    columns = [write(_column(name)) for name in kept]
    for name, (first, *rest) in scores.items():
        terms = list(map(write, [number(first), *map(_term, premises, rest)]))
        columns.append(f"{_sum(terms)}\n  AS {write(exp.to_identifier(name, quoted=True))}")
    source = write(exp.table_(table, db=schema, quoted=True, alias=ALIAS))
    return "SELECT\n  " + ",\n  ".join(columns) + f"\nFROM {source}"


def _column(name: Any) -> exp.Column:
    """With its table, or SQLite would take the name of an absent column for a text."""
    return exp.column(exp.to_identifier(str(name), quoted=True), ALIAS)


def _premise(rule: Rule, dialect: str) -> Any:
    if not isinstance(unprojected(rule.context.structure), Product):
        raise fca.InputError("only a model of a table can be written in SQL")
    tests = [
        condition(part.structure, part.pattern, Cell(part.column, _column(part.column), dialect))
        for part in parts_of(rule)
    ]
    return exp.and_(*tests, copy=False) if tests else exp.true()


def _term(premise: Any, amount: float) -> Any:
    """A comparison with NULL is not true, so the row gets 0."""
    return exp.case().when(premise, number(amount)).else_(number(0), copy=False)


def _sum(terms: list[str]) -> str:
    """One term to a line, so that the query reads as the list of rules."""
    if len(terms) <= TERMS_IN_A_ROW:
        return "\n  + ".join(terms)
    starts = range(0, len(terms), TERMS_IN_A_ROW)
    return _sum([f"({_sum(terms[at : at + TERMS_IN_A_ROW])})" for at in starts])
