"""conexp-clj's default format: a title line, and `{:context [objects attributes pairs]}`."""

from __future__ import annotations

import re
from typing import Any

from fca.contexts.context import Context
from fca.formats.markup import MAX_DEPTH
from fca.formats.parts import listed, natural_order, texts
from fca.formats.source import Source
from fca.runtime.envelope import expecting

TITLE = "conexp-clj simple"

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|;.*|#\{|\\.[^\s,()\[\]{}"]*|[^\s,()\[\]{}";]+|[^\s,]')
_CLOSERS = {"(": ")", "[": "]", "{": "}", "#{": "}"}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}


def recognises(source: Source) -> bool:
    return source.text.lstrip().startswith(TITLE)


def read(source: Source) -> Context:
    if not recognises(source):
        raise source.error(f"the file does not start with {TITLE!r}", 1)
    with expecting("a context of conexp-clj"):
        [entries] = _forms(source)
        parts = dict(zip(entries[::2], entries[1::2], strict=True))
        objects, attributes, pairs = map(listed, parts[":context"])
        rows: dict[str, list[str]] = {name: [] for name in _names(objects, "object")}
        for name, attribute in map(listed, pairs):
            rows[_text(name)].append(_text(attribute))
    return Context.from_sets(rows, _names(attributes, "attribute"))


def _forms(source: Source) -> list[Any]:
    """The tokens after the title, with a list for each collection."""
    stack: list[tuple[str, list[Any]]] = [("", [])]
    for token in _TOKEN.findall(source.text.lstrip().removeprefix(TITLE)):
        if token in _CLOSERS:
            stack.append((_CLOSERS[token], []))
            if len(stack) > MAX_DEPTH:
                raise source.error("the brackets are nested too deeply")
        elif token == stack[-1][0]:
            items = stack.pop()[1]
            stack[-1][1].append(items)
        elif token in (")", "]", "}", '"'):
            raise source.error(f"a {token} has no partner")
        elif token[0] != ";":
            stack[-1][1].append(token)
    if len(stack) > 1:
        raise source.error("the file ends before its brackets are closed")
    return stack[0][1]


def _names(forms: list[Any], kind: str) -> list[str]:
    """The names of a set, which has no order."""
    return natural_order(texts(map(_text, forms), kind))


def _text(form: Any) -> str:
    if isinstance(form, list):
        return f"[{' '.join(map(_text, form))}]"
    if form[0] == '"':
        return re.sub(r"\\(u[0-9a-fA-F]{4}|.)", _unescaped, form[1:-1])
    return form.removeprefix("\\")


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, code)
