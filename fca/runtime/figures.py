"""Shares and ratios as text."""

from __future__ import annotations

MOST_DIGITS = 12


def figure(value: float, spec: str = ".4g") -> str:
    """`format(value, spec)`, with more digits where it would pass for exactly 0 or 1.

    >>> figure(2 / 3), figure(48841 / 48842), figure(0.998, ".0%"), figure(1.0)
    ('0.6667', '0.99998', '99.8%', '1')
    """
    one = 100 if spec.endswith("%") else 1
    for digits in range(int(spec[1:-1]), MOST_DIGITS):
        text = format(value, f".{digits}{spec[-1]}")
        if float(text.removesuffix("%")) not in (0, one):
            return text
    return format(value, spec)
