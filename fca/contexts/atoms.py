"""Any context as a binary table: of its attributes, or of its structure's atoms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.bits.masks import mask_of, positions_of
from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.contexts.vocabulary import Vocabulary
from fca.errors import InputError, LimitError
from patterns import Atom, Chain, subsumes

MAX_CROSSES = 50_000_000

# By name, because finding the irreducible intents takes the engine, which is built on contexts.
FALLBACK = "fca.lattices.representation:irreducible_atoms"


@dataclass(frozen=True, eq=False)
class BinaryTable:
    """Which object has which attribute or atom. Sets of either are masks."""

    vocabulary: Vocabulary
    incidence: Incidence

    @classmethod
    def of(cls, context: BaseContext, min_support: int = 1) -> BinaryTable:
        """The table of a context. Atoms of fewer than `min_support` objects are left out."""
        if isinstance(context, Context):
            return cls(Vocabulary(context.attributes), context.incidence)
        if not isinstance(context, BaseContext):
            raise InputError(f"expected a context, not a {type(context).__name__}")
        return cls.of_atoms(context, atoms_or_irreducibles(context, min_support))

    @classmethod
    def of_atoms(cls, context: BaseContext, atoms: Sequence[Atom | Chain]) -> BinaryTable:
        crosses = sum(len(a.rows) if isinstance(a, Atom) else int(a.levels.sum()) for a in atoms)
        if crosses > MAX_CROSSES:
            raise LimitError(
                f"the table of this context's atoms would have {crosses:,} crosses, and the limit "
                f"is {MAX_CROSSES:,}. Use a projection, such as Discretize, to get fewer atoms"
            )
        chains = [patterns_of([item]) for item in atoms]
        incidence = Incidence.from_atoms(atoms, len(context))
        patterns = tuple(patterns_of(atoms))
        implied = _implied(context, chains, incidence)
        return cls(Vocabulary(_labels(context, patterns), implied, patterns), incidence)

    @property
    def everything(self) -> int:
        """The mask of all objects."""
        return (1 << self.incidence.n_rows) - 1

    @cached_property
    def supports(self) -> NDArray[np.intp]:
        """The number of objects of each attribute."""
        return np.bincount(self.incidence.indices, minlength=len(self.vocabulary))

    @cached_property
    def constant(self) -> int:
        """The attributes of all objects."""
        return self.intent(self.everything)

    def column(self, attribute: int) -> int:
        return self.incidence.column_mask(attribute)

    def row(self, row: int) -> int:
        return mask_of(self.incidence.row(row), len(self.vocabulary))

    def extent(self, attributes: int) -> int:
        extent = self.everything
        for attribute in positions_of(self.vocabulary.tightest(attributes)):
            extent &= self.incidence.column_mask(attribute)
        return extent

    def intent(self, objects: int) -> int:
        if not objects:
            return (1 << len(self.vocabulary)) - 1
        return sum(1 << attribute for attribute in self.incidence.common_columns(objects))

    def introducing(self, min_support: int) -> Iterator[int]:
        """The extents of each attribute's and each object's concept, if they are large enough."""
        frequent = self.supports >= min_support
        yield from map(self.column, np.flatnonzero(frequent).tolist())
        rows = map(self.incidence.row, range(self.incidence.n_rows))
        for row in {row.tobytes(): row for row in rows if frequent[row].all()}.values():
            extent = self.extent(mask_of(row, len(self.vocabulary)))
            if extent.bit_count() >= min_support:
                yield extent

    def loosened(self, attribute: int) -> int:
        """The objects that have everything more general than an attribute."""
        return self.extent(self.vocabulary.widened(1 << attribute) ^ 1 << attribute)


def atoms_or_irreducibles(context: BaseContext, min_support: int = 1) -> list[Atom | Chain]:
    """The atoms of a context. A structure that lists none gives its meet-irreducible intents."""
    atoms = context.atoms(min_support)
    return resolve_name(FALLBACK)(context, min_support) if atoms is None else atoms


def patterns_of(atoms: Sequence[Atom | Chain]) -> list[Any]:
    """The pattern of each column of `Incidence.from_atoms`."""
    return [p for a in atoms for p in ([a.pattern] if isinstance(a, Atom) else a.patterns)]


def _labels(context: BaseContext, patterns: Sequence[Any]) -> tuple[str, ...]:
    """A text for each atom. Atoms that read alike, as 1 and "1" do, are numbered."""
    seen: Counter[str] = Counter()
    labels = []
    for pattern in patterns:
        text = " and ".join(context.conditions(pattern)) or "anything"
        seen[text] += 1
        labels.append(text if seen[text] == 1 else f"{text} ({seen[text]})")
    return tuple(labels)


def _implied(
    context: BaseContext, chains: list[list[Any]], incidence: Incidence
) -> tuple[int, ...]:
    """For each atom, the more general ones: earlier in its chain, or first in another."""
    starts = np.cumsum([0, *map(len, chains)]).tolist()
    firsts = {start: chain[0] for start, chain in zip(starts, chains, strict=False)}
    implied: list[int] = []
    for (start, first), chain in zip(firsts.items(), chains, strict=True):
        general = sum(
            1 << other
            for other in incidence.common_columns(incidence.column_mask(start))
            if other in firsts
            and (other < start or firsts[other] != first)
            and subsumes(context.structure, firsts[other], first)
        )
        implied += [general | ((1 << level) - 1) << start for level in range(len(chain))]
    return tuple(implied)
