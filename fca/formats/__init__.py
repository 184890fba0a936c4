"""Reading and writing files: one module for each format, and a registry of them."""

from fca.formats.reading import read, read_table
from fca.formats.writing import write

__all__ = ["read", "read_table", "write"]
