"""Structures for sequences and graphs."""
