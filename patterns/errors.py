"""What the package raises."""

from __future__ import annotations

from typing import Any

__all__ = ["LawError", "PatternError", "PatternLimitError"]


class PatternError(ValueError):
    """A value, a pattern or a structure cannot be used. The message names the cause."""


class PatternLimitError(PatternError):
    """Values have more sub-patterns than a stated limit. The message names the bound to lower."""


class LawError(PatternError):
    """A structure or a projection breaks a law.

    Attributes:
        law: the law's name, such as "commutative".
        values: the fewest and smallest of the given values that were found to show it.
    """

    def __init__(self, message: str, law: str = "", values: tuple[Any, ...] = ()) -> None:
        super().__init__(message)
        self.law = law
        self.values = values
