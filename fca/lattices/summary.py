"""A few concepts of a large table, each with the few conditions that define it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

from fca.bits.masks import mask_of_flags
from fca.contexts.base import BaseContext, Concept
from fca.contexts.context import Context
from fca.lattices.order import ConceptOrder
from patterns import ANY, BOTTOM, Atom, Described
from patterns.core.hooks import atoms_of

__all__ = ["Summary"]


class Summary(ConceptOrder):
    """A `ConceptOrder` that is drawn for reading: a node shows its size and what defines it.

    Args:
        context: the context that the concepts come from.
        concepts: the chosen ones; repeats count once.
        definitions: for some of them, conditions that select exactly their objects. The others
            get a few conditions of their intent that do. An empty list shows none.
        caption: what the concepts are, which a drawing says below the diagram.
        notes: a further text for some of them.
        values: a number for some of them, which a drawing shows as the node's colour.
        legend: what those numbers are.

    >>> from fca import from_table
    >>> table = from_table({"legs": [2, 4, 6], "kg": [3, 30, 0.1], "coat": ["down", "fur", None]})
    >>> summary = Summary(table, [table.concept_of_rows([1, 2])], caption="Many legs")
    >>> summary[0].conditions, summary.definitions[summary[0]]
    (['legs >= 4', 'legs <= 6', 'kg >= 0.1', 'kg <= 30'], ['legs >= 4'])
    """

    definitions: dict[Concept, list[str]]
    """For each concept, a few conditions that together select exactly its objects."""

    def __init__(
        self,
        context: BaseContext,
        concepts: Iterable[Concept],
        *,
        definitions: Mapping[Concept, Sequence[str]] | None = None,
        caption: str = "",
        notes: Mapping[Concept, str] | None = None,
        values: Mapping[Concept, float] | None = None,
        legend: str = "",
    ) -> None:
        super().__init__(context, concepts, notes=notes, values=values)
        given = definitions or {}
        self.definitions = {c: list(given[c]) if c in given else definition(c) for c in self}
        self.caption, self.legend = caption, legend

    def suborder(self, concepts: Iterable[Concept | int]) -> Summary:
        part = super().suborder(concepts)
        return Summary(
            self.context,
            part,
            definitions=self.definitions,
            caption=self.caption,
            notes=part.notes,
            values=part.values,
            legend=self.legend,
        )


def definition(concept: Concept) -> list[str]:
    """Conditions of a concept's intent that select exactly its objects, with none to spare."""
    context = concept.context
    everything = (1 << len(context)) - 1
    if concept.mask == everything:
        return []
    if concept.intent is BOTTOM:
        return concept.conditions
    patterns: dict[int, Any] = {}
    for mask, pattern in _single_conditions(concept):
        patterns.setdefault(mask, pattern)
    chosen, left = [], everything
    while left != concept.mask:
        chosen.append(min(patterns, key=lambda mask: (mask & left).bit_count(), default=left))
        if chosen[-1] & left == left:  # the atoms of this structure do not add up to the intent
            return concept.conditions
        left &= chosen[-1]
    for mask in list(chosen):
        others = [other for other in chosen if other != mask]
        if reduce(int.__and__, others, everything) == concept.mask:
            chosen = others
    return [text for m, p in patterns.items() if m in chosen for text in context.conditions(p)]


def _single_conditions(concept: Concept) -> Iterator[tuple[int, Any]]:
    """The extent and the pattern of each condition that a concept's intent is made of."""
    context = concept.context
    if isinstance(context, Context):
        for place in context.incidence.common_columns(concept.mask):
            yield context.incidence.column_mask(place), [context.attributes[place]]
        return
    described = Described.of(context.structure, context.descriptions)
    for place, part in enumerate(described.split(concept.intent)):
        if part is ANY:
            continue
        column, pieces = described.columns[place], [part]
        if len(context.conditions(described.lift(place, part))) > 1:
            atoms = atoms_of(column.structure, [part]) or ()
            pieces = [a.pattern if isinstance(a, Atom) else a.patterns[-1] for a in atoms] or pieces
        for piece in pieces:
            yield mask_of_flags(column.having(piece)), described.lift(place, piece)
