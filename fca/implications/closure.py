"""Closing a set of attributes under implications."""

from __future__ import annotations

from collections.abc import Sequence

from fca.bits.masks import mask_of_bytes
from fca.bits.words import (
    transposed,
    words_of_masks,
)
from fca.contexts.vocabulary import Vocabulary

Pair = tuple[int, int]
"""A premise and a conclusion, as masks."""


class Closure:
    """Tests all implications at once: each attribute has a mask of the implications that need it.

    `active` is the mask of the implications that count.
    """

    def __init__(self, vocabulary: Vocabulary, pairs: Sequence[Pair]) -> None:
        self._vocabulary = vocabulary
        needs = _transposed([premise for premise, _ in pairs], len(vocabulary))
        gives = _transposed([conclusion for _, conclusion in pairs], len(vocabulary))
        self._uses = [
            (1 << attribute, needing, giving)
            for attribute, (needing, giving) in enumerate(zip(needs, gives, strict=True))
            if needing or giving
        ]
        self.active = (1 << len(pairs)) - 1

    def __call__(self, attributes: int) -> int:
        uses = self._uses
        while True:
            attributes = self._vocabulary.widened(attributes)
            uses = [use for use in uses if not use[0] & attributes]
            waiting = 0
            for _, needing, _ in uses:
                waiting |= needing
            fired = self.active & ~waiting
            added = sum(attribute for attribute, _, giving in uses if giving & fired)
            if not added:
                return attributes
            attributes |= added


def _transposed(masks: list[int], width: int) -> list[int]:
    return list(map(mask_of_bytes, transposed(words_of_masks(masks, width // 64 + 1), width)))
