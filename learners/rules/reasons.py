"""The columns that set a row's score apart from the average, as a table and as a plot."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes

NEGLIGIBLE = 1e-12
BACKING = {"facecolor": "white", "linewidth": 0, "pad": 0.5}
UP, DOWN = "#c2552d", "#2f6fa8"


class Effects(NamedTuple):
    """What each column adds to one score of each row.

    Attributes:
        columns: the columns' names.
        amounts: one row for each row, with a number for each column.
        averages: for each row, the training rows' mean of that score.
        labels: for each row, the class whose score it is; `None` in regression.
        text: what a row holds in a column, by their positions.
    """

    columns: list[Hashable]
    amounts: NDArray[np.float64]
    averages: NDArray[np.float64]
    labels: NDArray[Any] | None
    text: Callable[[int, int], str]

    def top(self, n: int, only_up: bool) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows and the columns of each row's `n` largest amounts."""
        sizes = self.amounts if only_up else np.abs(self.amounts)
        order = np.argsort(-sizes, axis=1, kind="stable")[:, :n]
        least = NEGLIGIBLE * np.abs(self.amounts).max(axis=1, keepdims=True, initial=0)
        rows, ranks = np.nonzero(np.take_along_axis(sizes, order, 1) > least)
        return rows, order[rows, ranks]


def reasons_frame(effects: Effects, index: Sequence[Any], n: int, only_up: bool) -> pd.DataFrame:
    """One line for each reason, under the name of its row."""
    rows, places = effects.top(n, only_up)
    table = {
        "column": [effects.columns[place] for place in places],
        "reason": list(map(effects.text, rows, places)),
        "effect": effects.amounts[rows, places],
    }
    labels = {} if effects.labels is None else {"label": effects.labels[rows]}
    return pd.DataFrame(table | labels, pd.Index(index).take(rows))


def plot_reasons(effects: Effects, n: int, ax: Axes | None) -> Axes:
    """The way from the average score to that of the first row, one bar for each reason."""
    _, places = effects.top(n, only_up=False)
    texts = [shortened(effects.text(0, place)) for place in places]
    amounts = effects.amounts[0, places].tolist()
    if others := len(effects.top(len(effects.columns), only_up=False)[1]) - len(places):
        texts.append(f"{others} other{'s' * (others > 1)}")
        amounts.append(effects.amounts[0].sum() - sum(amounts))
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(figsize=(7.5, 1.4 + 0.36 * len(texts)), layout="constrained")
    stops = effects.averages[0] + np.cumsum([0, *amounts])
    colours = [UP if amount > 0 else DOWN for amount in amounts]
    bars = ax.barh(range(len(texts)), amounts, 0.7, stops[:-1], color=colours)
    ax.bar_label(
        bars, [f"{amount:+.3g}" for amount in amounts], padding=3, size="small", bbox=BACKING
    )
    ax.axvline(stops[0], color="grey", ls=":", zorder=0, label=f"average: {stops[0]:.3g}")
    ax.axvline(stops[-1], color="grey", zorder=0, label=f"this row: {stops[-1]:.3g}")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    ax.set_yticks(range(len(texts)), texts, parse_math=False)
    title = "prediction" if effects.labels is None else f"score for {effects.labels[0]}"
    ax.set_xlabel(title, parse_math=False)
    ax.use_sticky_edges = False
    ax.margins(x=0.15)
    ax.invert_yaxis()
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def shortened(text: str, most: int = 48) -> str:
    """A text that fits beside a plot."""
    return text if len(text) <= most else text[: most - 1] + "…"
