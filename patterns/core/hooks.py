"""Ask any structure for an optional service: its own method answers, or else `meet` does."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial, reduce
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patterns.core.protocols import Atom, Chain, Structure
from patterns.core.values import ANY, BOTTOM, Extreme, show
from patterns.errors import PatternError

__all__ = ["atoms_of", "conditions_of", "describe_all", "subsumes", "subsumes_all"]


def require_structure(structure: object) -> None:
    """Raise unless `structure` is an instance with `describe` and `meet`."""
    if isinstance(structure, type):
        name = structure.__name__
        raise PatternError(f"{name} is a class: pass an instance, as in {name}()")
    for method in ("describe", "meet"):
        if not callable(getattr(structure, method, None)):
            raise PatternError(
                f"{type(structure).__name__} is not a pattern structure: it has no {method} method"
            )


def require_hashable(structure: Structure, method: str, pattern: object) -> None:
    """Raise unless a pattern that `method` returned can be hashed."""
    try:
        hash(pattern)
    except TypeError as error:
        raise PatternError(
            f"{type(structure).__name__}.{method} returned {pattern!r}, but patterns must be "
            f"hashable ({error}): use a tuple, a frozenset or a frozen dataclass"
        ) from None


def describe_all(structure: Structure, values: Iterable[Any]) -> list[Any]:
    """The description of each value. A `Product` also takes a DataFrame or a 2-D array."""
    require_structure(structure)
    if own := getattr(structure, "describe_all", None):
        return list(own(values))
    descriptions = [structure.describe(value) for value in values]
    for description in descriptions:
        require_hashable(structure, "describe", description)
    return descriptions


def subsumes(structure: Structure, general: Any, specific: Any) -> bool:
    """Whether `general` is true wherever `specific` is (⊑). Either may be `ANY` or `BOTTOM`."""
    if general is ANY or specific is BOTTOM:
        return True
    if general is BOTTOM or specific is ANY:
        return False
    if own := getattr(structure, "subsumes", None):
        return bool(own(general, specific))
    return bool(structure.meet(general, specific) == general)


def subsumes_all(
    structure: Structure, patterns: Sequence[Any], descriptions: Sequence[Any]
) -> NDArray[np.bool_]:
    """`subsumes` for all pairs: one row for each pattern, and one column for each description."""
    found = np.zeros((len(patterns), len(descriptions)), bool)
    rows = np.array([not isinstance(pattern, Extreme) for pattern in patterns], bool)
    columns = np.array([not isinstance(given, Extreme) for given in descriptions], bool)
    generals, specifics = list(compress(patterns, rows)), list(compress(descriptions, columns))
    if generals and specifics:
        if own := getattr(structure, "subsumes_all", None):
            found[np.ix_(rows, columns)] = own(generals, specifics)
        else:
            test = getattr(structure, "subsumes", None) or partial(subsumes, structure)
            found[np.ix_(rows, columns)] = [[test(g, s) for s in specifics] for g in generals]
    found[[pattern is ANY for pattern in patterns]] = True
    found[:, [given is BOTTOM for given in descriptions]] = True
    return found


def conditions_of(structure: Structure, pattern: Any, name: str | None = None) -> list[str]:
    """Texts that together say a pattern; none for a pattern that says nothing."""
    if pattern is ANY:
        return []
    if pattern is BOTTOM:
        return [str(BOTTOM)]
    if own := getattr(structure, "conditions", None):
        texts = own(pattern, name)
        return [texts] if isinstance(texts, str) else [str(text) for text in texts]
    return [show(pattern) if name is None else f"{name}: {show(pattern)}"]


def atoms_of(
    structure: Structure, descriptions: Sequence[Any], min_support: int = 1
) -> list[Atom | Chain] | None:
    """The atoms of at least `min_support` descriptions, or `None` for a structure without atoms."""
    min_support = max(min_support, 1)
    own = getattr(structure, "atoms", None)
    listed = own(descriptions, min_support) if own else None
    if listed is None:
        return None
    found: list[Atom | Chain] = []
    for item in listed:
        if isinstance(item, Chain):
            if len(item.levels) >= min_support and (chain := _shorten(item, min_support)).patterns:
                found.append(chain)
            continue
        if not isinstance(item, Atom):
            item = Atom(item, np.flatnonzero(subsumes_all(structure, [item], descriptions)))
        if len(item.rows) >= min_support:
            found.append(item)
    return found


def atoms_of_column(
    structure: Structure, parts: Sequence[Any], min_support: int
) -> list[Atom | Chain] | None:
    """`atoms_of` one column. A structure with no `top` never sees the `ANY` of a missing cell."""
    if hasattr(structure, "top") or all(part is not ANY for part in parts):
        return atoms_of(structure, parts, min_support)
    rows = np.flatnonzero([part is not ANY for part in parts])
    present = [parts[row] for row in rows.tolist()]
    own = atoms_among(structure, parts, rows, min_support)
    if own is None or not present:
        return own
    return [Atom(reduce(structure.meet, present), rows), *own]


def atoms_among(
    structure: Structure, parts: Sequence[Any], rows: NDArray[np.intp], min_support: int
) -> list[Atom | Chain] | None:
    """`atoms_of` the descriptions at some positions. The others have none of them."""
    own = atoms_of(structure, [parts[row] for row in rows.tolist()], min_support)
    if own is None:
        return None
    found: list[Atom | Chain] = []
    for item in own:
        if isinstance(item, Atom):
            found.append(Atom(item.pattern, rows[item.rows]))
        else:
            levels = np.zeros(len(parts), np.intp)
            levels[rows] = item.levels
            found.append(Chain(item.patterns, levels))
    return found


def _shorten(chain: Chain, min_support: int) -> Chain:
    length = int(np.partition(chain.levels, -min_support)[-min_support])
    return Chain(chain.patterns[:length], np.minimum(chain.levels, length))
