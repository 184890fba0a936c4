"""The one reader of conditions, as the toolkit prints them and as people type them."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import numpy as np

from fca.contexts.fields import OPERATOR, Condition, Field, Flags, unprojected
from fca.contexts.phrases import Glossary, Unreadable, hint, read_all, unquoted
from fca.errors import InputError
from patterns import ANY, BOTTOM, Column, Described, PatternError
from patterns.core.values import Extreme

_ALONE = re.compile(r"[\s{]*(x\b|⊥|}?$)")
"""How conditions start where the context has no columns, and so calls its values x."""


def attribute_places(given: Any, places: dict[Any, int]) -> list[int]:
    """The positions of attributes that are given by their names, by their texts or in one text."""
    if isinstance(given, Mapping) and not all(given.values()):
        raise InputError("a concept is asked for by attributes that its objects have, not lack")
    names = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    with suppress(KeyError, TypeError):
        return [places[name] for name in names]
    return [places[name] for name in named(names, places, "attribute")]


def named(given: Iterable[Any], known: Iterable[Hashable], kind: str) -> list[Any]:
    """The known names that are given as they are, or in texts that list one or more."""
    names = dict.fromkeys(known)
    glossary = Glossary((str(name), name) for name in names)

    def read(text: str) -> Hashable:
        for name in glossary[text]:
            return name
        raise Unreadable(lambda: f"there is no {kind} {text.strip()!r}{hint(text, glossary.exact)}")

    found = []
    for name in given:
        if isinstance(name, Hashable) and name in names:
            found.append(name)
        elif isinstance(name, str):
            found += read_all(name, read)
        else:
            raise InputError(f"there is no {kind} {name!r}")
    return found


def reader_of(described: Described) -> ConditionReader:
    """The reader of some descriptions. It stays with them, and out of their pickles."""
    return vars(described).setdefault("_reader", ConditionReader(described))


class ConditionReader:
    """Finds the rows of a pattern context that are asked for.

    A question is a pattern; a mapping from columns to patterns, values, ranges or lists of
    alternatives; or conditions, as one text or as a list of texts.
    """

    def __init__(self, described: Described) -> None:
        self._described = described
        self._is_table = hasattr(unprojected(described.structure), "factors")

    def is_pattern(self, question: Any) -> bool:
        if self._is_table:
            return isinstance(question, Extreme | type(self._described.structure.top))
        return self._fields[()].is_pattern(question)

    def rows(self, question: Any) -> Flags:
        if self.is_pattern(question):
            if isinstance(question, str):  # patterns are texts here, but it may yet be conditions
                with suppress(PatternError):
                    if (rows := self._described.having(question)).any():
                        return rows
                with suppress(InputError):
                    return self._all(read_all(question, self._read))
            return self._described.having(question)
        if self._is_table and isinstance(question, Mapping):
            return self._all(self._of_mapping(question, (), unprojected(self._described.structure)))
        if self._is_text(question):
            return self._all(read_all(question, self._read))
        if self._is_table:
            raise PatternError(
                "a table is asked with conditions, such as 'age >= 30', or with a pattern that "
                f"maps columns to patterns, not with {question!r}"
            )
        return self._fields[()].given(question).rows

    def patterns(self, conditions: str | Iterable[str]) -> list[Any]:
        """A pattern for each condition."""
        found = read_all(conditions, lambda text: (self._read(text), text))
        return [BOTTOM if one is None else one.as_pattern(text) for one, text in found]

    def _is_text(self, question: Any) -> bool:
        """Whether it is conditions. Alone in a context, ranked labels and dates are also texts."""
        texts = question if isinstance(question, list | tuple | set) else [question]
        if not all(isinstance(text, str) for text in texts):
            return False
        if self._is_table or not self._fields[()].is_ordered:
            return self._is_table or isinstance(question, str | list)
        return not texts or any(_ALONE.match(text) for text in texts)

    def _all(self, conditions: Iterable[Condition | None]) -> Flags:
        rows = np.ones(len(self._described), bool)
        for condition in conditions:
            rows &= False if condition is None else condition.rows
        return rows

    def _of_mapping(
        self, question: Mapping[Any, Any], path: tuple[Any, ...], product: Any
    ) -> Iterator[Condition]:
        for name, value in question.items():
            if name not in product.columns:
                known = map(str, product.columns)
                raise PatternError(f"there is no column {name!r}{hint(str(name), known)}")
            if field := self._fields.get((*path, name)):
                yield field.given(value)
            elif isinstance(value, Mapping):
                yield from self._of_mapping(
                    value, (*path, name), unprojected(product.columns[name])
                )
            elif value is not ANY:
                raise PatternError(f"the column {name!r} maps columns to patterns, not {value!r}")

    def _read(self, text: str) -> Condition | None:
        """One condition, or `None` for the one that nothing meets."""
        if text.strip() == str(BOTTOM):
            return None
        failure = None
        for field, operator, value in self._comparisons(text):
            try:
                return field.printed(text) or field.compared(operator, value)
            except Unreadable as error:
                failure = failure or error
        if failure is None or not self._is_table:
            for field in self._fields.values():
                if found := field.printed(text):
                    return found
        if unquoted(text) != text.strip():
            with suppress(Unreadable):
                return self._read(unquoted(text))
        raise failure or Unreadable(partial(self._why_not, text.strip()))

    def _comparisons(self, text: str) -> Iterator[tuple[Field, str, str]]:
        """Each way to take a text as a column, an operator and a value."""
        for found in OPERATOR.finditer(text):
            for field in self._by_name[text[: found.start()]]:
                yield field, found[0], text[found.end() :]
        if not self._is_table:
            yield self._fields[()], "=", text
        yield from ((field, "=", "true") for field in self._by_name[text] if field.is_cross)

    def _why_not(self, text: str) -> str:
        if any(self._by_name[part] for part in OPERATOR.split(text)[1:]):
            return f"in {text!r}, put the column first; a range is two conditions: 'x >= 1, x <= 5'"
        if found := OPERATOR.search(text):
            name = text[: found.start()].strip()
            return f"there is no column {name!r}{hint(name, self._by_name.exact)}"
        name = text if self._by_name[text] else next(iter(self._by_name.exact), "x")
        return (
            f"{text!r} is no condition: write a column, then one of =, !=, <, <=, >, >= and in, "
            f"then a value, as in '{name} = ...'"
        )

    @cached_property
    def _by_name(self) -> Glossary[Field]:
        return Glossary(("x" if f.name is None else f.name, f) for f in self._fields.values())

    @cached_property
    def _fields(self) -> dict[tuple[Any, ...], Field]:
        """The fields by their paths, which are longer than one in a product of products."""
        described = self._described
        if hasattr(described.structure, "factors"):
            return dict(_fields_of(described, np.arange(len(described)), (), lambda part: part))
        return dict(_field_or_more(described.columns[0], (), lambda part: part))


Lift = Callable[[Any], Any]
Fields = Iterator[tuple[tuple[Any, ...], Field]]


def _fields_of(table: Described, codes: Any, path: tuple[Any, ...], lift: Lift) -> Fields:
    for place, (name, column) in enumerate(
        zip(table.structure.columns, table.columns, strict=True)
    ):
        yield from _field_or_more(
            Column(column.structure, column.distinct, column.codes[codes]),
            (*path, name),
            lambda part, place=place: lift(table.lift(place, part)),  # type: ignore[misc]
        )


def _field_or_more(column: Column, path: tuple[Any, ...], lift: Lift) -> Fields:
    inner = unprojected(column.structure)
    if hasattr(inner, "factors"):
        yield from _fields_of(Described.of(inner, column.distinct), column.codes, path, lift)
    else:
        yield path, Field(".".join(map(str, path)) if path else None, column, lift)
