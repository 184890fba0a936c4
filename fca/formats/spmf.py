"""SPMF sequences: on each line, itemsets that each end in `-1`, and then `-2`.

Labelled files put a class before the first itemset.
"""

from __future__ import annotations

import os
import re
from collections.abc import Hashable
from itertools import islice
from typing import Any

from fca.contexts.pattern_context import PatternContext
from fca.formats.source import Source
from patterns import Sequences

__all__ = ["read_spmf"]

ENOUGH_LINES = 10
ITEM_NAME = re.compile(r"@ITEM=([^=]+)=(.*)")
TIME_STAMP = re.compile(r"<\d+>")

Line = list[list[str]]


def read_spmf(
    path: str | os.PathLike[str], *, labelled: bool | None = None, encoding: str | None = None
) -> tuple[list[list[frozenset[Hashable]]], list[Any] | None]:
    """The sequences of an SPMF file as lists of itemsets, and the class of each, or `None`.

    Items and classes are whole numbers, or else text. A line `@ITEM=1=name` names an item. Other
    lines that start with `@`, `#` or `%` are skipped, and so are time stamps such as `<3>`.

    Args:
        path: the file.
        labelled: whether each line starts with a class. By default the file must leave no doubt.
        encoding: for text that is not UTF-8, UTF-16 or Windows-1252.

    Raises:
        InputError: if a line is damaged, or if its first number may or may not be a class.
    """
    return _sequences(Source(path, {"encoding": encoding}), labelled)


def recognises(source: Source) -> bool:
    lines = islice(filter(_holds_data, source.lines), ENOUGH_LINES)
    words = [line.split() for line in lines]
    return all(line[-1] == "-2" for line in words) and any("-1" in line for line in words)


def read(source: Source) -> PatternContext:
    labelled = {"spmf": False, "spmf-labelled": True}.get(str(source.options.get("format")).lower())
    sequences, _ = _sequences(source, labelled)
    return PatternContext(sequences, source.options.get("structure") or Sequences())


def _sequences(
    source: Source, labelled: bool | None
) -> tuple[list[list[frozenset[Hashable]]], list[Any] | None]:
    names = {m[1]: m[2] for line in source.lines if (m := ITEM_NAME.match(line.strip()))}
    numbered = [(number, line) for number, line in enumerate(source.lines, 1) if _holds_data(line)]
    lines = {number: _itemsets(source, number, line) for number, line in numbered}
    classes = None
    if _has_classes(source, list(lines.values())) if labelled is None else labelled:
        for number, line in lines.items():
            if not line[0]:
                raise source.error("the line does not start with a class", number)
        classes = [line[0].pop(0) for line in lines.values()]
        if all(isinstance(_item(word), int) for word in classes):
            classes = list(map(_item, classes))
    sequences = [
        [frozenset(names.get(word) or _item(word) for word in words) for words in line if words]
        for line in lines.values()
    ]
    return sequences, classes


def _holds_data(line: str) -> bool:
    return line.strip()[:1] not in ("", "#", "%", "@")


def _itemsets(source: Source, number: int, line: str) -> Line:
    """The words before each `-1`, and those after the last."""
    *words, last = line.split()
    if last != "-2" or "-2" in words:
        raise source.error("a line holds one sequence, and must end with -2", number)
    itemsets: Line = [[]]
    for word in words:
        if word == "-1":
            itemsets.append([])
        elif not TIME_STAMP.fullmatch(word):
            itemsets[-1].append(word)
    return itemsets


def _has_classes(source: Source, lines: list[Line]) -> bool:
    """True if many lines agree that the first itemset, and no other, has a word too many."""
    spare = [len(line[0]) - (len(line) > 1) for line in lines]  # an empty sequence is a bare class
    if not spare or min(spare) < 1:
        return False
    single = max(spare) == 1 and all(len(words) <= 1 for line in lines for words in line[1:])
    if single and len(lines) >= ENOUGH_LINES:
        return True
    raise source.error(
        "the first word of each line may be a class or an item; say which with labelled=True or "
        "False, or with --format spmf-labelled or spmf"
    )


def _item(word: str) -> Any:
    return int(word) if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", word) else word
