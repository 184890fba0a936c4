"""Implications and explorations as text and JSON."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fca.bits.masks import positions_of
from fca.contexts.names import checked_names
from fca.contexts.vocabulary import Vocabulary
from fca.errors import InputError
from fca.formats.source import Source
from fca.implications.closure import Pair
from fca.implications.implication import Implication, as_implication
from fca.implications.record import Accepted, Example, Record
from fca.runtime.envelope import Envelope
from fca.runtime.files import replacing
from patterns.core.saving import from_data, to_data

IMPLICATIONS = Envelope("fca-toolkit/implications", 1, "a file of implications")
EXPLORATION = Envelope("fca-toolkit/exploration", 2, "a saved exploration")

FilePath = str | os.PathLike[str]


def is_json(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".json")


def write_text(path: FilePath, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def parse_lines(source: Source) -> list[Implication]:
    """The implications of a text, one a line."""
    found = []
    for number, line in enumerate(source.lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                found.append(as_implication(line))
            except InputError as error:
                raise source.error(str(error), number) from None
    return found


def text_source(text: str) -> Source:
    source = Source("the text", {})
    source.text = text
    return source


def implications_to_json(
    vocabulary: Vocabulary, rows: Iterable[tuple[int, int, Any]], background: Sequence[Pair]
) -> str:
    members = [_pair_data(vocabulary, *row[:2]) | {"support": row[2]} for row in rows]
    return _document(IMPLICATIONS, vocabulary, background, implications=members)


def implications_from_json(
    source: Source,
) -> tuple[Vocabulary, list[tuple[int, int, Any]], list[Pair]]:
    with _opened(source, IMPLICATIONS) as (data, vocabulary, background):
        rows = [
            (*_pair(vocabulary, item), None if item["support"] is None else int(item["support"]))
            for item in data["implications"]
        ]
        return vocabulary, rows, background


def record_to_json(record: Record) -> str:
    """Version 2 adds an example's unknown attributes. Without any, the file is of version 1."""

    def data(item: Accepted | Example) -> dict[str, Any]:
        if isinstance(item, Accepted):
            return _pair_data(record.vocabulary, *item)
        attributes = _names_data(record.vocabulary, item.attributes)
        unknown = {"unknown": _names_data(record.vocabulary, item.unknown)} if item.unknown else {}
        return {"object": to_data(item.name), "attributes": attributes, **unknown}

    parts = {"examples": [*map(data, record.start)], "answers": [*map(data, record.answers)]}
    version = 2 if any(example.unknown for example in record.examples) else 1
    return _document(EXPLORATION, record.vocabulary, record.background, version=version, **parts)


def require_unchanged(record: Record, path: Path) -> None:
    """Raise if a file holds anything but the record that was last read from it or written to it."""
    if not path.is_file() or path.read_bytes() == record_to_json(record).encode():
        return
    if read_record(path) != record:
        raise InputError(
            f"another exploration has changed {path}, and saving this one would erase its "
            "answers: open the file again to go on from there"
        )


def read_record(path: FilePath) -> Record:
    with _opened(Source(path, {}), EXPLORATION) as (data, vocabulary, background):

        def example(item: Any) -> Example:
            attributes = vocabulary.mask(from_data(item["attributes"]))
            unknown = vocabulary.mask(from_data(item.get("unknown", [])))
            return Example(from_data(item["object"]), attributes, unknown & ~attributes)

        answers = tuple(
            example(item) if "object" in item else Accepted(*_pair(vocabulary, item))
            for item in data["answers"]
        )
        start = tuple(map(example, data["examples"]))
        return Record(vocabulary, tuple(background), start, answers).checked()


def holds_exploration(source: Source) -> bool:
    """Whether a file starts as a saved exploration does, whatever its name."""
    return EXPLORATION.format.encode() in source.data[:200]


def _document(
    kind: Envelope, vocabulary: Vocabulary, background: Sequence[Pair], **parts: Any
) -> str:
    data = kind.around(attributes=to_data(list(vocabulary.names)))
    if vocabulary.implied:
        data["structure"] = [_pair_data(vocabulary, *pair) for pair in vocabulary.structure()]
    data["background"] = [_pair_data(vocabulary, *pair) for pair in background]
    return json.dumps(data | parts, ensure_ascii=False) + "\n"


@contextmanager
def _opened(source: Source, kind: Envelope) -> Iterator[tuple[Any, Vocabulary, list[Pair]]]:
    """The parts that `_document` writes. Whatever is amiss in the block is blamed on the file."""
    with source.blamed(), kind.opened(source.json) as data:
        vocabulary = _vocabulary(data)
        yield data, vocabulary, [_pair(vocabulary, item) for item in data["background"]]


def _vocabulary(data: Any) -> Vocabulary:
    names = from_data(data["attributes"])
    plain = Vocabulary(checked_names(names, len(names), "attribute"))
    if "structure" not in data:
        return plain
    implied = [0] * len(names)
    for item in data["structure"]:
        specific, general = _pair(plain, item)
        for place in positions_of(general):
            implied[specific.bit_length() - 1] |= implied[place] | 1 << place
    return Vocabulary(plain.names, tuple(implied))


def _names_data(vocabulary: Vocabulary, mask: int) -> list[Any]:
    return [name if type(name) is str else to_data(name) for name in vocabulary.names_of(mask)]


def _pair_data(vocabulary: Vocabulary, premise: int, conclusion: int) -> dict[str, Any]:
    return {
        "premise": _names_data(vocabulary, premise),
        "conclusion": _names_data(vocabulary, conclusion),
    }


def _pair(vocabulary: Vocabulary, item: Any) -> Pair:
    premise, conclusion = from_data(item["premise"]), from_data(item["conclusion"])
    return vocabulary.mask(premise), vocabulary.mask(conclusion)
