"""Test the laws of a meet and of a projection on example values."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

from patterns.checks.equality import advice
from patterns.core.hooks import describe_all, require_hashable, require_structure
from patterns.core.protocols import Projection, Structure
from patterns.core.values import sort_key
from patterns.errors import LawError, PatternError

__all__ = ["check_laws", "check_projection"]

MAX_CASES = 30_000
MAX_MEETS = 200


class Sample(NamedTuple):
    """A pattern, with the values whose descriptions meet in it."""

    pattern: Any
    values: tuple[Any, ...]


Law = Callable[..., str | None]
"""Takes some patterns, and says what is wrong with them, if anything is."""


def check_laws(structure: Structure, values: Iterable[Any], *, max_cases: int = MAX_CASES) -> None:
    """Check that `meet` is idempotent, commutative and associative.

    The laws are tried on the descriptions of the values and on meets of those, smallest first.

    Args:
        structure: anything with `describe` and `meet`.
        values: examples of what it describes. A few dozen varied ones serve best.
        max_cases: where a law has more cases than this, it is tried on a seeded sample of them.

    Raises:
        LawError: with the smallest counter-example that was found.

    >>> class Difference:
    ...     def describe(self, value): return value
    ...     def meet(self, a, b): return a - b
    >>> check_laws(Difference(), [20, 0, 3])
    Traceback (most recent call last):
    patterns.errors.LawError: meet is not idempotent: meet(3, 3) = 0. Shown by the values: 3
    """
    described, derived = samples_of(structure, values)
    meet = structure.meet

    def idempotent(a: Any) -> str | None:
        same = meet(a, a)
        return None if same == a else f"meet({brief(a)}, {brief(a)}) = {brief(same)}{advice(a)}"

    def commutative(a: Any, b: Any) -> str | None:
        left, right = meet(a, b), meet(b, a)
        if left == right and hash(left) == hash(right):
            return None
        x, y = brief(a), brief(b)
        fault = ", which hashes differently" if left == right else ""
        return f"meet({x}, {y}) = {brief(left)}, but meet({y}, {x}) = {brief(right)}{fault}"

    def associative(a: Any, b: Any, c: Any) -> str | None:
        left, right = meet(meet(a, b), c), meet(a, meet(b, c))
        if left == right:
            return None
        x, y, z = brief(a), brief(b), brief(c)
        return (
            f"meet(meet({x}, {y}), {z}) = {brief(left)}, "
            f"but meet({x}, meet({y}, {z})) = {brief(right)}"
        )

    laws: list[Law] = [idempotent, commutative, associative]
    for samples in (described, described + derived) if derived else (described,):
        for arity, law in enumerate(laws, 1):
            require(law, f"meet is not {law.__name__}", samples, arity, max_cases)


def check_projection(
    structure: Structure,
    projection: Projection[Any],
    values: Iterable[Any],
    *,
    max_cases: int = MAX_CASES,
) -> None:
    """Check that a projection ψ of a structure is contractive, idempotent and monotone.

    `values` and `max_cases` are as for `check_laws`.

    Raises:
        LawError: with the smallest counter-example that was found.

    >>> from patterns import Sets
    >>> check_projection(Sets(), lambda items: items - {"a"}, ["ab", "bc", "abc"])
    """
    if not callable(projection):
        raise PatternError(f"a projection is a function of a pattern, not {projection!r}")
    described, derived = samples_of(structure, values)

    def mapping(x: Any) -> str:
        return f"ψ({brief(x)}) = {brief(projection(x))}"

    def contractive(x: Any) -> str | None:
        if is_below(structure, projection(x), x):
            return None
        return f"{mapping(x)}, which is not at least as general"

    def idempotent(x: Any) -> str | None:
        once = projection(x)
        return None if projection(once) == once else f"{mapping(x)}, but {mapping(once)}"

    def monotone(y: Any, other: Any) -> str | None:
        x = structure.meet(y, other)
        if is_below(structure, projection(x), projection(y)):
            return None
        return f"{brief(x)} is more general than {brief(y)}, but {mapping(x)} and {mapping(y)}"

    for law, arity in ((contractive, 1), (idempotent, 1), (monotone, 2)):
        require(law, f"the projection is not {law.__name__}", described + derived, arity, max_cases)


def is_below(structure: Structure, general: Any, specific: Any) -> bool:
    """The order as `meet` alone defines it."""
    return bool(structure.meet(general, specific) == general)


def samples_of(structure: Structure, values: Iterable[Any]) -> tuple[list[Sample], list[Sample]]:
    """The distinct descriptions, and some other patterns that are meets of two, smallest first."""
    require_structure(structure)
    listed = rows_of(values)
    if not listed:
        raise PatternError("there are no values to check the laws on")
    sources: dict[Any, tuple[Any, ...]] = {}
    for value, pattern in zip(listed, describe_all(structure, listed), strict=True):
        again = structure.describe(value)
        if again != pattern or hash(again) != hash(pattern):
            raise LawError(
                f"describe is not repeatable: it gave {brief(pattern)} and then {brief(again)} for "
                f"{brief(value)}. Patterns must compare and hash by their content",
                "repeatable",
                (value,),
            )
        sources.setdefault(pattern, (value,))
    described = sorted((Sample(*pair) for pair in sources.items()), key=_size)
    for first, second in _cases(described, 2, 2 * MAX_MEETS):
        pattern = structure.meet(first.pattern, second.pattern)
        require_hashable(structure, "meet", pattern)
        sources.setdefault(pattern, first.values + second.values)
    derived = [Sample(*pair) for pair in sources.items()][len(described) :]
    return described, sorted(derived, key=_size)[:MAX_MEETS]


def rows_of(values: Any) -> list[Any]:
    """Values as a list, from any form that a context takes."""
    if isinstance(values, Mapping):
        return list(values.values())
    return values.to_dict("records") if hasattr(values, "columns") else list(values)


def require(law: Law, failure: str, samples: Sequence[Sample], arity: int, max_cases: int) -> None:
    """Raise with the earliest samples that break a law, which is named as its function is."""

    def fault(places: Sequence[int]) -> str | None:
        return law(*(samples[place].pattern for place in places))

    found = next(filter(fault, _cases(range(len(samples)), arity, max_cases)), None)
    if found is None:
        return
    for slot, _ in product(range(arity), repeat=2):
        earlier = ((*found[:slot], place, *found[slot + 1 :]) for place in range(found[slot]))
        found = next(filter(fault, earlier), found)
    values = {id(value): value for place in found for value in samples[place].values}
    raise law_error(f"{failure}: {fault(found)}", law.__name__, list(values.values()))


def law_error(message: str, law: str, values: Sequence[Any]) -> LawError:
    shown = ", ".join(map(brief, values))
    return LawError(f"{message}. Shown by the values: {shown}", law, tuple(values))


def brief(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 200 else f"{text[:200]}..."


def _cases(items: Sequence[Any], arity: int, most: int) -> Iterator[tuple[Any, ...]]:
    """All tuples, those of early items first; past `most`, half of them are drawn at random."""
    whole = arity == 1 or len(items) ** arity <= most
    for last in range(len(items) if whole else int((most / 2) ** (1 / arity))):
        for count in range(arity, 0, -1):
            for slots in combinations(range(arity), count):
                choices = [[last] if slot in slots else range(last) for slot in range(arity)]
                yield from (tuple(items[place] for place in case) for case in product(*choices))
    if not whole:
        draw = random.Random(0)
        yield from (tuple(draw.choices(items, k=arity)) for _ in range(most // 2 + 1))


def _size(sample: Sample) -> tuple[Any, ...]:
    return len(repr(sample.pattern)), sort_key(sample.pattern)
