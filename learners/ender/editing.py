"""Rules that a user has dropped, changed or added, and new responses for them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fca
from learners.data.reading import Reader, Structure
from learners.ender.constraints import Constraints
from learners.ender.coverage import Coverage
from learners.ender.losses import Absolute, Loss, Rows, Table
from learners.ender.responses import Objective, Responses
from learners.ender.tuning import Tuning
from learners.rules.rule import Rule
from patterns import ANY, BOTTOM, Described, Discretize, Interval, OrMissing, Product, Projected

NEW_RIDGE = 0.1


def premise_of(rule: Any, context: fca.PatternContext) -> Sequence[Any]:
    """The patterns of a rule, or of conditions as they are printed."""
    if isinstance(rule, Rule):
        return rule.premise if rule.context is context else context.premise(rule.conditions)
    if not isinstance(rule, str | list | tuple) or not rule:
        raise fca.InputError(f"a rule must be a Rule or its conditions as text, not {rule!r}")
    premise = context.premise(rule)
    if any(pattern is BOTTOM for pattern in premise):
        raise fca.InputError(f"no row can meet {rule!r}")
    return premise


def parts(premise: Iterable[Any], rows: Described) -> Iterator[tuple[int, Any]]:
    """What a premise says, each with the position of its column."""
    for pattern in premise:
        for place, part in enumerate(rows.split(pattern)):
            if part is not getattr(rows.columns[place].structure, "top", ANY):
                yield place, part


def with_bounds(reader: Reader, premises: Iterable[Sequence[Any]], rows: Described) -> Reader:
    """A reader whose thresholds include the premises' bounds, so that it tests them as printed."""
    factors = [column.structure for column in rows.columns]
    for premise in premises:
        for place, part in parts(premise, rows):
            if not isinstance(part, Interval) or factors[place].meet(part, part) == part:
                continue
            if not reader.kinds:
                [text, *_] = rows.structure.conditions(rows.lift(place, part), None)
                raise fca.InputError(f"the model's structure has no threshold for {text}")
            factors[place] = _cut_at(factors[place], part)
    if not reader.kinds:
        return reader
    return replace(reader, structure=Product(dict(zip(reader.names or (), factors, strict=True))))


def _cut_at(structure: Any, bounds: Interval) -> Structure:
    if isinstance(structure, OrMissing):
        return OrMissing(_cut_at(structure.structure, bounds))
    return Projected(structure.structure, Discretize([*structure.projection.thresholds, *bounds]))


def sign_of(rule: Rule, constraints: Constraints) -> int:
    """The sign that a rule's response must have, or 0. Raises if none meets the constraints."""
    said, text = list(parts(rule.premise, rule.context.descriptions)), " and ".join(rule.conditions)
    if not constraints.admit({place for place, _ in said}):
        raise fca.InputError(f"exclude or interaction_cst forbids the rule {text}")
    signs = {sign for place, part in said for sign in constraints.signs(place, part)}
    if len(signs) > 1:
        raise fca.InputError(f"no response keeps to monotonic_cst in the rule {text}")
    return signs.pop() if signs else 0


def refitted(
    loss: Loss, rows: Rows, covered: NDArray[np.bool_], old: Table, signs: NDArray[np.intp]
) -> Table:
    """Responses that suit the rows, held near the `old` ones by as much as the rows are noisy.

    Rules that were chosen on the same rows would otherwise fit their noise. A response of 0, as of
    a new rule, is hardly held.
    """
    objective, coverage = Objective.of(loss, rows), Coverage.of(covered, len(rows.targets))
    old = np.where(old * signs[:, None] < 0, 0.0, old)
    unit = 1.0
    if isinstance(loss, Absolute):  # its curvature is in units of the residuals
        unit /= np.abs(rows.targets - coverage.scores(old)).mean() or 1
    ridges = np.where(np.arange(len(old)) > 0, NEW_RIDGE * unit, 0.0)
    free = Responses(old, ridges, signs, old).fitted(objective, coverage).values
    trust, ridge = Tuning(loss, rows).fit(coverage.scores(free), len(old))
    ridges = np.where((ridges > 0) & old.any(axis=1), unit * ridge / trust, ridges)
    return Responses(old, ridges, signs, old).fitted(objective, coverage).values
