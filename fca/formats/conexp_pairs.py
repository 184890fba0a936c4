"""The pairs that conexp-clj reads: no heading, no name without a cross, and no comma in a name."""

from collections.abc import Iterator

from fca.contexts.context import Context
from fca.errors import InputError
from fca.formats import pairs
from fca.formats.delimited import NOT_UNQUOTED, join
from fca.formats.parts import names_of, require_used

read = pairs.read


def write(context: Context) -> Iterator[str]:
    names_of(context, NOT_UNQUOTED)
    require_used(context)
    rows = list(pairs.pairs_of(context))
    for name, attribute in rows:
        if not attribute:
            raise InputError(f"it cannot hold the object {name!r}, which has no attribute")
    if not rows or pairs.is_heading(rows[0]):
        raise InputError("it needs a first pair that does not read as a heading")
    return join(rows, ",")
