"""Contexts from a function, from an order, and from other contexts.

A pattern context takes part through its `representation`.

Reference: Ganter and Wille, "Formal Concept Analysis: Mathematical Foundations", section 1.4.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import reduce
from itertools import chain, product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.contexts.names import Names, checked_names, places_of
from fca.contexts.operations import check_cells, transitive
from fca.errors import InputError

__all__ = ["direct_product", "direct_sum", "from_function", "from_order", "semiproduct"]

Relation = Callable[[Any, Any], Any]


def from_function(
    objects: Iterable[Hashable], attributes: Iterable[Hashable], has: Relation
) -> Context:
    """The context with a cross wherever `has(object, attribute)` is true.

    >>> from_function(range(1, 7), [2, 3], lambda n, d: n % d == 0).extent([3])
    (3, 6)
    """
    rows, columns = tuple(objects), tuple(attributes)
    check_cells(len(rows), len(columns))
    cells = np.fromiter((bool(has(g, m)) for g in rows for m in columns), bool)
    return Context(cells.reshape(len(rows), len(columns)), rows, columns)


def from_order(
    elements: Iterable[Hashable], below: Relation | Iterable[tuple[Any, Any]]
) -> Context:
    """The context (P, P, ≤) of a partial order. Its lattice is the Dedekind–MacNeille completion.

    That is the smallest lattice to hold the order, and so is the order itself if that is a lattice.

    Args:
        elements: the members of P.
        below: a function `below(a, b)`, or pairs `(a, b)`, saying that a ≤ b. Whatever follows by
            transitivity is added, so the covers are enough.

    Raises:
        InputError: if two elements are each below the other.

    >>> from_order("abc", [("a", "b"), ("b", "c")]).intent(["a"])
    ('a', 'b', 'c')
    """
    listed = tuple(elements)
    names = checked_names(listed, len(listed), "element")
    check_cells(len(names), len(names))
    table = np.eye(len(names), dtype=bool)
    if callable(below) and not isinstance(below, Iterable):
        table |= from_function(names, names, below).to_numpy()
    else:
        places = {name: place for place, name in enumerate(names)}
        for lower, upper in below:
            table[tuple(places_of([lower, upper], places, "element"))] = True
    table = transitive(table)
    for a, b in np.argwhere(np.triu(table & table.T, 1))[:1]:
        raise InputError(f"this is no order: {names[a]!r} and {names[b]!r} are below each other")
    return Context(table, names, names)


def direct_sum(first: BaseContext, *others: BaseContext) -> Context:
    """All objects and all attributes; each object also has every attribute of the other contexts.

    Its lattice is the direct product of theirs. If names clash, each becomes (1, name), (2, name)
    and so on, by its context.
    """
    parts = _binary(first, *others)
    check_cells(sum(map(len, parts)), sum(part.shape[1] for part in parts))
    blocks = [
        [
            a.to_numpy() if i == j else np.ones((len(a), b.shape[1]), bool)
            for j, b in enumerate(parts)
        ]
        for i, a in enumerate(parts)
    ]
    objects, attributes = _union(p.objects for p in parts), _union(p.attributes for p in parts)
    return Context(np.block(blocks), objects, attributes)


def direct_product(first: BaseContext, *others: BaseContext) -> Context:
    """Tuples of objects and of attributes: (g, h) has (m, n) if g has m or h has n.

    Its lattice is the tensor product of theirs.
    """
    parts = _binary(first, *others)
    check_cells(prod(map(len, parts)), prod(part.shape[1] for part in parts))
    blanks: NDArray[np.bool_] = reduce(np.kron, [~part.to_numpy() for part in parts])
    objects, attributes = [p.objects for p in parts], [p.attributes for p in parts]
    return Context(~blanks, product(*objects), product(*attributes))


def semiproduct(first: BaseContext, *others: BaseContext) -> Context:
    """Tuples of objects, and all attributes: (g, h) has what g has, and what h has.

    Its extents are the products of their extents. Attributes are named as in `direct_sum`.
    """
    parts = _binary(first, *others)
    check_cells(prod(map(len, parts)), sum(part.shape[1] for part in parts))
    members = np.indices([len(part) for part in parts]).reshape(len(parts), -1)
    table = np.hstack([part.to_numpy()[rows] for part, rows in zip(parts, members, strict=True)])
    return Context(table, product(*(p.objects for p in parts)), _union(p.attributes for p in parts))


def as_binary(context: BaseContext) -> Context:
    """A binary context as it is, and any other as its representation."""
    if not isinstance(context, BaseContext):
        raise InputError(f"expected a context, not a {type(context).__name__}")
    return context if isinstance(context, Context) else context.representation()


def _binary(*contexts: BaseContext) -> list[Context]:
    return list(map(as_binary, contexts))


def _union(groups: Iterable[Names]) -> list[Hashable]:
    listed = list(groups)
    names = list(chain.from_iterable(listed))
    if len(set(names)) == len(names):
        return names
    return [(number, name) for number, group in enumerate(listed, 1) for name in group]
