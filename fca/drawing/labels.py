"""What is written at each node."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fca.bits.masks import positions_of
from fca.contexts.base import Concept
from fca.drawing.scene import Role, printable
from fca.errors import InputError
from fca.lattices.order import ConceptOrder
from patterns import BOTTOM

Labels = str | Callable[[Concept], Any] | None
Block = list[tuple[str, Role]]

STYLES = ("reduced", "full", "counts", "none")
_TOOLTIP_NAMES = 500
_NUMBERS_PER_LINE = 4


@dataclass(frozen=True)
class Label:
    """The lines above a node and below it, and the same unshortened."""

    above: Block
    below: Block
    tooltip: str
    reduced: bool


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
    made = []
    for place, concept in enumerate(contents.concepts):
        above, below = _names(contents, place, labels)
        note = _lines(contents.order.notes.get(concept))
        count = f"{concept.support:,} object{'s' * (concept.support != 1)}"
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
