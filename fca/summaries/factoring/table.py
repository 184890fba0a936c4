"""What is given to be factored, as a table of crosses."""

from __future__ import annotations

from typing import Any

import numpy as np

from fca.contexts.atoms import BinaryTable
from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.errors import InputError
from fca.many_valued.rounding import rounded
from fca.many_valued.tables import from_table
from fca.runtime.frames import as_frame

BINS = 4


def crosses_of(data: Any, bins: int | None) -> tuple[BaseContext, Context]:
    """A context, and its crosses: its own or, for patterns, which object meets which condition."""
    context = data if isinstance(data, BaseContext) else _context_of(data)
    if isinstance(context, Context):
        crosses = context
    else:
        context = context if bins is None else rounded(context, bins)
        table = BinaryTable.of(context)
        crosses = Context(table.incidence, context.objects, table.vocabulary.names)
        telling = np.flatnonzero(table.supports < len(context))
        crosses = crosses.subcontext(None, [crosses.attributes[place] for place in telling])
    if not len(crosses.incidence.indices):
        raise InputError("the table has no crosses, so there is nothing for a factor to cover")
    return context, crosses


def _context_of(table: Any) -> BaseContext:
    try:
        return Context(table if hasattr(table, "tocoo") else as_frame(table))
    except InputError:
        if hasattr(table, "tocoo"):
            raise
        return from_table(table)
