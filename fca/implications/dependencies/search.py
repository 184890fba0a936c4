"""Finding dependencies by exploration, without all pairs of rows.

The premises that no counter-example refutes are put to the expert. Those that fail are extended
until they exclude the new counter-examples, and are put to it in turn.

Reference: Papenbrock and Naumann, "A Hybrid Approach to Functional Dependency Discovery", 2016.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from numbers import Real
from typing import Any

import numpy as np

from fca.bits.masks import mask_of_bytes
from fca.bits.words import transposed, words_of_masks
from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.contexts.names import Names
from fca.errors import InputError, LimitError
from fca.implications.dependencies.experts import Codes, ExactExpert, TolerantExpert
from fca.implications.dependencies.result import Dependencies
from fca.implications.excluding import excluding_sets
from fca.many_valued.fuzzy import FuzzyContext
from fca.runtime.arguments import size_cap
from fca.runtime.frames import as_frame
from fca.runtime.limits import Limits
from fca.runtime.progress import Progress
from patterns import ANY, Described

__all__ = ["functional_dependencies"]

MAX_CELLS = 50_000_000
QUESTIONS_CELLS = 1 << 21


def functional_dependencies(
    frame: Any,
    *,
    max_premise: int | None = None,
    max_violations: float = 0,
    missing_equal: bool = True,
    max_dependencies: int | None = None,
) -> Dependencies:
    """All minimal functional dependencies of a table, and its keys.

    `a, b -> c` holds if rows that agree on `a` and `b` agree on `c`. It is minimal if neither
    `a -> c` nor `b -> c` holds. A constant column follows from no column.

    Args:
        frame: any frame, or a context.
        max_premise: the most columns in a premise or a key.
        max_violations: the number (int) or the share (float) of rows that may break a dependency.
        missing_equal: whether two missing cells are equal. If not, each differs from all others.
        max_dependencies: the limit on their number; 1,000,000 by default.

    Raises:
        InputError: if the table is empty, or an argument is out of range.
        LimitError: past that limit, or if the table has more than 50 million cells.

    >>> found = functional_dependencies({"zip": [1, 1, 2, 3], "town": list("aabb"), "n": range(4)})
    >>> print(found)
    n -> zip
    zip -> town
    n -> town
    >>> found.keys
    [('n',)]
    """
    limits = Limits(max_dependencies, None, "dependencies", "Lower max_premise to get fewer")
    objects, names, codes = _coded(frame, missing_equal)
    cap = size_cap("max_premise", max_premise, len(names))
    allowed = _allowed(max_violations, len(objects))
    expert = TolerantExpert(codes, allowed) if allowed else ExactExpert(codes)
    found: dict[int, dict[int, int]] = {}
    with Progress("Finding dependencies") as progress:

        def watch(more: int) -> None:
            count = sum(map(len, found.values())) + more
            limits.check_rules(count, 0)
            progress.update(len(found) / len(codes), f"{count:,} dependencies")

        # A key determines the last column, which numbers the rows.
        for conclusion in (len(names), *range(len(names))):
            columns = (1 << len(names)) - 1 & ~(1 << conclusion)
            found[conclusion] = _premises(expert, conclusion, columns, cap, codes, watch)
    return Dependencies(objects, names, codes, found)


def _premises(
    expert: ExactExpert | TolerantExpert,
    conclusion: int,
    columns: int,
    cap: int,
    codes: Codes,
    watch: Callable[[int], None],
) -> dict[int, int]:
    """The minimal sets of `columns` that determine one more, with the rows that break each."""
    confirmed: dict[int, int] = {}
    waiting, at_once = {0}, QUESTIONS_CELLS // codes.shape[1] + 1
    while waiting:
        examples = sorted(expert.examples(conclusion), key=lambda mask: (mask.bit_count(), mask))
        words = transposed(words_of_masks(examples, len(codes) // 64 + 1), len(codes))
        having, everything = list(map(mask_of_bytes, words)), (1 << len(examples)) - 1
        views = examples.__getitem__, having.__getitem__, [~mask for mask in having].__getitem__
        asked: set[int] = set()
        for start in waiting:
            for step, premise in enumerate(excluding_sets(*views, everything, columns, cap, start)):
                if premise is not None:
                    asked.add(premise)
                if step % 1024 == 1023:
                    watch(len(confirmed) + len(asked))
        questions = sorted(asked - confirmed.keys(), key=lambda mask: (mask.bit_count(), mask))
        confirmed.update(expert.confirmed(questions[:at_once], conclusion))
        waiting = asked - confirmed.keys()
        watch(len(confirmed))
    return confirmed


def _coded(table: Any, missing_equal: bool) -> tuple[Names, Names, Codes]:
    """The names of the rows and columns; each column as codes, and then the rows' numbers."""
    if isinstance(table, FuzzyContext):  # its own rows, and not their scaled copies
        table = table.to_frame()
    if isinstance(table, Context):
        _check_size(*table.shape)
    if isinstance(table, BaseContext) and not isinstance(table, Context):
        objects, names = table.objects, tuple(getattr(table.structure, "columns", ["x"]))
        columns = []
        for column in Described.of(table.structure, table.descriptions).columns:
            top = getattr(column.structure, "top", ANY)
            own = [-1 if cell == top else code for code, cell in enumerate(column.distinct)]
            columns.append(np.array(own, int)[column.codes])
    else:
        frame = table.to_frame() if isinstance(table, Context) else as_frame(table)
        objects, names = tuple(frame.index.tolist()), tuple(frame.columns.tolist())
        columns = [_codes_of(name, column) for name, column in frame.items()]
    if not (objects and names):
        raise InputError(f"the table has no {'columns' if objects else 'rows'}, so no dependencies")
    _check_size(len(objects), len(names))
    codes = np.array([*columns, np.arange(len(objects))], np.int32)
    for column in codes:
        missing = np.flatnonzero(column < 0)
        column[missing] = column.max() + 1 + (0 if missing_equal else np.arange(len(missing)))
    return objects, names, codes


def _check_size(n_rows: int, n_columns: int) -> None:
    if n_rows * n_columns > MAX_CELLS:
        raise LimitError(
            f"the table has {n_rows * n_columns:,} cells, and the limit is {MAX_CELLS:,}. "
            "Take fewer columns"
        )


def _codes_of(name: Hashable, column: Any) -> Any:
    if column.dtype == object:
        column = column.map(lambda cell: frozenset(cell) if isinstance(cell, set | list) else cell)
    try:
        return column.factorize()[0]
    except TypeError as error:
        raise InputError(f"the cells of column {name!r} cannot be compared: {error}") from None


def _allowed(given: float, n_rows: int) -> int:
    is_share = isinstance(given, float | np.floating)
    if not (isinstance(given, Real) and 0 <= given < (1 if is_share else np.inf)):
        raise InputError(
            f"max_violations must be a number of rows (int) or a share below 1, not {given!r}"
        )
    return int(given * n_rows * (1 + 1e-13)) if is_share else int(given)
