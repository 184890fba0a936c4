"""Reading and writing files: one module for each format, and a registry of them."""

from fca.formats.reading import read, read_table
from fca.formats.spmf import read_spmf
from fca.formats.tu import read_tu
from fca.formats.writing import write

__all__ = ["read", "read_spmf", "read_table", "read_tu", "write"]
