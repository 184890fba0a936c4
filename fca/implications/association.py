"""Finding association rules.

Reference: Stumme, Taouil, Bastide, Pasquier and Lakhal, "Intelligent Structuring and Reducing of
Association Rules with Formal Concept Analysis", 2001.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from numbers import Real

import numpy as np

from fca.bits.masks import positions_of
from fca.contexts.atoms import BinaryTable, patterns_of
from fca.contexts.base import BaseContext
from fca.errors import InputError
from fca.implications.basis import canonical_basis, least_support
from fca.implications.rules import AssociationRules, Counts
from fca.lattices.lattice import Lattice
from fca.runtime.limits import Limits
from fca.runtime.progress import Progress
from patterns import Chain

__all__ = ["association_rules"]


def association_rules(
    context: BaseContext,
    min_support: float = 0.1,
    min_confidence: float = 0.8,
    *,
    exact: bool = False,
    all_rules: bool = False,
    max_rules: int | None = None,
    max_memory: int | None = None,
) -> AssociationRules:
    """Luxenburger's basis: one rule for each cover of the iceberg lattice that is confident enough.

    From it and the canonical basis follow all other rules, with their supports and confidences.

    Args:
        context: a binary context, or a pattern context whose structure has atoms.
        min_support: the least number (int) or share (float) of objects that have both sides.
            A rule always has at least one.
        min_confidence: from 0 to 1.
        exact: add the canonical basis, as the rules of confidence 1.
        all_rules: instead of a basis, every rule with two sides that are not empty.
        max_rules: the limit on their number; 1,000,000 by default.
        max_memory: the limit in bytes; 2 GiB by default.

    Raises:
        InputError: if the structure has no atoms, or an argument is out of range.
        LimitError: past a limit.

    >>> from fca import Context
    >>> print(association_rules(Context.from_sets(["ab", "ab", "a", "c"]), 2, 0.6))
    {} -> a  [support 3, confidence 0.75, lift 1]
    a -> b  [support 2, confidence 0.6667, lift 1.333]
    """
    if not (isinstance(min_confidence, Real) and 0 <= min_confidence <= 1):
        raise InputError(f"min_confidence must be from 0 to 1, not {min_confidence!r}")
    confidence = float(min_confidence)
    advice = "Raise min_support or min_confidence, or use a projection, to get fewer"
    limits = Limits(max_rules, max_memory, "rules", advice)
    least = max(least_support(context, min_support), 1)
    table = BinaryTable.of(context, least)
    rows: list[Counts] = []
    if len(context):
        with Progress("Finding rules") as progress:
            if all_rules:
                found = _all_rules(context, table, least, confidence, limits, progress)
            else:
                found = _luxenburger(context, table, least, confidence, limits)
                found = chain(found, _exact(context, table, least, limits) if exact else ())
            for row in found:
                rows.append(row)
                limits.check_rules(len(rows), len(table.vocabulary))
                progress.update(None, f"{len(rows):,} rules")
    rows.sort(key=lambda r: (-r.both / r.with_premise, -r.both, r.premise.bit_count(), r[:2]))
    return AssociationRules(table.vocabulary, rows, len(context))


def _luxenburger(
    context: BaseContext,
    table: BinaryTable,
    min_support: int,
    min_confidence: float,
    limits: Limits,
) -> Iterator[Counts]:
    lattice = Lattice(context, min_support, max_memory=limits.max_memory)
    edges, supports = np.asarray(lattice.edges), lattice.supports
    edges = edges[supports[edges[:, 1]] / supports[edges[:, 0]] >= min_confidence]
    limits.check_rules(len(edges), len(table.vocabulary))
    intent = cache(lambda place: table.intent(lattice[place].mask))
    count = lru_cache(1 << 16)(lambda attributes: table.extent(attributes).bit_count())
    for (upper, lower), (before, after) in zip(
        edges.tolist(), supports[edges].tolist(), strict=True
    ):
        sides = table.vocabulary.shortened(intent(upper), intent(lower), table.constant)
        yield Counts(*sides, after, before, count(sides[1]))


def _exact(
    context: BaseContext, table: BinaryTable, min_support: int, limits: Limits
) -> Iterator[Counts]:
    basis = canonical_basis(
        context, min_support, max_implications=limits.max_count, max_memory=limits.max_memory
    )
    for premise, conclusion, support in basis._rows:
        yield Counts(premise, conclusion, support, support, table.extent(conclusion).bit_count())


def _all_rules(
    context: BaseContext,
    table: BinaryTable,
    min_support: int,
    min_confidence: float,
    limits: Limits,
    progress: Progress,
) -> Iterator[Counts]:
    """Moves attributes to the conclusion one by one, which never raises the confidence."""
    supports: dict[int, int] = {}
    width = len(table.vocabulary)
    for itemset, both in _frequent_sets(table, min_support, _ranges(context, table)):
        supports[itemset] = both
        limits.check_rules(0, 0, len(supports) * (150 + width // 7))
        progress.update(None, f"{len(supports):,} frequent sets")
        stack = [(itemset, positions_of(itemset))]
        while stack:
            rest, movable = stack.pop()
            moved: list[int] = []
            for attribute in movable:
                premise = rest ^ 1 << attribute
                if premise and both / supports[premise] >= min_confidence:
                    conclusion = itemset ^ premise
                    yield Counts(premise, conclusion, both, supports[premise], supports[conclusion])
                    stack.append((premise, moved.copy()))
                    moved.append(attribute)


def _ranges(context: BaseContext, table: BinaryTable) -> int:
    """The bounds that all objects meet. They state a column's range, and belong in no rule."""
    patterns = table.vocabulary.patterns
    if not patterns or not table.constant:
        return 0
    chains = [atom for atom in context.atoms(len(context)) or () if isinstance(atom, Chain)]
    bounds = set(patterns_of(chains))
    return sum(1 << at for at in positions_of(table.constant) if patterns[at] in bounds)


def _frequent_sets(table: BinaryTable, min_support: int, skipped: int) -> Iterator[tuple[int, int]]:
    """Each frequent set with its support, after all its subsets. No atom of one implies another."""
    vocabulary = table.vocabulary
    frequent = np.flatnonzero(table.supports >= min_support).tolist()
    stack: list[tuple[int, int, Iterator[int], list[int]]]
    stack = [(0, table.everything, (at for at in frequent if not skipped >> at & 1), [])]
    while stack:
        itemset, extent, candidates, passed = stack[-1]
        if (attribute := next(candidates, None)) is None:
            stack.pop()
            continue
        larger, objects = itemset | 1 << attribute, extent & table.column(attribute)
        if objects.bit_count() >= min_support and vocabulary.tightest(larger) == larger:
            yield larger, objects.bit_count()
            stack.append((larger, objects, iter(passed.copy()), []))
            passed.append(attribute)
