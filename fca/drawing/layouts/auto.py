"""The default layout."""

from fca.drawing.layouts.layered import layered as auto

__all__ = ["auto"]
