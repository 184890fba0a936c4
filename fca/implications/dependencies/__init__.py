"""Functional dependencies: implications between columns, whose objects are pairs of rows."""
