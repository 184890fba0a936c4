"""Conceptual scaling: from a many-valued table to a binary context.

Reference: Ganter and Wille, "Formal Concept Analysis: Mathematical Foundations", section 1.3.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from fca.bits.incidence import Incidence
from fca.contexts.atoms import atoms_or_irreducibles, patterns_of
from fca.contexts.context import Context
from fca.contexts.names import places_of
from fca.contexts.operations import check_crosses
from fca.contexts.pattern_context import PatternContext
from fca.errors import InputError
from fca.many_valued.scales import SCALES, Attributes, Bins, Values, dichotomic, interordinal
from fca.many_valued.tables import SKIP, from_table, spelled
from patterns import PatternError
from patterns.core.hooks import atoms_of_column, conditions_of

__all__ = ["Bins", "scale"]


def scale(table: Any, scales: Any = None, *, others: Any = None) -> Context:
    """A binary context with some attributes for each column of a table.

    Args:
        table: a `PatternContext`, or anything that `from_table` takes.
        scales: `{column: scale}`, or one scale for all columns. A scale is `"nominal"`,
            `"ordinal"`, `"reverse-ordinal"`, `"interordinal"`, `"dichotomic"`, `"plain"`,
            `"skip"`, a `Bins`, a `Context` whose objects are the column's values, or
            `{attribute: function of a value}`. A column without one gets `"auto"`, which keeps
            the table's extents: interordinal if it has an order, and nominal for labels.
        others: one scale for the columns that `scales` does not name. Like one for all columns,
            it applies to those that it suits, and the rest get `"auto"`.

    Raises:
        InputError: if a scale does not suit the column that it is given for, or suits none.
        LimitError: if the result would have more than 100 million crosses.

    >>> scale({"legs": [2, 4], "coat": ["down", "fur"]}, {"legs": "ordinal"}).attributes
    ('legs <= 2', 'legs <= 4', 'coat = down', 'coat = fur')
    """
    if isinstance(table, Context):
        raise InputError("this context is binary already, so there is nothing to scale")
    context = table if isinstance(table, PatternContext) else from_table(table)
    heads = list(getattr(context.structure, "columns", ["x"]))
    chosen = scales if isinstance(scales, Mapping) else {}
    others = others if scales is None or isinstance(scales, Mapping) else scales
    places_of(chosen, dict.fromkeys(heads, 0), "column")
    values = {
        h: Values(str(h), c) for h, c in zip(heads, context.descriptions.columns, strict=True)
    }
    rest = [head for head in heads if head not in chosen]
    suited = [head for head in rest if _suits(values[head], others)]
    chosen = {**dict.fromkeys(suited or rest, others), **chosen}
    names, extents, crosses = [], [], 0
    for head in heads:
        try:
            for name, flags in _attributes(values[head], chosen.get(head)):
                names.append(name)
                extents.append(np.flatnonzero(flags[values[head].column.codes]).astype(np.int32))
                crosses += len(extents[-1])
                check_crosses(crosses, f"scale {head!r} and columns like it with bins")
        except (InputError, PatternError) as error:
            raise InputError(f"column {head!r}: {error}") from None
    rows = np.concatenate([np.empty(0, np.int32), *extents])
    columns = Incidence.from_lengths(list(map(len, extents)), rows, len(context))
    return Context(columns.transposed, context.objects, names)


def _suits(values: Values, scale: Any) -> bool:
    """A scale refuses a column before it gives its first attribute."""
    try:
        next(_attributes(values, scale), None)
    except (InputError, PatternError):
        return False
    return True


def _attributes(values: Values, scale: Any) -> Attributes:
    match scale:
        case None | "auto":
            return _lossless(values)
        case str() if scale in (*SCALES, SKIP):
            return iter(()) if scale == SKIP else SCALES[scale](values)
        case Bins():
            return scale(values)
        case Context():
            return _by_context(values, scale)
        case Mapping() if all(map(callable, scale.values())):
            return _by_tests(values, scale)
    raise InputError(
        f"{scale!r:.60} is no scale: use {', '.join(SCALES)}, auto, {SKIP}, or your own"
    )


def _lossless(values: Values) -> Attributes:
    structure, patterns = values.column.structure, values.column.distinct
    if values.is_ordered:
        yield from interordinal(values)
    elif values.present and all(isinstance(value, bool) for value in values.present.values()):
        yield from dichotomic(values)
    else:
        atoms = atoms_of_column(structure, patterns, 1)
        if atoms is None:
            atoms = atoms_or_irreducibles(PatternContext.from_descriptions(patterns, structure))
        table = Incidence.from_atoms(atoms, len(patterns)).transposed
        for place, pattern in enumerate(patterns_of(atoms)):
            name = ", ".join(conditions_of(structure, pattern, values.name))
            yield name or f"{values.name} is known", values.flags(table.row(place).tolist())


def _by_context(values: Values, scale: Context) -> Attributes:
    """Values are matched as text, since a scale that was read from a file has only text."""
    rows = {spelled(name): place for place, name in enumerate(scale.objects)}
    if lacking := [value for value in values.present.values() if spelled(value) not in rows]:
        raise InputError(f"its scale has no object for the value {lacking[0]!r}")
    table = scale.to_numpy()[[rows[spelled(value)] for value in values.present.values()]]
    places = np.array(list(values.present), int)
    for name, crosses in zip(scale.attributes, table.T, strict=True):
        yield f"{values.name}: {name}", values.flags(places[crosses].tolist())


def _by_tests(values: Values, tests: Mapping[Any, Any]) -> Attributes:
    for name, test in tests.items():
        places = [place for place, value in values.present.items() if test(value)]
        yield f"{values.name}: {name}", values.flags(places)
