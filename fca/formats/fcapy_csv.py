"""The CSV that FCApy reads by default: `True` and `False`, and no quoting."""

from collections.abc import Iterator

from fca.contexts.context import Context
from fca.formats import comma_separated
from fca.formats.delimited import NOT_UNQUOTED, join
from fca.formats.tabular.rows import rows_of

read_grid, read_table = comma_separated.read_grid, comma_separated.read_table


def write(context: Context) -> Iterator[str]:
    return join(rows_of(context, "True", "False", NOT_UNQUOTED), ",")
