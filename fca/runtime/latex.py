"""A user's text in LaTeX."""

from __future__ import annotations

import re
import unicodedata

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi _ pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega"
)
_MATHS = {
    **{chr(code): name for code, name in enumerate(_GREEK.split(), ord("α")) if name != "_"},
    **{"Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Ξ": "Xi", "Π": "Pi"},
    **{"Σ": "Sigma", "Φ": "Phi", "Ψ": "Psi", "Ω": "Omega", "≤": "leq", "≥": "geq", "≠": "neq"},
    **{"≈": "approx", "∞": "infty", "∈": "in", "∉": "notin", "⊂": "subset", "⊆": "subseteq"},
    **{"∩": "cap", "∪": "cup", "∧": "wedge", "∨": "vee", "⊓": "sqcap", "⊔": "sqcup", "⊥": "bot"},
    **{"⊤": "top", "∅": "emptyset", "⟨": "langle", "⟩": "rangle", "⇒": "Rightarrow"},
    **{"↔": "leftrightarrow", "≡": "equiv", "✓": "surd"},
}
_COMMANDS = {
    **{"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "<": "less", ">": "greater"},
    **{"|": "bar", '"': "quotedbl", "'": "quotesingle", "`": "asciigrave"},
}
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{} "}
    | {character: f"\\text{name}{{}}" for character, name in _COMMANDS.items()}
    | {character: f"\\ensuremath{{\\{name}}}" for character, name in _MATHS.items()}
    | {"−": r"\ensuremath{-}"}
)
_LIGATURE = re.compile(r"([-,])(?=\1)|(f)(?=[fil])")
_FORMULA = re.compile(r"(\$(?:[^$\\]|\\.)+\$)")


def escaped(text: str, math: bool = False) -> str:
    r"""LaTeX that prints a text as it is. With `math`, each part between two $ is a formula.

    >>> print(escaped("$x_1$ & y"), escaped("$x_1$ & y", math=True))
    \$x\_1\$\ \&\ y $x_1$\ \&\ y
    """
    parts = _FORMULA.split(text) if math else [text]
    return "".join(part if place % 2 else _plain(part) for place, part in enumerate(parts))


def _plain(text: str) -> str:
    parted = _LIGATURE.sub(lambda pair: pair[0] + "\0", unicodedata.normalize("NFC", text))
    return parted.translate(_ESCAPES).replace("\0", r"\kern0pt{}")
