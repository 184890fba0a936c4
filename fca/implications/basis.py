"""The canonical basis."""

from __future__ import annotations

from collections.abc import Iterable

from fca.bits.masks import positions_of
from fca.contexts.atoms import BinaryTable
from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.engine.kernels import kernels_are_loaded
from fca.errors import InputError
from fca.implications.closure import Pair
from fca.implications.implication import ImplicationLike, arrow
from fca.implications.implication_set import ImplicationSet, Row, in_order, pairs_of
from fca.implications.walk import Task, plain_search
from fca.many_valued.fuzzy import FuzzyContext
from fca.runtime.arguments import size_cap, support_count
from fca.runtime.limits import Limits
from fca.runtime.progress import Progress

__all__ = ["canonical_basis"]

PLAIN_ATTRIBUTES = 200
PLAIN_SETS = 2_000


def canonical_basis(
    context: BaseContext,
    min_support: float | None = None,
    *,
    max_premise: int | None = None,
    background: Iterable[ImplicationLike] | None = None,
    max_implications: int | None = None,
    max_memory: int | None = None,
) -> ImplicationSet:
    """The Duquenne–Guigues basis: the fewest implications from which all that hold follow.

    For a pattern context it is over the atoms, and relative to what the structure says anyway.

    Args:
        context: any context. A structure that lists no atoms gives its irreducible intents.
        min_support: keep those whose premise has this many objects (int) or this share (float).
            The default is 0 for a binary or fuzzy context, and 1 for a pattern context.
        max_premise: keep those whose premise has at most this many attributes.
        background: implications that are known to hold. The result is what must be added to them.
        max_implications: the limit on the size of the result; 1,000,000 by default.
        max_memory: the limit in bytes; 2 GiB by default.

    Raises:
        InputError: if a background implication does not hold.
        LimitError: past a limit.

    >>> from fca import Context
    >>> print(canonical_basis(Context.from_sets(["ab", "ac"])))
    {} -> a  [2]
    """
    limits = implication_limits(max_implications, max_memory)
    least = least_support(context, min_support)
    table = BinaryTable.of(context, 1 if background else least)
    vocabulary = table.vocabulary
    cap = size_cap("max_premise", max_premise, len(vocabulary))
    known = checked_background(context, table, background)
    task = Task(table, vocabulary.structure() + known, least, _counted(table), cap, limits)
    rows = []
    with Progress("Finding implications") as progress:
        found = _search(task, progress)
        for done, (premise, closure, support) in enumerate(found):
            premise, conclusion = vocabulary.shortened(premise, closure, table.constant)
            if premise.bit_count() <= cap:
                rows.append((premise, conclusion, support))
            if not done % 4096:
                progress.update(done / len(found), f"{len(found):,} implications")
    return ImplicationSet._of(vocabulary, in_order(rows), known)


def implication_limits(max_implications: int | None, max_memory: int | None) -> Limits:
    advice = "Raise min_support, lower max_premise or use a projection to get fewer"
    return Limits(max_implications, max_memory, "implications", advice)


def least_support(context: BaseContext, min_support: float | None) -> int:
    """The support that implications need. Among atoms, contradictions are left out by default."""
    if not isinstance(context, BaseContext):
        raise InputError(f"expected a context, not a {type(context).__name__}")
    if min_support is None:
        return 0 if isinstance(context, Context | FuzzyContext) else min(1, len(context))
    return support_count(min_support, len(context))


def checked_background(
    context: BaseContext, table: BinaryTable, background: Iterable[ImplicationLike] | None
) -> list[Pair]:
    """Background implications as masks, if they hold in a context."""
    pairs = pairs_of(table.vocabulary, background)
    for pair in pairs:
        if failing := table.extent(pair[0]) & ~table.extent(pair[1]):
            raise InputError(
                f"the background implication {arrow(*map(table.vocabulary.names_of, pair))} does "
                f"not hold: the object {context.objects[positions_of(failing)[0]]!r} contradicts it"
            )
    return pairs


def _counted(table: BinaryTable) -> int:
    """Attributes that each cost a premise one condition, however it grows: one for each chain."""
    implied = table.vocabulary.implied
    if not implied:
        return (1 << len(table.vocabulary)) - 1
    firsts = sum(1 << at for at, general in enumerate(implied) if not general & ~table.constant)
    counted = firsts = firsts & ~table.constant
    for general in implied:
        if (general & firsts).bit_count() > 1:
            counted &= ~general
    return counted


def _search(task: Task, progress: Progress) -> list[Row]:
    """Each pseudo-intent with its closure and support. A small job does not load the kernel."""
    if len(task.table.vocabulary) <= PLAIN_ATTRIBUTES and not kernels_are_loaded("pseudo_intents"):
        found = plain_search(task, PLAIN_SETS)
        if found is not None:
            return found
    from fca.implications.tuned import tuned_search

    return tuned_search(task, progress)
