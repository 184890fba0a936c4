"""Pattern structures: what a description is, and what two descriptions have in common."""

import lazy_loader

import patterns.core.moved as _moved  # noqa: F401

# The public names are listed in __init__.pyi. Each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
