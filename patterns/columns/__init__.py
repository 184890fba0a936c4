"""Structures for the cells of a table, their product, and projections."""
