"""A sum of rules in whole points, on the scale that lenders use."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import fca
from learners.data.reading import Reader
from learners.rules.rule import Rule

__all__ = ["Scorecard"]


@dataclass(frozen=True, repr=False)
class Scorecard:
    """Every row starts at `base`, and gets the points of each rule that covers it.

    Attributes:
        label: the class that more points speak for.
        base: the points of a row that no rule covers.
        rules: the rules, those of the most points, up or down, first.
        points: the points of each rule. A rule of 0 points is left out.
    """

    label: Hashable
    base: int
    rules: tuple[Rule, ...]
    points: tuple[int, ...]
    _reader: Reader = field(compare=False)

    def score(self, X: Any) -> NDArray[np.int64]:
        """The total of each row."""
        rows = self._reader.describe(X)
        totals = np.full(len(rows), self.base, np.int64)
        for rule, points in zip(self.rules, self.points, strict=True):
            totals += points * rule._covers(rows)
        return totals

    def to_frame(self) -> pd.DataFrame:
        """The conditions and their points, with the base first."""
        texts = [" and ".join(rule.conditions) for rule in self.rules]
        return pd.DataFrame({"conditions": ["base", *texts], "points": [self.base, *self.points]})

    def to_sql(
        self,
        table: str,
        dialect: str = "sqlite",
        *,
        schema: str | None = None,
        keep: str | Sequence[str] = (),
    ) -> str:
        """A SELECT with the totals as its column `score`. The arguments are the model's."""
        from learners.rules.sql import select

        scores = {"score": [self.base, *self.points]}
        return select(self.rules, scores, table, dialect, schema, keep)

    def __repr__(self) -> str:
        _, *lines = self.to_frame().itertuples(index=False)
        first = f"{self.base:5}  base; more points speak for {self.label}"
        return "\n".join([first, *(f"{points:+5}  {text}" for text, points in lines)])


def scorecard(
    rules: Sequence[Rule],
    log_odds: NDArray[np.float64],
    reader: Reader,
    label: Hashable,
    *,
    points: float,
    odds: float,
    double: float,
) -> Scorecard:
    """Scale and round `log_odds`: the intercept's, and then what each rule adds."""
    for name, given, least in (("points", points, -1e9), ("odds", odds, 0), ("double", double, 0)):
        if not (isinstance(given, Real) and least < given < 1e9):
            raise fca.InputError(
                f"{name} must be a number between {least:,.0f} and 1,000,000,000, not {given!r}"
            )
    first, *rest = (log_odds * double / math.log(2)).tolist()
    whole = list(map(round, rest))
    order = sorted(np.flatnonzero(whole).tolist(), key=lambda place: -abs(whole[place]))
    return Scorecard(
        label,
        round(first + points - double * math.log2(odds)),
        tuple(rules[place] for place in order),
        tuple(whole[place] for place in order),
        reader,
    )
