"""Which few concepts explain a table? Boolean factors."""

from __future__ import annotations

import math
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fca.bits.incidence import Incidence
from fca.bits.masks import mask_of
from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.engine.listing.listed import Listed
from fca.engine.listing.results import Concepts
from fca.errors import InputError
from fca.lattices.summary import Summary
from fca.runtime.arguments import support_count, whole_number
from fca.runtime.figures import figure
from fca.runtime.progress import Progress
from fca.summaries.factoring.board import Rectangle
from fca.summaries.factoring.covering import cover
from fca.summaries.factoring.table import BINS, crosses_of

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes

__all__ = ["Factors", "factors"]


class Factors(Concepts):
    """A sequence of concepts, of which each adds most to the crosses that those before it cover.

    The Boolean product of `object_matrix` and `attribute_matrix` is the covered part of `crosses`.
    """

    crosses: Context
    """The table that was factored. That of a pattern context has conditions as its attributes."""

    coverage: NDArray[np.float64]
    """For each factor, the share of the crosses that it and those before it cover."""

    def __init__(
        self, context: BaseContext, crosses: Context, found: list[tuple[Rectangle, int]]
    ) -> None:
        super().__init__(context, Listed([mask_of(r.rows, len(context)) for r, _ in found]))
        self.crosses = crosses
        self._rows, self._columns = [r.rows for r, _ in found], [r.columns for r, _ in found]
        self._gains = [gain for _, gain in found]
        self.coverage = np.cumsum(self._gains) / len(crosses.incidence.indices)

    @cached_property
    def object_matrix(self) -> Context:
        """Objects by factors: which object has which factor. `to_numpy` gives it as an array."""
        return Context(_stacked(self._rows, len(self.crosses)).transposed, self.crosses.objects)

    @cached_property
    def attribute_matrix(self) -> Context:
        """Factors by attributes: what each factor grants."""
        names = self.crosses.attributes
        return Context(_stacked(self._columns, len(names)), None, names)

    def lattice(self, k: int = 20) -> Summary:
        """The first `k` factors below the top concept, for `fca.draw`."""
        shown, shares = self[: whole_number("k", k)], np.diff(self.coverage, prepend=0)
        top = self.context.concept_of_rows(range(len(self.context)), closed=True)
        covered = figure(self.coverage[len(shown) - 1], ".0%")
        return Summary(
            self.context,
            [top, *shown],
            caption=f"{len(shown)} of {len(self):,} factors, which cover {covered} of the crosses.",
            notes={concept: f"factor {place}" for place, concept in enumerate(shown)},
            values=dict(zip(shown, shares.tolist(), strict=False)),
            legend="share of the crosses that it adds",
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """Plot the coverage against the number of factors, on a matplotlib axes or a new one."""
        from matplotlib import pyplot, ticker

        ax = ax or pyplot.subplots(figsize=(6, 4), layout="constrained")[1]
        ax.plot([0, *self.coverage], marker="." if len(self) < 60 else "")
        ax.set(xlabel="factors", ylabel="crosses covered", xlim=(0, None), ylim=(0, 1.02))
        ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
        ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        ax.grid(alpha=0.3)
        return ax

    def to_frame(self) -> pandas.DataFrame:
        """One row for each factor: `extent`, `intent`, `support`, `new_crosses` and `coverage`."""
        import pandas

        columns = {"extent": [c.extent for c in self], "intent": [c.conditions for c in self]}
        return pandas.DataFrame(columns).assign(
            support=self.supports, new_crosses=self._gains, coverage=self.coverage
        )

    def __repr__(self) -> str:
        covered = figure(self.coverage[-1], ".0%")
        return f"<Factors: {len(self):,} concepts that cover {covered} of the crosses>"


def factors(
    context: Any, coverage: float = 1.0, *, k: int | None = None, bins: int | None = BINS
) -> Factors:
    """Few concepts whose rectangles, extent by intent, cover a share of a table's crosses.

    Finding the fewest is NP-hard. There are never more than the usual greedy algorithm, GreConD,
    takes, nor more than the table has rows or columns.

    Args:
        context: any context, or a frame.
        coverage: the share of the crosses to cover.
        k: the most factors. They then cover as much as could be found.
        bins: cut ordered columns at about this many round quantiles; `None` to keep them whole.

    Raises:
        InputError: if the table has no crosses, or an argument is out of range.
        LimitError: if more than 200 million pairs of columns may share a row.

    >>> staff = Context.from_sets({"Ann": "ab", "Bo": "abcd", "Cy": "cd", "Di": "ab"})
    >>> found = factors(staff)
    >>> [concept.intent for concept in found], found.coverage.tolist()
    ([('a', 'b'), ('c', 'd')], [0.6, 1.0])
    """
    if not (isinstance(coverage, Real) and 0 < coverage <= 1):
        raise InputError(f"coverage must be a share above 0 and at most 1, not {coverage!r}")
    most = math.inf if k is None else whole_number("k", k)
    context, crosses = crosses_of(context, bins)
    total = len(crosses.incidence.indices)
    spare = total - support_count(float(coverage), total)
    with Progress("Finding factors") as progress:

        def watch(count: int) -> None:
            progress.update(None, f"trying factor {count:,}")

        found = cover(crosses.incidence, spare, most, watch)
    return Factors(context, crosses, found)


def _stacked(parts: list[NDArray[np.intp]], width: int) -> Incidence:
    return Incidence.from_lengths(list(map(len, parts)), np.concatenate(parts), width)
