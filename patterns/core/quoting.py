"""Labels inside conditions, written so that none can be taken for a part of the condition."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any

from patterns.core.values import show, sort_key

UNCLEAR = re.compile(r"""[<>=!{},"\x00-\x1f]|^['\s]|\s$|^$|(^| )and( |$)""")


def quoted(label: Any) -> str:
    """A label as `show` writes it, but as a JSON string if it is text that could be misread.

    >>> print(*map(quoted, ["used car", ">=200", "rock and roll", "", 3.0]))
    used car ">=200" "rock and roll" "" 3
    """
    is_unclear = isinstance(label, str) and UNCLEAR.search(label)
    return json.dumps(label, ensure_ascii=False) if is_unclear else show(label)


def quoted_set(labels: Iterable[Any]) -> str:
    """Labels in braces, in a fixed order."""
    return "{" + ", ".join(map(quoted, sorted(labels, key=sort_key))) + "}"
