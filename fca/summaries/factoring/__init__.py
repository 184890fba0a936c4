"""Covering the crosses of a table with a few concepts, or with a few chains of concepts."""
