"""Tuples: pairs with a tab between them, under a heading."""

from collections.abc import Iterator
from itertools import chain

from fca.contexts.context import Context
from fca.formats import pairs
from fca.formats.delimited import join

read = pairs.read


def write(context: Context) -> Iterator[str]:
    return join(chain([pairs.HEADING], pairs.pairs_of(context)), "\t")
