"""The atoms of one column, tested on its distinct descriptions only."""

from __future__ import annotations

import random
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import mask_of
from fca.engine.listing.listed import irreducible
from fca.runtime.progress import Progress
from patterns import ANY, Atom, Chain, Column, subsumes
from patterns.core.hooks import atoms_of_column, subsumes_all

MAX_STEPS = 254
MAX_PLAIN_ATOMS = 20_000
MAX_MEETS = 1_000_000
MAX_INTENTS = 2_000
MIN_INTENTS = 100
MAX_LABELS = 250


@dataclass(frozen=True, eq=False)
class ColumnAtoms:
    """Chains and plain atoms, whose levels and rows refer to `column.distinct`."""

    column: Column
    chains: list[Chain]
    plain: list[Atom]
    complete: bool
    are_intents: bool
    are_disjoint: bool = False

    @property
    def codes(self) -> NDArray[np.intp]:
        return self.column.codes

    @cached_property
    def patterns(self) -> list[Any]:
        steps = [pattern for chain in self.chains for pattern in chain.patterns]
        return steps + [atom.pattern for atom in self.plain]

    def flags(self, atoms: int | slice) -> NDArray[np.bool_]:
        """Which distinct descriptions have one atom, or each of a slice of them."""
        if isinstance(atoms, slice):
            rows = [self.flags(atom) for atom in range(len(self.patterns))[atoms]]
            return np.array(rows, bool).reshape(len(rows), len(self.column.distinct))
        for chain in self.chains:
            if atoms < len(chain.patterns):
                return chain.levels > atoms
            atoms -= len(chain.patterns)
        flags = np.zeros(len(self.column.distinct), bool)
        flags[self.plain[atoms].rows] = True
        return flags

    def merged(self, atoms: list[int]) -> list[int]:
        """One plain atom with the extent that several have together, or else those."""
        if len(atoms) < 2 or not self.plain:
            return atoms
        rows = np.flatnonzero(np.all([self.flags(atom) for atom in atoms], axis=0))
        return [self._by_rows[key]] if (key := rows.tobytes()) in self._by_rows else atoms

    @cached_property
    def _by_rows(self) -> dict[bytes, int]:
        first = len(self.patterns) - len(self.plain)
        return {atom.rows.tobytes(): place for place, atom in enumerate(self.plain, first)}

    def widened(self, atom: int, description: Any) -> Any:
        return _meet(self.column, self.patterns[atom], description)

    def on(self, other: Column, widen: bool) -> ColumnAtoms:
        """The same atoms, tested on another column of the same structure."""
        if other is self.column:
            return self
        chains = []
        for chain in self.chains:
            levels = [self._level(chain, description, widen) for description in other.distinct]
            chains.append(Chain(chain.patterns, np.array(levels, np.intp)))
        has = subsumes_all(other.structure, [atom.pattern for atom in self.plain], other.distinct)
        if widen and self.are_intents:
            for atom, row in zip(self.plain, has, strict=True):
                row[~row] = self._nearly_have(atom, compress(other.distinct, ~row))
        plain = [Atom(a.pattern, row.nonzero()[0]) for a, row in zip(self.plain, has, strict=True)]
        return replace(self, column=other, chains=chains, plain=plain)

    def _nearly_have(self, atom: Atom, descriptions: Iterable[Any]) -> list[bool]:
        """For each description, whether its meet with an intent gains no object."""
        structure, distinct = self.column.structure, self.column.distinct
        outside = [distinct[code] for code in np.delete(np.arange(len(distinct)), atom.rows)]

        @cache
        def gains_none(wider: Any) -> bool:
            for place, description in enumerate(outside):
                if subsumes(structure, wider, description):
                    outside.insert(0, outside.pop(place))  # it is likely to be gained again
                    return False
            return True

        return [gains_none(_meet(self.column, atom.pattern, given)) for given in descriptions]

    def _level(self, chain: Chain, description: Any, widen: bool) -> int:
        structure, distinct = self.column.structure, self.column.distinct
        level = bisect_left(
            chain.patterns, True, key=lambda step: not subsumes(structure, step, description)
        )
        if widen and level < len(chain.patterns):
            wider = _meet(self.column, chain.patterns[level], description)
            nearest = np.flatnonzero(chain.levels == level)
            level += not any(subsumes(structure, wider, distinct[code]) for code in nearest)
        return level


def column_atoms(
    column: Column, min_support: int, compact: bool, max_labels: int | None
) -> ColumnAtoms:
    """The atoms that a column's structure lists or, if it lists none, its intents."""
    counts = np.bincount(column.codes, minlength=len(column.distinct))
    if compact and max_labels and _has_more_labels(column, max_labels):
        return _frequent_labels(column, counts, min_support, max_labels)
    # Repeats beyond min_support cannot change which atoms are frequent.
    codes = np.repeat(np.arange(len(counts)), np.minimum(counts, min_support))
    listed = atoms_of_column(column.structure, [column.distinct[c] for c in codes], min_support)
    if listed is None:
        intents, complete = _intents(column)
        atoms = []
        with Progress("Listing intents") as progress:
            for intent in intents:
                has = subsumes_all(column.structure, [intent], column.distinct)
                atoms.append(Atom(intent, np.flatnonzero(has)))
                progress.update(len(atoms) / len(intents))
        frequent = [atom for atom in atoms if counts[atom.rows].sum() >= min_support]
        if not complete or (compact and len(frequent) > MIN_INTENTS):
            frequent = _irreducible(frequent, len(counts))
        found = ColumnAtoms(column, [], frequent, complete, are_intents=True)
    else:
        is_first = np.diff(codes, prepend=-1) > 0
        chains = [Chain(c.patterns, c.levels[is_first]) for c in listed if isinstance(c, Chain)]
        plain = [
            Atom(atom.pattern, codes[atom.rows][is_first[atom.rows]])
            for atom in listed
            if isinstance(atom, Atom)
        ]
        found = ColumnAtoms(column, chains, plain, complete=True, are_intents=False)
    return _compacted(found, counts) if compact else found


def _has_more_labels(column: Column, most: int) -> bool:
    """Whether every description is a label, but for a missing value's, and they are too many."""
    is_label = getattr(column.structure, "is_label", None)
    n_labels = sum(map(is_label, column.distinct)) if is_label else 0
    return n_labels > most and n_labels >= len(column.distinct) - 1


def _frequent_labels(
    column: Column, counts: NDArray[np.intp], min_support: int, most: int
) -> ColumnAtoms:
    """The most frequent descriptions, each as its own atom."""
    structure: Any = column.structure
    gap = getattr(structure, "missing", None)
    atoms = [
        Atom(column.distinct[code], np.array([code]))
        for code in np.argsort(-counts, kind="stable")[:most].tolist()
        if counts[code] >= min_support
        and (structure.is_label(column.distinct[code]) or column.distinct[code] is gap)
    ]
    return ColumnAtoms(column, [], atoms, complete=False, are_intents=False, are_disjoint=True)


def _meet(column: Column, a: Any, b: Any) -> Any:
    return ANY if a is ANY or b is ANY else column.structure.meet(a, b)


def _intents(column: Column) -> tuple[list[Any], bool]:
    """All meets of the descriptions, or a sample of them; and whether they are all."""
    most = min(max(MAX_MEETS // max(len(column.distinct), 1), MIN_INTENTS), MAX_INTENTS)
    intents: dict[Any, None] = {}
    for description in column.distinct:
        if description not in intents:
            meets = [_meet(column, description, intent) for intent in intents]
            intents |= dict.fromkeys([description, *meets])
        if len(intents) > most:
            sample = zip(range(most), _sampled_meets(column, 20 * most), strict=False)
            return [intent for _, intent in sample], False
    return list(intents), True


def _sampled_meets(column: Column, tries: int) -> Iterator[Any]:
    """Distinct intents met on walks up the lattice, each from one object towards the top."""
    chance, seen = random.Random(0), set()
    intent, stale = chance.choice(column.distinct), 0
    for _ in range(tries):
        intent = _meet(column, intent, chance.choice(column.distinct))
        if intent in seen:
            stale += 1
        else:
            seen.add(intent)
            yield intent
        if stale > 1:
            intent, stale = chance.choice(column.distinct), 0


def _irreducible(atoms: list[Atom], size: int) -> list[Atom]:
    """Those that are no conjunction of others. They are the general ones, which new rows have."""
    by_mask = {mask_of(atom.rows, size): atom for atom in atoms}
    return [by_mask[mask] for mask in irreducible(list(by_mask))]


def _compacted(atoms: ColumnAtoms, counts: NDArray[np.intp]) -> ColumnAtoms:
    chains = [_thinned(chain, counts) for chain in atoms.chains]
    by_extent: dict[bytes, Atom] = {}
    for atom in atoms.plain:
        if len(atom.rows) < len(counts):
            by_extent.setdefault(atom.rows.tobytes(), atom)
    plain = list(by_extent.values())
    if hasattr(atoms.column.structure, "missing"):
        chains = [_past_known(chain, by_extent) for chain in chains]
    supports = np.array([counts[atom.rows].sum() for atom in plain], np.intp)
    kept = np.sort(np.argsort(-supports, kind="stable")[:MAX_PLAIN_ATOMS])
    whole = len(kept) == len(plain) and all(len(c.patterns) < MAX_STEPS for c in atoms.chains)
    return replace(
        atoms,
        chains=[chain for chain in chains if chain.patterns],
        plain=[plain[place] for place in kept],
        complete=atoms.complete and whole,
    )


def _past_known(chain: Chain, plain: Container[bytes]) -> Chain:
    """Without a first step that leaves only the gaps behind, for which there is a plain atom."""
    if np.flatnonzero(chain.levels).tobytes() not in plain:
        return chain
    return Chain(chain.patterns[1:], np.maximum(chain.levels - 1, 0))


def _thinned(chain: Chain, counts: NDArray[np.intp]) -> Chain:
    """The steps that leave some objects behind, at even shares of them if there are too many."""
    left = np.bincount(chain.levels, counts, len(chain.patterns) + 1)[:-1]
    steps = np.flatnonzero(left)
    if len(steps) > MAX_STEPS:
        shares = np.linspace(0, left.sum(), MAX_STEPS)
        steps = np.unique(steps[np.cumsum(left[steps]).searchsorted(shares)])
    return Chain(
        [chain.patterns[step] for step in steps.tolist()], steps.searchsorted(chain.levels)
    )
