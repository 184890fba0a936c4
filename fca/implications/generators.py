"""Minimal generators, and the basis of proper premises.

Among atoms, a set is minimal only if no condition can be dropped *or loosened*.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

from fca.bits.masks import positions_of
from fca.contexts.atoms import BinaryTable
from fca.contexts.base import BaseContext, Concept
from fca.contexts.names import Names
from fca.errors import InputError
from fca.implications.basis import implication_limits, least_support
from fca.implications.excluding import excluding_sets
from fca.implications.implication_set import ImplicationSet, Row, in_order
from fca.runtime.arguments import size_cap
from fca.runtime.limits import Limits
from fca.runtime.progress import Progress

__all__ = ["minimal_generators", "proper_premises"]


def minimal_generators(
    concept: Concept, *, max_size: int | None = None, max_generators: int | None = None
) -> list[Names]:
    """The minimal sets of attributes or conditions that have a concept's extent, smallest first.

    Args:
        concept: a concept of any context.
        max_size: keep those of at most this many attributes.
        max_generators: the limit on their number; 1,000,000 by default.

    >>> from fca import Context
    >>> minimal_generators(Context.from_sets(["abc", "a", "b"]).concept("c"))
    [('c',), ('a', 'b')]
    """
    if not isinstance(concept, Concept):
        raise InputError(f"expected a concept, not {concept!r}")
    limits = Limits(max_generators, None, "generators", "Lower max_size to get fewer")
    table = BinaryTable.of(concept.context, concept.support)
    cap = size_cap("max_size", max_size, len(table.vocabulary))
    found: list[int] = []
    own = cache(lambda attribute: table.loosened(attribute) & ~table.column(attribute))
    outside, intent = table.everything & ~concept.mask, table.intent(concept.mask)
    with Progress("Finding generators") as progress:
        for chosen in excluding_sets(cache(table.row), table.column, own, outside, intent, cap):
            if chosen is not None:
                found.append(chosen)
                limits.check_rules(len(found), len(table.vocabulary))
            progress.update(None, f"{len(found):,} generators")
    found.sort(key=lambda mask: (mask.bit_count(), positions_of(mask)))
    return list(map(table.vocabulary.names_of, found))


def proper_premises(
    context: BaseContext,
    min_support: float | None = None,
    *,
    max_premise: int | None = None,
    max_implications: int | None = None,
    max_memory: int | None = None,
) -> ImplicationSet:
    """The basis of proper premises: each premise with what follows from no part of it.

    It is larger than the canonical basis, but its premises are as short as can be, and one pass
    over it closes any set. The arguments and the errors are those of `canonical_basis`.

    >>> from fca import Context
    >>> print(proper_premises(Context.from_sets(["abc", "a", "b"])))
    c -> a, b  [1]
    a, b -> c  [1]
    """
    limits = implication_limits(max_implications, max_memory)
    least = least_support(context, min_support)
    table = BinaryTable.of(context, least)
    vocabulary, width = table.vocabulary, len(table.vocabulary)
    loosened = cache(table.loosened)
    rows: list[Row] = []
    if table.constant:
        rows.append((0, vocabulary.tightest(table.constant), len(context)))
    level = {0: (table.everything, table.constant)}
    with Progress("Finding proper premises") as progress:
        for size in range(1, size_cap("max_premise", max_premise, width) + 1):
            parts, level = level, {}
            for premise, extent, known in _generators_above(table, parts, least, loosened):
                closure = table.intent(extent)
                level[premise] = extent, closure
                if conclusion := vocabulary.tightest(closure & ~known):
                    rows.append((premise, conclusion, extent.bit_count()))
                held = (len(level) + len(parts)) * (250 + (width + len(context)) // 7)
                limits.check_rules(len(rows), width, held)
                progress.update(None, f"{len(rows):,} implications, at {size} attributes")
    return ImplicationSet._of(vocabulary, in_order(rows))


def _generators_above(
    table: BinaryTable,
    parts: dict[int, tuple[int, int]],
    min_support: int,
    loosened: Callable[[int], int],
) -> Iterator[tuple[int, int, int]]:
    """From the minimal generators of one size, with their extents and intents, those of the next.

    Each comes with its extent, and with what follows from it without the use of all of it.
    """
    siblings: dict[int, list[int]] = {}
    for part in parts:
        if part:
            last = part.bit_length() - 1
            siblings.setdefault(part ^ 1 << last, []).append(last)
    for part, (objects, intent) in parts.items():
        members, last = positions_of(part), part.bit_length() - 1
        for added in siblings[part ^ 1 << last] if part else range(len(table.vocabulary)):
            if added <= last or intent >> added & 1:
                continue
            premise, extent = part | 1 << added, objects & table.column(added)
            if extent.bit_count() < min_support:
                continue
            known = table.vocabulary.widened(premise)
            for attribute in (*members, added):
                if (rest := parts.get(premise ^ 1 << attribute)) is None:
                    break
                if (wider := rest[0] & loosened(attribute)) == extent:
                    break
                known |= rest[1] if wider == rest[0] else table.intent(wider)
            else:
                yield premise, extent, known
