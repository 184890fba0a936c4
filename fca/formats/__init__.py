"""Reading and writing files: one module for each format, and a registry of them."""
