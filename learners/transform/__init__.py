"""Transformers, and decision trees as concepts."""
