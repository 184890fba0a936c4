"""Small jobs on atoms, in plain Python, so that a textbook context never waits for Numba."""

from __future__ import annotations

from collections.abc import Sequence

from fca.bits.incidence import Incidence
from fca.bits.masks import mask_of, mask_of_flags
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
    columns = _columns(atoms, n_objects)
    if columns is None:
        return None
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


def _columns(atoms: Incidence | Sequence[Atom | Chain], n_objects: int) -> list[int] | None:
    if isinstance(atoms, Incidence):
        small = n_objects * atoms.n_columns <= MOST_CELLS
        return list(map(atoms.column_mask, range(atoms.n_columns))) if small else None
    columns: list[int] = []
    for item in atoms:
        length = 1 if isinstance(item, Atom) else len(item.patterns)
        if n_objects * (len(columns) + length) > MOST_CELLS:
            return None
        if isinstance(item, Atom):
            columns.append(mask_of(item.rows, n_objects))
        else:
            columns += [mask_of_flags(item.levels > level) for level in range(length)]
    return columns
