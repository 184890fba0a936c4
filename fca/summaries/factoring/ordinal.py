"""Ordinal factors: chains of concepts, each of which ranks the objects as a scale does.

Reference: Ganter and Glodeanu, "Ordinal Factor Analysis", 2012.
"""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fca.contexts.base import BaseContext, Concept
from fca.contexts.context import Context
from fca.contexts.names import Names
from fca.runtime.arguments import whole_number
from fca.runtime.figures import figure
from fca.runtime.progress import Progress
from fca.summaries.factoring.board import Board, Rectangle
from fca.summaries.factoring.table import BINS, crosses_of

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes

__all__ = ["OrdinalFactors", "ordinal_factors"]

FIRST_STEPS = 8  # a chain is tried from each of so many columns
MAX_NAMED_OBJECTS = 80
MAX_STEPS_SHOWN = 20
NAMES_IN_A_LABEL = 3


class OrdinalFactors(Sequence[list[Concept]]):
    """A sequence of chains, each from its most general concept down."""

    steps: list[list[Names]]
    """For each chain, the attributes that each of its concepts adds to the one before."""

    ranks: NDArray[np.intp]
    """Objects by chains: in how many concepts the object is. It has those steps' attributes."""

    coverage: NDArray[np.float64]
    """For each chain, the share of the crosses that it and those before it cover."""

    def __init__(
        self, context: BaseContext, crosses: Context, chains: list[list[Rectangle]], left: list[int]
    ) -> None:
        self.context = context
        self._chains = [[context.concept_of_rows(r.rows, closed=True) for r in c] for c in chains]
        self.steps = [list(_steps(chain, crosses.attributes)) for chain in chains]
        members = [np.concatenate([r.rows for r in chain]) for chain in chains]
        self.ranks = np.transpose([np.bincount(rows, minlength=len(context)) for rows in members])
        self.coverage = 1 - np.array(left) / len(crosses.incidence.indices)

    def plot(self, ax: Axes | None = None) -> Axes:
        """The biplot of the first two chains, on a matplotlib axes or a new one.

        An object has the attributes to its left and below it. Larger dots hold more objects.
        """
        from matplotlib import pyplot

        ax = ax or pyplot.subplots(figsize=(10, 7.5), layout="constrained")[1]
        points = defaultdict(list)
        ranks = np.minimum(self.ranks, MAX_STEPS_SHOWN).tolist()
        for name, (x, y, *_) in zip(self.context.objects, ([*r, 0] for r in ranks), strict=True):
            points[x, y].append(name)
        sizes = np.array(list(map(len, points.values())))
        across, up = np.transpose(list(points))
        ax.scatter(across, up, s=12 + 300 * sizes / max(sizes.max(), 8), zorder=2)
        small: dict[str, Any] = {"parse_math": False, "size": 8}
        for point, names in points.items() if len(self.context) <= MAX_NAMED_OBJECTS else ():
            ax.annotate(_few(names, "\n"), point, (7, 3), textcoords="offset points", **small)
        for axis, steps in zip((ax.xaxis, ax.yaxis), [*self.steps, []], strict=False):
            labels = ["", *(_few(names, ", ") for names in steps[:MAX_STEPS_SHOWN])]
            slant: Any = {"rotation": 40, "ha": "right"} if axis is ax.xaxis else {}
            axis.set_ticks(range(len(labels)), labels, **small, **slant)
        covered = figure(self.coverage[:2][-1], ".0%")
        ax.set_title(f"Each object has what lies left of it and below it: {covered} of the crosses")
        ax.margins(0.12)
        ax.grid(alpha=0.3)
        return ax

    def to_frame(self) -> pandas.DataFrame:
        """One row for each step: its `factor`, its `rank`, what it `adds`, and its `support`."""
        import pandas

        rows = [
            (place, rank, names, concept.support)
            for place, chain in enumerate(self)
            for rank, (names, concept) in enumerate(zip(self.steps[place], chain, strict=True), 1)
        ]
        return pandas.DataFrame(rows, columns=["factor", "rank", "adds", "support"])

    def __len__(self) -> int:
        return len(self._chains)

    def __getitem__(self, index: Any) -> Any:
        return self._chains[index]

    def __repr__(self) -> str:
        covered = figure(self.coverage[-1], ".0%")
        return f"<OrdinalFactors: {len(self):,} chains that cover {covered} of the crosses>"


def ordinal_factors(context: Any, k: int = 2, *, bins: int | None = BINS) -> OrdinalFactors:
    """Up to `k` chains of concepts, found greedily, that cover many of a table's crosses.

    The arguments and the errors are those of `factors`.

    >>> found = ordinal_factors(Context.from_sets(["a", "ab", "abc", "x", "axy"]))
    >>> found.steps[0], found.ranks[:, 0].tolist(), found.coverage.tolist()
    ([('a',), ('b',), ('c',)], [1, 2, 3, 0, 1], [0.7, 1.0])
    """
    k = whole_number("k", k)
    context, crosses = crosses_of(context, bins)
    board, left = Board(crosses.incidence), []
    chains: list[list[Rectangle]] = []
    with Progress("Finding ordinal factors") as progress:
        while board.left and len(chains) < k:
            tried = [_chain(board, column) for column in board.best_columns(FIRST_STEPS)]
            chains.append(max(tried, key=lambda pair: pair[0])[1])
            for rectangle in chains[-1]:
                board.put(rectangle)
            left.append(board.left)
            progress.update(len(chains) / k)
    return OrdinalFactors(context, crosses, chains, left)


def _chain(board: Board, column: int) -> tuple[float, list[Rectangle]]:
    """From a column's concept down, each step by the column that has most open crosses there."""
    chain, gain, rows = [], 0.0, board.column(column)
    taken = np.zeros(board.shape[1], bool)
    while len(rows):
        chain.append(rectangle := board.rectangle(rows))
        gains = np.where(taken, 0, board.open[rows].sum(axis=0))
        gain += gains[rectangle.columns].sum()
        taken[rectangle.columns] = True
        gains[taken] = 0
        rows = np.intersect1d(rows, board.column(gains.argmax()), True) if gains.any() else rows[:0]
    return gain, chain


def _steps(chain: list[Rectangle], names: Names) -> Iterator[Names]:
    before: Any = []
    for rectangle in chain:
        yield tuple(names[column] for column in np.setdiff1d(rectangle.columns, before))
        before = rectangle.columns


def _few(names: Sequence[Any], between: str) -> str:
    more = len(names) - NAMES_IN_A_LABEL
    texts = [textwrap.shorten(str(name), 60) for name in names[:NAMES_IN_A_LABEL]]
    return between.join([*texts, *[f"+{more} more"] * (more > 0)])
