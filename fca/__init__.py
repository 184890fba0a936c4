"""Formal Concept Analysis: contexts, concepts, lattices, implications and line diagrams."""

import lazy_loader

import patterns as _patterns  # noqa: F401  # it finds the modules that earlier pickles name

# The public names are listed in __init__.pyi. Each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
