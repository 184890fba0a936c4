"""Finding association rules.

Reference: Stumme, Taouil, Bastide, Pasquier and Lakhal, "Intelligent Structuring and Reducing of
Association Rules with Formal Concept Analysis", 2001.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from numbers import Real

import numpy as np

from fca.bits.masks import positions_of
from fca.bits.words import flags_of_masks
from fca.contexts.atoms import BinaryTable, patterns_of
from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.errors import InputError
from fca.implications.all_rules import Bounds, every_rule
from fca.implications.basis import canonical_basis, least_support
from fca.implications.frequent import FrequentSets
from fca.implications.implication import as_names
from fca.implications.rules import AssociationRules, Counts, as_arrays, in_order
from fca.lattices.lattice import Lattice
from fca.runtime.arguments import size_cap
from fca.runtime.limits import MAX_RULES, Limits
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
    max_premise: int | None = None,
    max_conclusion: int | None = None,
    conclusion: Iterable[Hashable] | None = None,
    min_lift: float = 0,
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
        max_premise: the most attributes in a premise. A part of a basis is no basis, so this and
            the next two imply `all_rules`. They shorten the search.
        max_conclusion: the most attributes in a conclusion.
        conclusion: the only attributes or conditions that a conclusion may have. The name of a
            column stands for all its conditions.
        min_lift: the least lift.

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
    if not (isinstance(min_lift, Real) and min_lift >= 0):
        raise InputError(f"min_lift must be a number of at least 0, not {min_lift!r}")
    advice = (
        "Raise min_support or min_confidence, lower max_premise or use a projection to get fewer"
    )
    limits = Limits(max_rules, max_memory, "rules", advice)
    least = max(least_support(context, min_support), 1)
    table = BinaryTable.of(context, least)
    width = len(table.vocabulary)
    caps = (
        size_cap("max_premise", max_premise, width),
        size_cap("max_conclusion", max_conclusion, width),
    )
    bounds = Bounds(float(min_confidence), float(min_lift), *caps)
    with Progress("Finding rules") as progress:

        def watch(count: int, size: int) -> None:
            limits.check_count(count, MAX_RULES)
            limits.check_memory(size)
            progress.update(None, f"{count:,} rules")

        all_rules = all_rules or (max_premise, max_conclusion) != (None, None)
        all_rules = all_rules or conclusion is not None
        if all_rules:
            skipped, wanted = _ranges(context, table), _concluded(context, table, conclusion)
            sets = FrequentSets(
                table, least, *flags_of_masks([skipped ^ (1 << width) - 1, wanted], width)
            )
            sides, rules = every_rule(sets, bounds, (len(context), width), watch)
        else:
            rows: list[Counts] = []
            found = _luxenburger(context, table, least, bounds.min_confidence, limits)
            found = chain(found, _exact(context, table, least, limits) if exact else ())
            for row in found if len(context) else ():
                rows.append(row)
                watch(len(rows), len(rows) * (400 + width))
            sides, rules = as_arrays(rows, width)
            rules = rules[bounds.has_lift(rules, len(context))]
    return AssociationRules(table.vocabulary, *in_order(sides, rules), len(context))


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


def _ranges(context: BaseContext, table: BinaryTable) -> int:
    """The bounds that all objects meet. They state a column's range, and belong in no rule."""
    patterns = table.vocabulary.patterns
    if not patterns or not table.constant:
        return 0
    chains = [atom for atom in context.atoms(len(context)) or () if isinstance(atom, Chain)]
    bounds = set(patterns_of(chains))
    return sum(1 << at for at in positions_of(table.constant) if patterns[at] in bounds)


def _concluded(context: BaseContext, table: BinaryTable, given: Iterable[Hashable] | None) -> int:
    """The attributes that a conclusion may have."""
    vocabulary = table.vocabulary
    if given is None:
        return (1 << len(vocabulary)) - 1
    if isinstance(context, Context):
        return vocabulary.mask(as_names(given if isinstance(given, Iterable) else [given]))
    columns, wanted = list(map(str, getattr(context.structure, "columns", ()))), 0
    for text in map(str, as_names(given)):
        column = _column_of(text, columns)
        # By its objects, since a condition can be typed in many ways.
        extent = None if text == column else context.concept(text).mask
        for place, name in enumerate(vocabulary.names):
            if _column_of(name, columns) == column and extent in (None, table.column(place)):
                wanted |= 1 << place
    return wanted


def _column_of(text: str, columns: list[str]) -> str | None:
    return max(filter(text.startswith, columns), key=len, default=None)
