"""What the package raises."""

__all__ = ["FcaError", "InputError", "LimitError"]


class FcaError(Exception):
    """The base of the package's errors. The message names the cause."""


class InputError(FcaError, ValueError):
    """A file, a table or an argument cannot be used."""


class LimitError(FcaError):
    """The result would pass a stated limit. The message says what to do about it."""
