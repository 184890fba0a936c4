"""A target, parted from the context that describes its objects."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.words import flags_of_masks
from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.contexts.pattern_context import PatternContext
from fca.errors import InputError
from fca.many_valued.tables import from_table, value_of
from fca.runtime.frames import as_frame, as_pandas
from patterns import ANY, Categories, Column, Interval
from patterns.core.values import is_missing, plain, show, sort_key

MAX_CLASSES = 50
YES = ("true", "yes", "y", "t", "1", "x", "+")


@dataclass(frozen=True, eq=False)
class Target:
    """One number for each object: a quantity or, if there is a `label`, whether it has that."""

    name: str
    label: Hashable
    values: NDArray[np.float64]

    @property
    def title(self) -> str:
        return f"mean {self.name}" if self.label is None else f"{self.name} = {show(self.label)}"


def split(data: Any, target: Any, label: Hashable) -> tuple[BaseContext, list[Target]]:
    """The objects whose target is known, without its column; and one target for each class."""
    context = data if isinstance(data, BaseContext) else from_table(as_frame(data))
    if not len(context):
        raise InputError("the table has no rows, so it has no subgroups")
    if isinstance(target, Mapping):
        target = [target.get(name) for name in context.objects]
    if isinstance(target := as_pandas(target), str) or not isinstance(target, Iterable):
        name, (context, cells, codes) = str(target), _taken_out(context, target)
    else:
        name = str(getattr(target, "name", None) or "target")
        try:
            column = Column.of(Categories(), getattr(target, "tolist", lambda: target)())
        except TypeError:
            raise InputError("a target needs one label or number for each object") from None
        cells, codes = column.distinct, column.codes
    if len(codes) != len(context):
        raise InputError(f"the target has {len(codes):,} values for {len(context):,} objects")
    known = {plain(cells[code]): code for code in np.unique(codes) if not is_missing(cells[code])}
    if len(known) < 2:
        state = f"always {next(iter(known))!r}" if known else "missing in every row"
        raise InputError(f"the target {name!r} is {state}, so no subgroup can differ")
    if len(rows := np.flatnonzero(np.isin(codes, list(known.values())))) < len(codes):
        names, codes = [context.objects[row] for row in rows], codes[rows]
        context = context.subcontext(names)  # type: ignore[attr-defined]
    return context, _targets(name, known, codes, label)


def _targets(name: str, known: dict[Any, Any], codes: Any, label: Hashable) -> list[Target]:
    if label is not None:
        labels = [cell for cell in known if cell == label or show(cell) == show(label)][:1]
        if not labels:
            there = ", ".join(map(show, sorted(known, key=sort_key)))
            raise InputError(f"the target {name!r} is never {label!r}; it is {there:.300}")
    elif len(known) == 2:
        counts = np.bincount(codes)
        labels = [min(known, key=lambda c: (show(c).lower() not in YES, counts[known[c]], show(c)))]
    elif all(isinstance(cell, int | float) for cell in known):
        numbers = np.zeros(codes.max() + 1)
        numbers[list(known.values())] = list(known)
        if not np.isfinite(numbers).all():
            raise InputError(f"the target {name!r} has an infinite value, so it has no mean")
        return [Target(name, None, numbers[codes])]
    elif len(labels := sorted(known, key=sort_key)) > MAX_CLASSES:
        raise InputError(
            f"the target {name!r} has {len(labels):,} labels, and the limit is {MAX_CLASSES}: "
            f"name one with label={labels[0]!r} (in a command, --label)"
        )
    return [Target(name, cell, (codes == known[cell]).astype(float)) for cell in labels]


def _taken_out(context: BaseContext, name: Any) -> tuple[BaseContext, list[Any], Any]:
    """A context without a column; that column's distinct cells; and which each object has."""
    is_binary = isinstance(context, Context)
    names = list(getattr(context, "attributes", None) or getattr(context.structure, "columns", ()))
    texts = list(map(str, names))
    if str(name) not in texts:
        there = f"there are {', '.join(texts):.300}" if names else "give a value for each object"
        raise InputError(f"there is no {'attribute' if is_binary else 'column'} {name!r}; {there}")
    taken = names.pop(place := texts.index(str(name)))
    if not names:
        raise InputError(f"the table has no column but the target {name!r}")
    rest = context.subcontext(None, names)  # type: ignore[attr-defined]
    if not isinstance(context, PatternContext):
        return (
            rest,
            [False, True],
            flags_of_masks([context.concept([taken]).mask], len(rest))[0] + 0,
        )
    column = context.descriptions.columns[place]
    top = getattr(column.structure, "top", ANY)
    cells = [None if cell == top else value_of(column.structure, cell) for cell in column.distinct]
    if any(isinstance(cell, Interval) for cell in cells):
        raise InputError(f"the target {name!r} holds ranges, and needs single values")
    return rest, cells, column.codes
