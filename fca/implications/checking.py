"""Testing implications on the objects of a context."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, reduce
from operator import and_

from fca.bits.masks import positions_of
from fca.contexts.atoms import BinaryTable
from fca.contexts.base import BaseContext
from fca.contexts.pattern_context import PatternContext
from fca.contexts.vocabulary import Vocabulary


class Checker:
    """A context, seen through the attributes of a vocabulary that may come from another."""

    column: Callable[[int], int]
    """The objects that have an attribute."""

    def __init__(self, context: BaseContext, vocabulary: Vocabulary) -> None:
        if vocabulary.patterns and isinstance(context, PatternContext):
            self.column = cache(lambda at: context.concept(vocabulary.patterns[at]).mask)
        else:
            table = BinaryTable.of(context)
            self.column = cache(
                lambda at: table.extent(table.vocabulary.mask([vocabulary.names[at]]))
            )
        self._everything = (1 << len(context)) - 1

    def first_failing(self, premise: int, conclusion: int) -> int | None:
        """The position of the first object that has the premise and not the conclusion."""
        having = reduce(and_, map(self.column, positions_of(premise)), self._everything)
        failing = having ^ reduce(and_, map(self.column, positions_of(conclusion)), having)
        return (failing & -failing).bit_length() - 1 if failing else None
