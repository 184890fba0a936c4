"""The minimal sets of attributes that no object of a given set has all of.

Each step takes an object that is still in, and tries the attributes that it lacks. A chosen
attribute must keep an object that nothing else excludes.

Reference: Murakami and Uno, "Efficient Algorithms for Dualizing Large-Scale Hypergraphs", 2014.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from fca.bits.masks import positions_of

Masks = Callable[[int], int]


def excluding_sets(
    row: Masks, column: Masks, own: Masks, intruders: int, allowed: int, cap: int, start: int = 0
) -> Iterator[int | None]:
    """Each minimal set that excludes the `intruders`, and `None` for each step that finds none.

    Args:
        row: the attributes of an object.
        column: the objects of an attribute.
        own: the objects that an attribute excludes, and no looser form of it does.
        intruders: the objects. The search is quickest if the later ones have more attributes.
        allowed: the attributes to choose from.
        cap: the most attributes in a set.
        start: attributes that every set has, of which none is spare.
    """
    needed: list[int] = []
    for attribute in positions_of(start):
        having = column(attribute)
        needed = [*(objects & having for objects in needed), intruders & own(attribute)]
        intruders &= having
    stack = [(start, allowed & ~start, intruders, needed)]
    while stack:
        chosen, allowed, intruders, needed = stack.pop()
        yield None if intruders else chosen
        if not intruders or len(needed) == cap:
            continue
        lacking = allowed & ~row(intruders.bit_length() - 1)
        while lacking:
            lacking ^= (bit := lacking & -lacking)
            allowed ^= bit
            having = column(attribute := bit.bit_length() - 1)
            still = [objects & having for objects in needed]
            still.append(intruders & own(attribute))
            if all(still):
                stack.append((chosen | bit, allowed, intruders & having, still))
