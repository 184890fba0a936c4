"""A value for each concept, shown as the colour or the size of its node."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.masks import mask_of_flags
from fca.contexts.base import Concept
from fca.drawing.scene import PAPER, Fills
from fca.errors import InputError
from fca.lattices.indices import concept_index
from fca.lattices.order import ConceptOrder
from fca.lattices.summary import Summary
from fca.runtime.figures import figure
from patterns.core.values import is_missing, plain, sort_key

Values = str | Iterable[Any] | Mapping[Any, Any] | Callable[[Concept], Any]
Highlight = Concept | str | Iterable[Concept | int | str]

_RADIUS = 6.0
_PAINTED_RADIUS = 8.5
_SMALLEST, _LARGEST = 4.0, 15.0
_RISING = ("#fdf3c4", "#a5d9b4", "#45a9c0", "#2a62a8", "#1c2868")
_DIVERGING = ("#2462a8", "#8fbcdb", "#f4f1ec", "#f0a070", "#b8302c")
_DISTINCT = (
    *("#3274b5", "#f0a030", "#2f9e77", "#d1493f", "#8d6bb8"),
    *("#7cc4ea", "#8a5a3c", "#e996c4", "#c9cf4a", "#17545e"),
)
_OTHER = "#a6abb3"
_RAMP_STEPS = 40


@dataclass(frozen=True)
class Key:
    """One part of the legend: (caption, colour, radius) samples, or a ramp between captions."""

    title: str
    samples: tuple[tuple[str, str, float], ...] = ()
    ramp: tuple[str, ...] = ()
    ends: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Paint:
    """The radii of the nodes, their fills unless they have no colour, and the legend."""

    radii: NDArray[np.float64]
    fills: list[Fills] | None
    keys: list[Key]


def paint(
    order: ConceptOrder, color: Values | None, size: Values | None, classes: Any, legend: str | bool
) -> Paint:
    """Apply the options of that name of `Diagram`."""
    if color is not None and classes is not None:
        raise InputError("give color or classes, not both: each fills the nodes")
    fills, keys = None, []
    if classes is not None or color is not None or order.values:
        values = order.values if color is None else color
        fills, key = _colours(order, values) if classes is None else _shares(order, classes)
        if isinstance(order, Summary) and color is None and classes is None:
            key = replace(key, title=order.legend)
        keys.append(replace(key, title=legend) if isinstance(legend, str) else key)
    radii = np.full(len(order), _RADIUS if fills is None else _PAINTED_RADIUS)
    if size is not None:
        radii, key = _radii(order, size)
        keys.append(key)
    elif isinstance(order, Summary):  # its labels give the sizes, so they need no key
        shares = order.supports / max(len(order.context), 1)
        radii = np.sqrt(_PAINTED_RADIUS**2 / 2 + (_LARGEST**2 - _PAINTED_RADIUS**2 / 2) * shares)
    return Paint(radii, fills, [] if legend is False else keys)


def highlighted(order: ConceptOrder, chosen: Highlight) -> set[int]:
    """The places of concepts that are given as such, by index, or by a name that they have."""
    is_single = isinstance(chosen, Concept | str) or not isinstance(chosen, Iterable)
    items: list[Any] = [chosen] if is_single else list(chosen)
    try:
        places = {order._place(item) for item in items if not isinstance(item, str)}
    except IndexError:
        raise InputError(f"highlight has an index past the {len(order):,} concepts") from None
    return places.union(*(_having(order, item) for item in items if isinstance(item, str)))


def _having(order: ConceptOrder, name: str) -> list[int]:
    rows = mask_of_flags([str(other) == name for other in order.context.objects])
    defined = order.definitions if isinstance(order, Summary) else {}
    places = [
        place
        for place, concept in enumerate(order)
        if concept.mask & rows or name in defined.get(concept, ()) or name in concept.conditions
    ]
    if not places:
        raise InputError(f"highlight: no concept has an object or an attribute {name!r}")
    return places


def _colours(order: ConceptOrder, color: Values) -> tuple[list[Fills], Key]:
    """Numbers go on a ramp, which diverges if one is negative. Anything else is a category."""
    title, values = _per_concept(order, color, "color")
    present = [value for value in values if value is not None]
    if not all(isinstance(value, Real) and not isinstance(value, bool) for value in present):
        palette = _palette(present)
        return [((palette.get(value, PAPER), 1.0),) for value in values], _key(title, palette)
    numbers, low, high = _numbers(values)
    stops = _RISING
    if low < 0:
        high = max(high, -low)
        stops, low = _DIVERGING, -high
    if low == high:
        samples = ((_number(low), stops[2], _RADIUS),) if present else ()
        return [((PAPER if v is None else stops[2], 1.0),) for v in values], Key(title, samples)
    colours = [PAPER if np.isnan(x) else _mix(stops, (x - low) / (high - low)) for x in numbers]
    ramp = tuple(_mix(stops, share) for share in np.linspace(0, 1, _RAMP_STEPS))
    key = Key(title, ramp=ramp, ends=(_number(low), _number(high)))
    return [((colour, 1.0),) for colour in colours], key


def _shares(order: ConceptOrder, classes: Any) -> tuple[list[Fills], Key]:
    """Each node as a pie of its objects' classes."""
    objects = order.context.objects
    by_name = isinstance(classes, Mapping) or (
        hasattr(classes, "keys") and set(classes.keys()) == set(objects)
    )
    given = [classes.get(name) for name in objects] if by_name else list(classes)
    if isinstance(classes, str) or len(given) != len(objects):
        raise InputError(f"classes needs one label for each of the {len(objects):,} objects")
    labels = [None if is_missing(label) else plain(label) for label in given]
    palette = _palette([label for label in labels if label is not None])
    colours = np.array([palette.get(label, PAPER) for label in labels])
    members = {c: mask_of_flags(colours == c) for c in (*dict.fromkeys(palette.values()), PAPER)}
    fills = []
    for concept in order:
        counts = {colour: (concept.mask & mask).bit_count() for colour, mask in members.items()}
        shares = tuple((colour, n / concept.support) for colour, n in counts.items() if n)
        fills.append(shares or ((PAPER, 1.0),))
    return fills, _key(str(getattr(classes, "name", None) or "class"), palette)


def _radii(order: ConceptOrder, size: Values) -> tuple[NDArray[np.float64], Key]:
    """Radii, such that a node's area grows in step with the magnitude of its value."""
    title, values = _per_concept(order, size, "size")
    for value in values:
        if not (value is None or isinstance(value, Real)):
            raise InputError(f"size needs numbers, not {value!r}")
    numbers, low, high = _numbers([None if value is None else abs(value) for value in values])

    def radius(number: Any) -> Any:
        return np.sqrt(_SMALLEST**2 + (_LARGEST**2 - _SMALLEST**2) * number / (high or 1))

    ends = dict.fromkeys((low, high))
    samples = tuple((_number(number), PAPER, float(radius(number))) for number in ends)
    return radius(np.nan_to_num(numbers)), Key(title, samples)


def _per_concept(order: ConceptOrder, given: Values, option: str) -> tuple[str, list[Any]]:
    """A title for the legend, and each concept's value or `None`."""
    values: Any
    if isinstance(given, str):
        title, values = given, order.supports if given == "support" else concept_index(order, given)
    elif isinstance(given, Mapping):
        title = ""
        values = [given.get(concept, given.get(place)) for place, concept in enumerate(order)]
    elif callable(given):
        name = getattr(given, "__name__", "")
        title, values = name.replace("_", " ") if name.isidentifier() else "", map(given, order)
    elif isinstance(given, Iterable):
        title, values = str(getattr(given, "name", None) or ""), given
    else:
        raise InputError(f"{option} must be a name, a function or a list of values, not {given!r}")
    listed = [None if is_missing(value) else plain(value) for value in values]
    if len(listed) != len(order):
        raise InputError(f"{option} has {len(listed):,} values for {len(order):,} concepts")
    return title, listed


def _numbers(values: list[Any]) -> tuple[NDArray[np.float64], float, float]:
    """The values, with infinite ones moved to the ends of the finite range, and that range."""
    numbers = np.array(values, float)
    finite = numbers[np.isfinite(numbers)].tolist() or [0.0]
    return numbers.clip(min(finite), max(finite)), min(finite), max(finite)


def _palette(labels: list[Any]) -> dict[Any, str]:
    """A colour for each label. Past the colours that can be told apart, the rarest share a grey."""
    counts = Counter(sorted(labels, key=sort_key))
    common = sorted((label for label, _ in counts.most_common(len(_DISTINCT))), key=sort_key)
    own = dict(zip(common, _DISTINCT, strict=False))
    return own | {label: _OTHER for label in counts if label not in own}


def _key(title: str, palette: dict[Any, str]) -> Key:
    captions = {colour: "other" if colour == _OTHER else str(v) for v, colour in palette.items()}
    return Key(title, tuple((caption, colour, _RADIUS) for colour, caption in captions.items()))


def _mix(stops: tuple[str, ...], share: float) -> str:
    channels = zip(*(bytes.fromhex(stop[1:]) for stop in stops), strict=True)
    places = np.linspace(0, 1, len(stops))
    return "#" + bytes(round(np.interp(share, places, channel)) for channel in channels).hex()


def _number(value: float) -> str:
    return f"{value:,.0f}" if 100 <= abs(value) < 1e9 else figure(value, ".3g")
