"""What the package raises."""

__all__ = ["PatternError"]


class PatternError(ValueError):
    """A value, a pattern or a structure cannot be used. The message names the cause."""
