"""All compiled code: arrays in and out. Importing a module here loads Numba."""
