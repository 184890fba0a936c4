"""The conformance suite: the laws, and the agreement of every optional method with `meet`."""

from __future__ import annotations

import copy
import json
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import Any

import numpy as np

from patterns.checks.laws import (
    MAX_CASES,
    Sample,
    brief,
    check_laws,
    is_below,
    law_error,
    require,
    rows_of,
    samples_of,
)
from patterns.core.hooks import atoms_of, conditions_of, subsumes, subsumes_all
from patterns.core.protocols import Atom, Chain, Structure
from patterns.core.saving import pattern_from_data, pattern_to_data
from patterns.errors import PatternError

__all__ = ["check_structure"]

MAX_OBJECTS = 60
MAX_EXTENTS = 500
MAX_TABLED = 250


def check_structure(
    structure: Structure, values: Iterable[Any], *, max_cases: int = MAX_CASES
) -> None:
    """Run `check_laws`, then check each optional method that the structure has.

    | Law | What must hold |
    |---|---|
    | `subsumes` | it, and `subsumes_all`, say whether `meet(a, b) == a` |
    | `top` | it is more general than every pattern |
    | `conditions` | they are the same on each call, and say something of any pattern but the top |
    | `encoding` | `decode` undoes `encode`, by way of JSON |
    | `pickling` | copies made by the pickle protocol equal their patterns and meet alike |
    | `atoms` | their rows are right, their order is fixed, and they give every frequent extent |

    `values` and `max_cases` are as for `check_laws`.

    Raises:
        LawError: with the smallest counter-example that was found.

    >>> from patterns import Intervals
    >>> check_structure(Intervals(), [1, 2.5, (0, 4), None])
    """
    values = rows_of(values)
    check_laws(structure, values, max_cases=max_cases)
    described, derived = samples_of(structure, values)
    samples = described + derived
    laws = _Laws(structure, [sample.pattern for sample in samples])
    require(laws.subsumes, "the order is wrong", samples, 2, max_cases)
    for law in (laws.top, laws.conditions, laws.encoding, laws.pickling):
        require(law, f"{law.__name__} is wrong", samples, 1, max_cases)
    _check_atoms(structure, described)


class _Laws:
    """Each method is a law: it says what is wrong with some of the patterns, if anything is."""

    def __init__(self, structure: Any, patterns: list[Any]) -> None:
        self.structure = structure
        self.most_general = reduce(structure.meet, patterns)
        tabled = patterns[:MAX_TABLED]
        self.places = {pattern: place for place, pattern in enumerate(tabled)}
        self.table = subsumes_all(structure, tabled, tabled)

    def subsumes(self, a: Any, b: Any) -> str | None:
        answers = {"subsumes": subsumes(self.structure, a, b)}
        if a in self.places and b in self.places:
            answers["subsumes_all"] = self.table[self.places[a], self.places[b]]
        common = self.structure.meet(a, b)
        for method, answer in answers.items():
            if answer != (common == a):
                pair = f"{brief(a)} and {brief(b)}"
                return f"{method} says {answer} of {pair}, but they meet in {brief(common)}"
        return None

    def top(self, pattern: Any) -> str | None:
        top = getattr(self.structure, "top", pattern)
        if is_below(self.structure, top, pattern):
            return None
        return f"{brief(top)} is not more general than {brief(pattern)}"

    def conditions(self, pattern: Any) -> str | None:
        if not hasattr(self.structure, "conditions"):
            return None
        for name in (None, "column"):
            texts = conditions_of(self.structure, pattern, name)
            if texts != conditions_of(self.structure, pattern, name):
                return f"it gave {texts} for {brief(pattern)}, and then other texts"
            if not texts and pattern != self.most_general:
                return f"it says nothing of {brief(pattern)}, which is not true of every value"
        return None

    def encoding(self, pattern: Any) -> str | None:
        try:
            text = json.dumps(pattern_to_data(self.structure, pattern))
        except PatternError as error:
            promised = hasattr(self.structure, "encode")
            return f"{brief(pattern)} is not saved: {error}" if promised else None
        back = pattern_from_data(self.structure, json.loads(text))
        return None if back == pattern else f"{brief(pattern)} comes back as {brief(back)}"

    def pickling(self, pattern: Any) -> str | None:
        try:  # deepcopy follows the pickle protocol, but also takes a class local to a function
            twin, back = copy.deepcopy((self.structure, pattern))
        except TypeError as error:
            return str(error)
        if back == pattern and hash(back) == hash(pattern) and twin.meet(back, pattern) == pattern:
            return None
        return f"a copy of {brief(pattern)} does not equal it, or hashes or meets differently"


def _check_atoms(structure: Structure, described: list[Sample]) -> None:
    if len(described) > MAX_OBJECTS:
        described = random.Random(0).sample(described, MAX_OBJECTS)
    objects = described + described[:1]  # equal descriptions must each be counted
    for min_support in sorted({1, 2, len(objects) // 3 + 1}):
        if not _atoms_fault(structure, objects, min_support):
            continue
        for place in reversed(range(len(objects))):
            fewer = objects[:place] + objects[place + 1 :]
            if fewer and _atoms_fault(structure, fewer, min_support):
                objects = fewer
        fault = _atoms_fault(structure, objects, min_support)
        values = [sample.values[0] for sample in objects]
        raise law_error(f"atoms is wrong with min_support={min_support}: {fault}", "atoms", values)


def _atoms_fault(structure: Structure, objects: list[Sample], min_support: int) -> str | None:
    descriptions = [sample.pattern for sample in objects]

    def extent(pattern: Any) -> frozenset[int]:
        return frozenset(g for g, d in enumerate(descriptions) if is_below(structure, pattern, d))

    listed = atoms_of(structure, descriptions, min_support)
    if listed is None:
        return None
    atoms = list(_spelled_out(listed))
    if atoms != list(_spelled_out(atoms_of(structure, descriptions, min_support) or [])):
        return "two calls gave different atoms, or another order"
    for pattern, rows in atoms:
        if rows != sorted(extent(pattern)):
            return f"{brief(pattern)} is true of the rows {sorted(extent(pattern))}, not of {rows}"
    columns = {frozenset(rows) for _, rows in atoms}
    everything = frozenset(range(len(objects)))
    for intent in _intents(structure, descriptions):
        own = extent(intent)
        closed = everything.intersection(*(column for column in columns if own <= column))
        if len(own) >= min_support and closed != own:
            other = descriptions[min(closed - own)]
            return f"no atom tells {brief(intent)} from {brief(other)}"
    return None


def _spelled_out(atoms: Sequence[Atom | Chain]) -> Iterator[tuple[Any, list[int]]]:
    for item in atoms:
        if isinstance(item, Atom):
            yield item.pattern, np.asarray(item.rows).tolist()
        else:
            for level, pattern in enumerate(item.patterns):
                yield pattern, np.flatnonzero(item.levels > level).tolist()


def _intents(structure: Structure, descriptions: list[Any]) -> list[Any]:
    """The descriptions, their meets in pairs, and so on, until there are enough."""
    found, seen = list(descriptions), set(descriptions)
    for intent in found:
        if len(found) >= MAX_EXTENTS:
            break
        for description in descriptions:
            if (common := structure.meet(intent, description)) not in seen:
                seen.add(common)
                found.append(common)
    return found
