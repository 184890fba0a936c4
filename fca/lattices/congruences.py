"""Compatible subcontexts, and the congruences that they stand for.

Reference: Ganter and Wille, "Formal Concept Analysis: Mathematical Foundations", chapter 3.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import compress

import numpy as np

from fca.contexts.base import BaseContext, Concept
from fca.contexts.constructions import as_binary
from fca.contexts.context import Context
from fca.contexts.operations import check_cells, transitive
from fca.engine.listing.mining import iter_concepts
from fca.engine.listing.results import Concepts
from fca.errors import InputError
from fca.runtime.limits import Limits

__all__ = ["compatible_subcontexts"]

MAX_SUBCONTEXTS = 10_000


def compatible_subcontexts(
    context: BaseContext, *, max_subcontexts: int | None = None
) -> list[Context]:
    """The compatible subcontexts of the reduced context, largest first: one for each congruence.

    A subcontext is compatible if cutting any concept down to it gives one of its own concepts.
    These are the ones that no arrow leaves: with g they hold each m of g ↗ m, and with m each g of
    g ↙ m. They are found without the lattice.

    Raises:
        LimitError: if there are more than `max_subcontexts`; 10,000 by default.

    >>> pentagon = Context.from_sets({"p": "a", "q": "ab", "r": "c"})
    >>> [part.objects for part in compatible_subcontexts(pentagon)]
    [('p', 'q', 'r'), ('q', 'r'), ('r',), ('q',), ()]
    """
    limits = Limits(max_subcontexts, None, "subcontexts", "Take a part of the context")
    reduced = as_binary(context).reduce()
    check_cells(len(reduced), len(reduced))
    arrows = reduced.arrows()
    down, up = arrows.down.astype(np.float32), arrows.up.astype(np.float32)
    # Whether a path of arrows leads from each attribute to each object. Paths start downwards.
    reached = transitive(down @ up.T > 0) @ down > 0
    found = []
    for left_out in iter_concepts(Context(~reached, attributes=reduced.attributes)):
        kept = np.ones(len(reduced), bool)
        kept[left_out.rows] = False
        found.append(reduced.subcontext(compress(reduced.objects, kept), left_out.intent))
        limits.check_count(len(found), MAX_SUBCONTEXTS)
    return sorted(found, key=len, reverse=True)


def congruence_classes(lattice: Concepts, subcontext: Context) -> list[list[Concept]]:
    """All concepts of a context, in groups that are alike within a compatible subcontext."""
    whole, part = as_binary(lattice.context), as_binary(subcontext)
    if whole.subcontext(part.objects, part.attributes) != part:
        raise InputError("this is no subcontext: its crosses differ from those of the context")
    objects, attributes = set(part.objects), set(part.attributes)
    classes = defaultdict(list)
    for concept in lattice:
        extent, intent = Concept(whole, concept.mask)
        extent, intent = objects.intersection(extent), attributes.intersection(intent)
        if extent != set(part.extent(intent)) or intent != set(part.intent(extent)):
            raise InputError(
                f"the subcontext is not compatible: {concept!r} is no concept within it; "
                "compatible_subcontexts lists those that are"
            )
        classes[frozenset(extent)].append(concept)
    return list(classes.values())
