"""Concept search. Nothing here names a concrete pattern type."""
