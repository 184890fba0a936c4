"""Subgroup discovery: the segments of a table in which a target differs most."""
