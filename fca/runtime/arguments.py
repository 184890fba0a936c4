"""Checks of the arguments that many functions share."""

from __future__ import annotations

import math
from functools import partial
from numbers import Real

from fca.errors import InputError
from patterns.core import values

whole_number = partial(values.whole_number, error=InputError)


def size_cap(name: str, cap: int | None, width: int) -> int:
    """A cap on a number of attributes, which is all `width` of them if none is given."""
    return width if cap is None else min(whole_number(name, cap, 0), width)


def support_count(min_support: float, n_objects: int) -> int:
    """`min_support` as a number of objects: an int is one already, and a float is a share.

    >>> support_count(0.07, 100), support_count(7, 100)
    (7, 7)
    """
    given: object = min_support
    if isinstance(given, bool) or not isinstance(given, Real):
        raise InputError(f"min_support must be a count (int) or a share (float), not {given!r}")
    if values.is_whole(given):
        if not 0 <= min_support <= n_objects:
            raise InputError(
                f"min_support={min_support} is out of range: as a count it must be from 0 to "
                f"{n_objects}, the number of objects"
            )
        return int(min_support)
    if not 0 <= min_support <= 1:
        raise InputError(
            f"min_support={min_support} is out of range: as a share it must be from 0.0 to 1.0 "
            "(a count is a whole number)"
        )
    # Through its shortest text, so that a float32 share counts as the decimal that was typed.
    share = min_support if hasattr(min_support, "denominator") else float(str(min_support))
    return math.ceil(share * n_objects * (1 - 1e-13))
