"""TSV: CSV with tabs."""

from functools import partial

from fca.formats import comma_separated

HOLDS = comma_separated.HOLDS

read_grid = partial(comma_separated.read_grid, usual_delimiter="\t")
read_table = partial(comma_separated.read_table, usual_delimiter="\t")
write = partial(comma_separated.write, delimiter="\t")
