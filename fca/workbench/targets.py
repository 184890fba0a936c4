"""The column that the user wants to explain: its rate or its mean in any concept."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np

import fca
from fca.bits.masks import mask_of_flags
from fca.bits.words import flags_of_masks
from fca.runtime.figures import figure
from fca.summaries.segments.targets import MAX_CLASSES, split
from fca.workbench.sheet import Sheet
from patterns import ANY


class Rates:
    """Objects without a value are left out of each rate."""

    def __init__(self, sheet: Sheet, column: int, label: str | None) -> None:
        self._context, self.column = sheet.context, column
        self._name = str(sheet.heads[column])
        known, [self._target, *_] = split(self._context, self._name, label)
        names = set(known.objects)
        flags = np.array([name in names for name in self._context.objects])
        self._values = np.zeros(len(flags))
        self._values[flags] = self._target.values
        self._known, self._hits = mask_of_flags(flags), mask_of_flags(self._values)
        is_rate = self._target.label is not None
        self.title = self._target.title.removesuffix(" = True" * sheet.is_binary)
        self.legend, self._unit = (f"{self.title}, in %", 100) if is_rate else (self.title, 1)
        cells = [] if sheet.is_binary else sheet.columns[column].distinct
        self._labels = sorted(cell for cell in cells if cell is not ANY and isinstance(cell, str))

    def mean(self, mask: int) -> float | None:
        if not (count := (mask & self._known).bit_count()):
            return None
        if self._target.label is not None:
            return (mask & self._hits).bit_count() / count
        return float(self._values @ flags_of_masks([mask], len(self._values))[0]) / count

    def colour(self, mask: int) -> float | None:
        """The mean in the unit of the `legend`."""
        mean = self.mean(mask)
        return None if mean is None else mean * self._unit

    def said(self, mask: int) -> str:
        """The rate or the mean as a text."""
        mean = self.mean(mask)
        return "" if mean is None else figure(mean, ".4g" if self._target.label is None else ".0%")

    def outline(self) -> dict[str, Any]:
        label = self._target.label
        return {"title": self.title, "label": str(label), "labels": self._labels[:MAX_CLASSES]}

    def subgroups(self) -> fca.Subgroups:
        return fca.subgroups(self._context, self._name, label=self._target.label)


def rates_for(sheet: Sheet, view: dict[str, Any]) -> Rates | None:
    """The rates of the `target` that a view names, if it names one."""
    if view.get("target") is None:
        return None
    return _rates(sheet, list(map(str, sheet.heads)).index(view["target"]), view.get("label"))


_rates = lru_cache(2)(Rates)
