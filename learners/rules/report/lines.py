"""Each rule on the held-out rows: its figures, and its line in the picture of all rules."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from learners.rules.columns import passes_by_column
from learners.rules.report import values
from learners.rules.report.trial import Trial
from learners.rules.rule import Rule

SLOTS = 25


@dataclass(frozen=True)
class Line:
    """A rule of a report.

    Attributes:
        rule: the rule.
        colour: the position of the class that it speaks for; in regression, 1 for up, 0 for down.
        covered: the number of held-out rows that it covers.
        observed: among those, the rate of its class or the mean; `None` if there are none.
        predicted: what the whole model predicts of that rate or mean.
        overall: that rate or mean among all the rows.
        strips: for each of its columns, where its conditions hold when the rows stand in the order
            of that column, as (start, width) in percent.
    """

    rule: Rule
    colour: int
    covered: int
    observed: float | None
    predicted: float | None
    overall: float
    strips: dict[Hashable, list[tuple[int, int]]]


def lines(trial: Trial) -> list[Line]:
    """A line for each of the trial's rules."""
    orders: dict[Hashable, NDArray[np.intp]] = {}
    found = []
    for rule in trial.rules:
        passes = passes_by_column(rule, trial.rows)
        for name in passes.keys() - orders.keys():
            orders[name] = np.argsort(values.ranks(trial.cells[name])[0], kind="stable")
        covered = rule._covers(trial.rows)
        place = trial.classes.index(rule.label) if trial.classes else 0
        truth, predicted = trial.truth[:, place], trial.predicted[:, place]
        found.append(
            Line(
                rule,
                place if trial.classes else int(rule._strength > 0),
                int(covered.sum()),
                truth[covered].mean() if covered.any() else None,
                predicted[covered].mean() if covered.any() else None,
                truth.mean(),
                {name: _strip(passed[orders[name]]) for name, passed in passes.items()},
            )
        )
    return found


def _strip(passed: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The runs of slots in which some row passes, so that a rare value is still seen."""
    starts = np.arange(SLOTS) * len(passed) // SLOTS
    filled = np.logical_or.reduceat(passed, starts)
    runs = [list(run) for is_filled, run in groupby(range(SLOTS), filled.__getitem__) if is_filled]
    return [(run[0] * 100 // SLOTS, len(run) * 100 // SLOTS) for run in runs]
