"""One concept."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from fca.masks import positions_of

if TYPE_CHECKING:
    from fca.base_context import BaseContext

__all__ = ["Concept"]


class Concept:
    """All objects that have a pattern, with all that those objects have in common.

    Concepts come from a context, a search or a lattice. One unpacks as `extent, intent`, and
    `a <= b` says that `a` is a subconcept of `b`.
    """

    __slots__ = ("_intent", "_mask", "context")

    def __init__(self, context: BaseContext, mask: int) -> None:
        self.context = context
        self._mask = mask

    @property
    def extent(self) -> tuple[Any, ...]:
        """The names of the objects, in the context's order."""
        return self.context._names_of(self._mask)

    @property
    def rows(self) -> list[int]:
        """The positions of the objects, ascending."""
        return positions_of(self._mask)

    @property
    def intent(self) -> Any:
        """A tuple of attribute names or, in a `PatternContext`, a pattern."""
        if not hasattr(self, "_intent"):
            self._intent = self.context._intent_of(self._mask)
        return self._intent

    @property
    def conditions(self) -> list[str]:
        """The intent as readable texts."""
        return self.context.conditions(self.intent)

    @property
    def support(self) -> int:
        """The number of objects."""
        return self._mask.bit_count()

    def __iter__(self) -> Iterator[Any]:
        return iter((self.extent, self.intent))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Concept):
            return NotImplemented
        return self._mask == other._mask and self._shares_context(other)

    def __hash__(self) -> int:
        return hash(self._mask)

    def __le__(self, other: Concept) -> bool:
        if not isinstance(other, Concept):
            return NotImplemented
        return self._mask & other._mask == self._mask and self._shares_context(other)

    def __lt__(self, other: Concept) -> bool:
        return self <= other and self._mask != other._mask

    def __repr__(self) -> str:
        objects = _shortened([str(name) for name in self.extent])
        return f"<Concept {{{objects}}}: {{{_shortened(self.conditions)}}}>"

    def _shares_context(self, other: Concept) -> bool:
        return self.context is other.context or self.context == other.context


def _shortened(texts: list[str], most: int = 8) -> str:
    return ", ".join(texts if len(texts) <= most else [*texts[:most], f"+{len(texts) - most} more"])
