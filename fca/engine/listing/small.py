"""Small jobs on atoms, in plain Python, so that a textbook context never waits for Numba."""

from __future__ import annotations

from collections.abc import Sequence

from fca.bits.incidence import Incidence
from fca.engine.close_by_one import close_by_one
from patterns import Atom, Chain

MOST_CONCEPTS = 2_000
MOST_CELLS = 2_000_000
MOST_MEETS = 400_000


class _TooLarge(Exception):
    pass


def extents_if_small(
    atoms: Incidence | Sequence[Atom | Chain], n_objects: int, least: int
) -> list[int] | None:
    """All frequent extents, or `None` if they are many or take more than a moment to find.

    This is CloseByOne with the roles swapped: the atoms' extents are the descriptions, and their
    meet is the intersection, or nothing if that is rare.
    """
    if isinstance(atoms, Incidence):
        width = atoms.n_columns
    else:
        width = sum(len(item.patterns) if isinstance(item, Chain) else 1 for item in atoms)
    if n_objects * width > MOST_CELLS:
        return None
    incidence = atoms if isinstance(atoms, Incidence) else Incidence.from_atoms(atoms, n_objects)
    columns = map(incidence.column_mask, range(width))
    meets_left = MOST_MEETS // (1 + n_objects // 2000)

    def meet(a: int, b: int) -> int:
        nonlocal meets_left
        meets_left -= 1
        if meets_left < 0:
            raise _TooLarge
        return a & b if (a & b).bit_count() >= least else 0

    frequent = [column for column in columns if column.bit_count() >= least]
    extents = []
    try:
        for _, extent in close_by_one([(1 << n_objects) - 1, *frequent], meet):
            if extent or not least:
                extents.append(extent)
            if len(extents) > MOST_CONCEPTS:
                return None
    except _TooLarge:
        return None
    return extents
