"""Brute force, which shares no code with the product."""
