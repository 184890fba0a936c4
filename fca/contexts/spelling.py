"""The extents and intents of many concepts as text, quickly enough for a stream of millions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.bits.masks import positions_of
from fca.bits.overlaps import Overlaps
from fca.bits.words import (
    flags_of_masks,
    masks_of_flags,
)
from fca.contexts.atoms import patterns_of
from fca.contexts.base import BaseContext, Concept
from fca.contexts.context import Context
from fca.contexts.pattern_context import PatternContext

MAX_BINARY_WORDS = 1 << 10
MAX_ATOM_WORDS = 1 << 14
MAX_REMEMBERED = 1 << 14

Spell = Callable[[Any], str]
Speller = Callable[[list[int]], list[str]]
"""Gives a text for each of some extents."""


def extent_speller(context: BaseContext, spell: Spell) -> Speller:
    names = np.array(list(map(spell, context.objects)), object)
    return lambda extents: _joined(names, flags_of_masks(extents, len(context)))


def intent_speller(context: BaseContext, spell: Spell, min_support: int) -> Speller:
    n_words = len(context) // 64 + 1
    if isinstance(context, Context):
        incidence, names = context.incidence, list(map(spell, context.attributes))
        if len(names) * n_words > MAX_BINARY_WORDS:
            return _each(lambda extent: map(names.__getitem__, incidence.common_columns(extent)))
        overlaps, array = Overlaps(incidence), np.array(names, object)
        return lambda extents: _joined(array, _shared(overlaps, extents))
    if isinstance(context, PatternContext) and len(context.descriptions.columns) > 1:
        atoms = context.atoms(min_support) or []
        patterns = patterns_of(atoms)
        if 0 < len(patterns) * n_words <= MAX_ATOM_WORDS:
            return _ByColumn(context, spell, patterns, Incidence.from_atoms(atoms, len(context)))
    return _each(lambda extent: map(spell, Concept(context, extent).conditions))


class _ByColumn:
    """Spells the intents of a table, and remembers the text for each set of a column's atoms."""

    def __init__(
        self, context: PatternContext, spell: Spell, atoms: list[Any], incidence: Incidence
    ) -> None:
        self._context, self._spell, self._overlaps = context, spell, Overlaps(incidence)
        split = context.descriptions.split
        tops = split(context.structure.top)  # type: ignore[attr-defined]
        own = [[part is not top for part, top in zip(split(a), tops, strict=True)] for a in atoms]
        self._places = [np.flatnonzero(flags) for flags in np.transpose(own)]
        self._texts: list[dict[int, str]] = [{} for _ in tops]

    def __call__(self, extents: list[int]) -> list[str]:
        shared = _shared(self._overlaps, extents)
        columns = [self._column(place, shared, extents) for place in range(len(self._texts))]
        return [
            ", ".join(filter(None, texts)) if extent else self._said(self._context.intent([]))
            for extent, texts in zip(extents, zip(*columns, strict=True), strict=True)
        ]

    def _column(self, place: int, shared: NDArray[np.bool_], extents: list[int]) -> list[str]:
        flags = np.column_stack([shared[:, self._places[place]], list(map(bool, extents))])
        keys = list(masks_of_flags(flags))
        texts, described = self._texts[place], self._context.descriptions
        if len(texts) > MAX_REMEMBERED:
            texts.clear()
        for key, extent in dict(zip(keys, extents, strict=True)).items():
            if extent and key not in texts:
                part = described.columns[place].common(np.array(positions_of(extent)))
                texts[key] = self._said(described.lift(place, part))
        return [texts.get(key, "") for key in keys]

    def _said(self, pattern: Any) -> str:
        return ", ".join(map(self._spell, self._context.conditions(pattern)))


def _each(texts: Callable[[int], Iterable[str]]) -> Speller:
    return lambda extents: [", ".join(texts(extent)) for extent in extents]


def _shared(overlaps: Overlaps, extents: list[int]) -> NDArray[np.bool_]:
    return overlaps(extents) == np.array(list(map(int.bit_count, extents)))[:, None]


def _joined(names: NDArray[Any], flags: NDArray[np.bool_]) -> list[str]:
    """For each row of flags, its names between commas."""
    rows, columns = np.divmod(np.flatnonzero(flags), max(flags.shape[1], 1))
    chosen, starts = names[columns].tolist(), rows.searchsorted(np.arange(len(flags) + 1))
    return [", ".join(chosen[start:stop]) for start, stop in pairwise(starts.tolist())]
