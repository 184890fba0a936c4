"""FIMI transactions: one object on each line, as the numbers of its attributes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.contexts.context import Context
from fca.errors import InputError
from fca.formats.parts import crosses_of, distinct, require_used
from fca.formats.source import Source

BLOCK = 1 << 18
MAX_DIGITS = 18
COMMENTS = re.compile(r"(?:\s*+[#%@].*\n*)*+")
LATER_COMMENT = re.compile(r"^[ \t]*[#%@].*\n", re.M)
ITEM_NAME = re.compile(r"^[ \t]*@ITEM=([0-9]{1,18})=(.*\S)", re.M)


def recognises(source: Source) -> bool:
    return bool(
        re.fullmatch(rf"{COMMENTS.pattern}\s*+[0-9](?:[0-9 \t\n]++|(?<=\n)[#%@].*)*+", source.text)
    )


def read(source: Source) -> Context:
    text = source.text
    start = COMMENTS.match(text).end()  # type: ignore[union-attr]  # it matches the empty text
    end = len(text.rstrip("\n"))  # an empty line is an object, but not at the end
    lengths, items = [np.empty(0, np.int64)], [np.empty(0, np.int32)]
    codes: dict[int, int] = {}
    while start < end:
        stop = text.find("\n", start + BLOCK, end)
        stop = end if stop < 0 else stop
        counts, numbers = _parse(source, start, stop)
        found, inverse = np.unique(numbers, return_inverse=True)
        known = np.array([codes.setdefault(item, len(codes)) for item in found.tolist()], np.int32)
        lengths.append(counts)
        items.append(known[inverse])
        start = stop + 1
    ranks = np.argsort(np.argsort(list(codes))).astype(np.int32)
    columns = np.concatenate([ranks[block] for block in items])
    incidence = Incidence.from_lengths(np.concatenate(lengths), columns, len(codes))
    if not codes and text.strip():
        raise source.error("the file holds comments, but no items")
    return Context(incidence, None, _names(source, sorted(codes)))


def write(context: Context) -> Iterator[str]:
    advice = "it holds only numbers; use context.numbered(), or fca convert --numbered"
    items = list(map(str, context.attributes))
    for place, name in enumerate(context.objects):
        if str(name) != str(place):
            raise InputError(f"it cannot hold the object name {name!r}: {advice}")
    for item in items:
        if not re.fullmatch(f"0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}}", item):
            raise InputError(f"it cannot hold the attribute name {item!r}: {advice}")
    require_used(context)
    for places in crosses_of(context):
        yield (" ".join(map(items.__getitem__, places)) or " ") + "\n"


def _names(source: Source, items: list[int]) -> list[Any]:
    """The items under the names that SPMF's lines `@ITEM=1=tea` give them, if there are any."""
    if "@ITEM=" not in source.text:
        return list(items)
    names = {int(item): name.strip() for item, name in ITEM_NAME.findall(source.text)}
    return distinct(source, [names.get(item, str(item)) for item in items], None, "item")


def _parse(source: Source, start: int, stop: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """How many items each line of a block has, and all the items."""
    block = source.text[start:stop]
    lines = f"{block}\n"
    if any(sign in block for sign in "#%@"):
        lines = LATER_COMMENT.sub("", lines)
    chars = np.frombuffer(f" {lines}".encode(), np.uint8)
    digits = chars - ord("0") < 10
    ends = chars == ord("\n")
    firsts, lasts = np.flatnonzero(digits[1:] != digits[:-1]).reshape(-1, 2).T
    clean = (digits | ends | (chars == ord(" ")) | (chars == ord("\t"))).all()
    if not clean or (lasts - firsts > MAX_DIGITS).any():
        raise _fault(source, start, block)
    numbers = np.fromstring(lines, np.int64, len(firsts), sep=" ")
    return np.diff(firsts.searchsorted(np.flatnonzero(ends)), prepend=0), numbers


def _fault(source: Source, start: int, block: str) -> InputError:
    blanked = LATER_COMMENT.sub(lambda comment: " " * len(comment[0]), f"{block}\n")
    words = re.finditer(r"[^ \t\n]+", blanked)
    word = next(w for w in words if not re.fullmatch(f"[0-9]{{1,{MAX_DIGITS}}}", w[0]))
    return source.error(
        f"{word[0]!r:.40} is not an item: a FIMI file holds whole numbers between spaces; "
        "for other items, give --format baskets",
        source.text.count("\n", 0, start + word.start()) + 1,
    )
