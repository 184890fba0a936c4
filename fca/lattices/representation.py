"""Any context as a binary one. Where a structure lists no atoms, its irreducible intents serve.

Every extent is an intersection of theirs. They are found column by column, so a table pays for the
lattice of one column, and never for that of all.

Reference: Ganter and Kuznetsov, "Pattern Structures and Their Projections", 2001.
"""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from fca.contexts.atoms import BinaryTable
from fca.contexts.base import BaseContext, Concept
from fca.contexts.context import Context
from fca.contexts.pattern_context import PatternContext
from fca.engine.listing.listed import irreducible
from fca.engine.listing.mining import find_store
from fca.errors import LimitError
from fca.runtime.limits import MAX_GENERIC_CONCEPTS, Limits
from patterns import ANY, Atom, Chain, Column, Described
from patterns.core.hooks import atoms_of_column
from patterns.core.protocols import Structure

_found: WeakKeyDictionary[Column, tuple[int, list[Atom]]] = WeakKeyDictionary()
"""The irreducibles of each column that is still in use, with the least support that was asked."""


def representation(context: BaseContext) -> Context:
    """The table of a context's atoms, without those that are intersections of others."""
    table = BinaryTable.of(context)
    return Context(table.incidence, context.objects, table.vocabulary.names).representation()


def irreducible_atoms(context: BaseContext, min_support: int = 1) -> list[Atom | Chain]:
    """The atoms of each column that lists some, and the irreducible intents of the others."""
    described = Described.of(context.structure, context.descriptions)
    return [
        Atom(described.lift(place, item.pattern), item.rows)
        if isinstance(item, Atom)
        else Chain([described.lift(place, pattern) for pattern in item.patterns], item.levels)
        for place, column in enumerate(described.columns)
        for item in _column_atoms(column, min_support)
    ]


def _column_atoms(column: Column, min_support: int = 1) -> Sequence[Atom | Chain]:
    """The atoms of one column or, if its structure lists none, its irreducible intents."""
    least = max(min_support, 1)
    if (atoms := atoms_of_column(column.structure, list(column), least)) is not None:
        return atoms
    if column not in _found or _found[column][0] > least:
        _found[column] = least, _irreducibles(column, least)
    return [atom for atom in _found[column][1] if len(atom.rows) >= least]


def _irreducibles(column: Column, least: int) -> list[Atom]:
    """Missing cells are left out of the search. What all others share then tells them apart."""
    cells = list(column)
    rows = np.flatnonzero([cell is not ANY for cell in cells])
    if len(rows) < least:
        return []
    context = PatternContext.from_descriptions([cells[row] for row in rows], column.structure)
    try:
        extents = list(find_store(context, least, None, Limits()).extents())
    except LimitError:
        raise LimitError(_too_many(column.structure)) from None
    concepts = (Concept(context, extent) for extent in irreducible(extents))
    telling = [c for c in concepts if c.support < len(cells) and c.intent is not ANY]
    return [Atom(concept.intent, rows[concept.rows]) for concept in telling]


def _too_many(structure: Structure) -> str:
    return (
        f"{type(structure).__name__} lists no atoms, and its concepts are too many to find them "
        f"among (the limit is {MAX_GENERIC_CONCEPTS:,}). Use fewer objects or a projection, or "
        "give the structure a method atoms(descriptions, min_support), as in patterns.HasAtoms"
    )
