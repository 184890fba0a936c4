"""All compiled code: arrays in and out. Importing a module that has a kernel loads Numba."""

LOADED: set[str] = set()  # the modules in which `compiler.kernel` has made a kernel


def kernels_are_loaded(module: str | None = None) -> bool:
    """Whether an earlier job has loaded the kernels of a module of this folder, or of any.

    If so, even a small job is quicker on those than in Python.
    """
    return module in LOADED if module else bool(LOADED)
