"""A few concepts that answer a question about a table, found without its lattice."""
