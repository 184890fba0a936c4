"""What is written at each node."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from fca.bits.masks import positions_of
from fca.contexts.base import Concept
from fca.drawing.scene import Role, Scene, printable, text_width, wrapped
from fca.drawing.sketches import sketches
from fca.errors import InputError
from fca.lattices.order import ConceptOrder
from fca.lattices.summary import Summary
from fca.runtime.figures import figure
from patterns import BOTTOM

Labels = str | Callable[[Concept], Any] | None
Block = list[tuple[str, Role]]

STYLES = ("auto", "reduced", "full", "counts", "none")
_TOOLTIP_NAMES = 500
_NUMBERS_PER_LINE = 4
_WIDEST_LINE, _SHORT_NAME, _SHARED_LINE = 380.0, 55.0, 130.0


@dataclass(frozen=True)
class Label:
    """The lines above a node and below it, and the same unshortened."""

    above: Block
    below: Block
    tooltip: str
    reduced: bool
    is_definition: bool = False
    sketch: Scene | None = None
    """A picture of the pattern, which stands in the place of the lines above."""


class Contents:
    """The extents and intents of an order, and the part of each that is new at its node."""

    def __init__(self, order: ConceptOrder) -> None:
        self.order = order
        self.concepts = list(order)

    @cached_property
    def conditions(self) -> list[list[str]]:
        return [concept.conditions for concept in self.concepts]

    @cached_property
    def own_conditions(self) -> list[list[str]]:
        """The conditions that no parent has. The impossible pattern has none to show."""
        inherited: list[set[str]] = [set() for _ in self.concepts]
        for upper, lower in self.order.edges:
            inherited[lower].update(self.conditions[upper])
        return [
            [] if concept.intent is BOTTOM else [text for text in texts if text not in known]
            for concept, texts, known in zip(self.concepts, self.conditions, inherited, strict=True)
        ]

    @cached_property
    def own_objects(self) -> list[int]:
        """The masks of the objects that no child has."""
        masks = [concept.mask for concept in self.concepts]
        for upper, lower in self.order.edges:
            masks[upper] &= ~self.concepts[lower].mask
        return masks


def label_nodes(contents: Contents, labels: Labels, max_names: int | None) -> list[Label]:
    """A label for each concept, with the order's notes as the first lines below the node."""
    if not (labels is None or callable(labels) or (isinstance(labels, str) and labels in STYLES)):
        raise InputError(f"labels must be a function or one of {', '.join(STYLES)}, not {labels!r}")
    if max_names is not None and max_names < 1:
        raise InputError(f"max_names must be at least 1, not {max_names}")
    if labels == "auto":
        if isinstance(order := contents.order, Summary):
            return [_defined(order, concept, max_names) for concept in contents.concepts]
        pairs = zip(label_nodes(contents, "reduced", max_names), sketches(order), strict=True)
        return [replace(label, sketch=sketch) for label, sketch in pairs]
    made = []
    for place, concept in enumerate(contents.concepts):
        above, below = _names(contents, place, labels)
        note = _lines(contents.order.notes.get(concept))
        count = counted(concept.support)
        lists = [", ".join(_shortened(names, _TOOLTIP_NAMES)) for names in (above, below)]
        tooltip = "\n".join(printable(line) for line in (*lists, *note, f"({count})") if line)
        made.append(
            Label(
                _block(_shortened(above, max_names), "attribute"),
                _block(note, "note") + _block(_object_lines(below, max_names), "object"),
                tooltip,
                labels == "reduced",
            )
        )
    return made


def counted(objects: int) -> str:
    return f"{objects:,} object{'s' * (objects != 1)}"


def _defined(summary: Summary, concept: Concept, max_names: int | None) -> Label:
    """One block: the conditions that define a concept, its size, and its note."""
    conditions, note = summary.definitions[concept], _lines(summary.notes.get(concept))
    size = f"all {counted(concept.support)}"
    if concept.support < len(concept.context):
        size = f"{concept.support:,} ({figure(concept.support / len(concept.context), '.0%')})"
    shown = [printable(text) for text in _shortened(conditions, max_names)]
    if shown and max(map(text_width, shown)) <= _SHORT_NAME:
        lines = wrapped(", ".join(shown), _SHARED_LINE)
    else:
        lines = [line for text in shown for line in wrapped(text, _WIDEST_LINE)]
    block = _block(lines, "attribute") + _block([size], "object") + _block(note, "note")
    tooltip = (", ".join(conditions), *note, f"({counted(concept.support)})")
    return Label(block, [], "\n".join(map(printable, filter(None, tooltip))), False, True)


def _names(contents: Contents, place: int, labels: Labels) -> tuple[Sequence[Any], Sequence[Any]]:
    concept = contents.concepts[place]
    if callable(labels):
        given = labels(concept)
        sides = given if isinstance(given, dict) else {"above": given}
        if not set(sides) <= {"above", "below"}:
            raise InputError(f"a label's keys must be 'above' and 'below', not {list(sides)}")
        return _lines(sides.get("above")), _lines(sides.get("below"))
    if labels == "reduced":
        objects = concept.context.objects
        own = [objects[row] for row in positions_of(contents.own_objects[place])]
        return contents.own_conditions[place], own
    if labels == "full":
        return contents.conditions[place], concept.extent
    if labels == "counts":
        return contents.own_conditions[place], [f"{concept.support:,}"]
    return [], []


def _lines(given: Any) -> list[str]:
    if given is None:
        return []
    if isinstance(given, set | frozenset):
        return sorted(map(str, given))
    if isinstance(given, list | tuple):
        return [str(line) for line in given]
    return str(given).splitlines()


def _shortened(names: Sequence[Any], most: int | None) -> list[str]:
    if most is None or len(names) <= most:
        return [str(name) for name in names]
    shown = max(most - 1, 1)
    return [*map(str, names[:shown]), f"+{len(names) - shown:,} more"]


def _object_lines(names: Sequence[Any], most: int | None) -> list[str]:
    """A name a line, except that numbered objects share their lines."""
    texts = _shortened(names, most)
    if not all(isinstance(name, int) for name in names):
        return texts
    starts = range(0, len(texts), _NUMBERS_PER_LINE)
    return [", ".join(texts[start : start + _NUMBERS_PER_LINE]) for start in starts]


def _block(lines: list[str], role: Role) -> Block:
    return [(printable(line), role) for line in lines]
