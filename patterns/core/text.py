"""How wide a text is in a picture."""

import unicodedata

# In ems, and generous: they hold for DejaVu Sans, the widest of the usual fallback fonts.
_WIDTHS = {
    character: width
    for characters, width in {
        "'ijl": 0.28,
        " ,./:;I\\f|": 0.35,
        "!()-[]rt": 0.41,
        '"*?JL_`csz': 0.54,
        "$0123456789EFPTYabdeghknopquvxy{}": 0.63,
        "ABCKRSVXZ": 0.7,
        "#&+<=>DGHNOQU^w~": 0.84,
        "%@MWm": 1.0,
    }.items()
    for character in characters
}


def width_in_ems(text: str) -> float:
    """An upper estimate, since the reader's font is not known."""
    return sum(_WIDTHS.get(character) or _rare_width(character) for character in text)


def _rare_width(character: str) -> float:
    base = unicodedata.normalize("NFD", character)[0]
    if unicodedata.east_asian_width(character) in "WF":
        return 1.25 if unicodedata.category(character) == "So" else 1.02
    return _WIDTHS.get(base, 0.75 if base.islower() and not base.isascii() else 1.1)
