"""Concepts with their order, and the indices that rank them."""
