"""Subgroups, as they are read, tabulated and drawn."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from fca.contexts.base import BaseContext, Concept
from fca.lattices.summary import Summary
from fca.runtime.figures import figure
from fca.summaries.segments.targets import Target

if TYPE_CHECKING:
    import pandas

__all__ = ["Subgroup", "Subgroups"]


@dataclass(frozen=True, eq=False, repr=False)
class Subgroup:
    """A segment of the objects, with what the target is there.

    Attributes:
        concept: its objects, with all that they have in common.
        conditions: the few conditions that select exactly those objects.
        quality: the measure that it was ranked by.
    """

    concept: Concept
    conditions: list[str]
    quality: float
    _target: Target
    _p_value: Callable[[float], float] = field(repr=False)

    @property
    def size(self) -> int:
        """The number of objects."""
        return self.concept.support

    @property
    def label(self) -> Hashable:
        """The class whose rate differs; `None` if the target is a quantity."""
        return self._target.label

    @cached_property
    def mean(self) -> float:
        """The mean of a quantity or, for a class, its rate."""
        return float(self._target.values[self.concept.rows].mean())

    @property
    def rate(self) -> float | None:
        """The share of the objects that have `label`; `None` if the target is a quantity."""
        return None if self.label is None else self.mean

    @cached_property
    def overall(self) -> float:
        """The rate or the mean among all objects."""
        return float(self._target.values.mean())

    @property
    def lift(self) -> float:
        """The rate or the mean over the overall one; NaN if that is 0."""
        return self.mean / self.overall if self.overall else float("nan")

    @property
    def p_value(self) -> float:
        """The chance that the same search finds any subgroup this good, if the target is shuffled.

        All of one search are worked out together, when the first is asked for.
        """
        return self._p_value(self.quality)

    def __str__(self) -> str:
        here, overall = (_said(self._target, mean) for mean in (self.mean, self.overall))
        finding = f"{self._target.title}: {here}, against {overall}"
        return f"{' and '.join(self.conditions)}  [{self.size:,} rows; {finding}]"

    def __repr__(self) -> str:
        return f"<Subgroup: {self}>"


class Subgroups(Sequence[Subgroup]):
    """A read-only sequence of subgroups, the best first."""

    context: BaseContext
    """The objects whose target is known, with the numbers cut as they were searched."""

    def __init__(self, context: BaseContext, found: list[Subgroup], targets: list[Target]) -> None:
        self.context, self._found, self._targets = context, found, targets

    def lattice(self) -> Summary:
        """The subgroups below the top concept, coloured by rate or mean, for `fca.draw`."""
        first, *others = self._targets
        top = self.context.concept_of_rows(range(len(self.context)), closed=True)
        notes = {
            item.concept: f"{item._target.title}: {_said(item._target, item.mean)}" for item in self
        }
        values = {item.concept: item.mean for item in self}
        if not others:
            values[top] = float(first.values.mean())
            notes[top] = f"{first.title}: {_said(first, values[top])}"
        subject = f"the rate of a {first.name}" if others else first.title
        return Summary(
            self.context,
            [top, *notes],
            definitions={item.concept: item.conditions for item in self},
            caption=f"The {len(self)} subgroups of {len(self.context):,} objects that differ most.",
            notes=notes,
            values=values,
            legend=subject if others or first.label is None else f"rate of {subject}",
        )

    def to_frame(self) -> pandas.DataFrame:
        """One row for each subgroup."""
        import pandas

        middle = ["mean"] if self._targets[0].label is None else ["label", "rate"]
        names = ["size", *middle, "overall", "lift", "quality", "p_value"]
        rows = [[" and ".join(s.conditions), *(getattr(s, name) for name in names)] for s in self]
        return pandas.DataFrame(rows, columns=["conditions", *names])

    def __len__(self) -> int:
        return len(self._found)

    @overload
    def __getitem__(self, index: int) -> Subgroup: ...

    @overload
    def __getitem__(self, index: slice) -> Subgroups: ...

    def __getitem__(self, index: int | slice) -> Subgroup | Subgroups:
        if isinstance(index, slice):
            return Subgroups(self.context, self._found[index], self._targets)
        return self._found[index]

    def __str__(self) -> str:
        return "\n".join(map(str, self)) or "# no subgroups"

    def __repr__(self) -> str:
        return "\n".join([f"<Subgroups: {len(self)} subgroups>", *map(str, self)])

    def _repr_html_(self) -> Any:
        return self.to_frame()._repr_html_()


def _said(target: Target, mean: float) -> str:
    return figure(mean, ".4g" if target.label is None else ".0%")
