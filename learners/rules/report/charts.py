"""The report's charts, each as an SVG element."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable
from io import StringIO
from typing import Any

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import TABLEAU_COLORS
from matplotlib.figure import Figure
from sklearn import metrics

from learners.rules.reasons import shortened
from learners.rules.report import values
from learners.rules.report.trial import Table, Trial

STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "report",
    "date.converter": "concise",
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans"],
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
PALETTE, PLAIN = list(TABLEAU_COLORS.values()), "#3d5166"
MOST_GROUPS, LEAST_ROWS_IN_GROUP = 10, 15
MOST_POINTS = 500
GUIDE: dict[str, Any] = {"color": "#999", "lw": 0.8, "ls": ":", "zorder": 0}


def chart(draw: Callable[..., None], trial: Trial, *more: Any, size: tuple[float, float]) -> str:
    """What `draw(ax, trial, *more)` draws. Only several classes get a colour each."""
    colours = {"axes.prop_cycle": f"cycler(color={PALETTE if len(trial.shown) > 1 else [PLAIN]})"}
    text = StringIO()
    with matplotlib.style.context(["default", STYLE, colours]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser sets the text
        figure = Figure(size, layout="constrained")
        draw(figure.add_subplot(), trial, *more)
        unsigned = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(text, format="svg", metadata=unsigned)
    return "<svg" + text.getvalue().partition("<svg")[2]


def roc(ax: Axes, trial: Trial) -> None:
    for place in trial.ranked:
        wrong, right, _ = metrics.roc_curve(trial.truth[:, place], trial.predicted[:, place])
        name = f"AUC {metrics.auc(wrong, right):.3f}: {shortened(str(trial.classes[place]), 24)}"
        ax.plot(wrong, right, label=name, color=f"C{trial.shown.index(place)}")
    ax.axline((0, 0), slope=1, **GUIDE)
    ax.set(xlabel="false positive rate", ylabel="true positive rate")
    ax.legend(loc="lower right", frameon=False)


def calibration(ax: Axes, trial: Trial) -> None:
    """The mean outcome against the mean prediction, in groups of rows that are predicted alike."""
    n_groups = np.clip(len(trial.truth) // LEAST_ROWS_IN_GROUP, 2, MOST_GROUPS)
    for place in trial.shown:
        predicted, truth = trial.predicted[:, place], trial.truth[:, place]
        rows = pd.DataFrame({"x": predicted, "y": truth})
        groups = rows.groupby((rows["x"].rank() - 1) * n_groups // len(rows))
        means = groups.mean()
        ax.errorbar(means["x"], means["y"], 2 * groups["y"].sem().fillna(0), fmt="o-", ms=4, lw=1)
    ax.axline((trial.predicted.mean(),) * 2, slope=1, **GUIDE)
    if trial.classes:
        ax.set_ylim(np.clip(ax.get_ylim(), -0.03, 1.03).tolist())
    what = "probability" if trial.classes else "number"
    ax.set(xlabel=f"predicted {what}", ylabel="observed rate" if trial.classes else "observed mean")


def scatter(ax: Axes, trial: Trial) -> None:
    some = slice(None, None, -(-len(trial.truth) // MOST_POINTS))
    ax.plot(trial.predicted[some, 0], trial.truth[some, 0], ".", alpha=0.5)
    ax.axline((trial.predicted.mean(),) * 2, slope=1, **GUIDE)
    ax.set(xlabel="predicted number", ylabel="observed number")


def importances(ax: Axes, trial: Trial, names: list[Hashable]) -> None:
    ax.barh(range(len(names)), [np.abs(trial.effects[name]).mean() for name in names], color=PLAIN)
    ax.set_yticks(range(len(names)), [shortened(str(name), 24) for name in names])
    ax.set(xlabel="mean size of the effect", ylim=(len(names) - 0.4, -0.6))


def effect(ax: Axes, trial: Trial, name: Hashable, limits: tuple[float, float]) -> None:
    """The mean effect at each value, with the range that holds four in five rows."""
    column, effects = trial.cells[name], trial.effects[name]
    if values.is_quantity(column):
        _along_axis(ax, column, effects)
        ax.set_ylim(limits)
        ax.axhline(0, **GUIDE)
        return
    texts, groups = zip(*values.labels(column), strict=True)
    for place, (low, mean, high) in enumerate(_summaries(effects, groups)):
        heights = np.arange(len(groups)) + 0.5 * ((place + 0.5) / effects.shape[1] - 0.5)
        ax.hlines(heights, low, high, color=f"C{place}", alpha=0.3, lw=4)
        ax.plot(mean, heights, "o", ms=4, color=f"C{place}")
    ax.set_yticks(range(len(texts)), [shortened(text, 20) for text in texts])
    ax.set(xlim=limits, ylim=(len(texts) - 0.4, -0.6))
    ax.axvline(0, **GUIDE)


def effect_limits(trial: Trial, names: list[Hashable]) -> tuple[float, float]:
    """One scale for all columns, so that they can be compared."""
    ends = [0.0]
    for name in names:
        column = trial.cells[name]
        grouping = values.bins if values.is_quantity(column) else values.labels
        groups = [rows for _, rows in grouping(column)] + [column.isna().to_numpy()]
        summaries = _summaries(trial.effects[name], [rows for rows in groups if rows.any()])
        ends += [summaries.min(), summaries.max()]
    margin = 0.05 * (max(ends) - min(ends)) or 1
    return min(ends) - margin, max(ends) + margin


def _along_axis(ax: Axes, column: pd.Series, effects: Table) -> None:
    middles, groups = zip(*values.bins(column), strict=True)
    for place, (low, mean, high) in enumerate(_summaries(effects, groups)):
        ax.fill_between(middles, low, high, color=f"C{place}", alpha=0.2, lw=0)
        ax.plot(middles, mean, ".-", color=f"C{place}")
    if column.dtype.kind != "M":
        ax.locator_params(axis="x", nbins=4)
    if (missing := column.isna().to_numpy()).any():
        beside = ax.get_yaxis_transform()
        for place, mean in enumerate(effects[missing].mean(axis=0)):
            ax.plot([1.1], [mean], "D", ms=5, color=f"C{place}", transform=beside, clip_on=False)
        ax.text(1.1, 0, "missing", transform=ax.transAxes, ha="center", va="top", size="small")


def _summaries(effects: Table, groups: Any) -> Table:
    """For each score: the first decile, the mean and the last decile of each group of rows."""
    deciles = np.array([np.quantile(effects[rows], [0.1, 0.9], axis=0) for rows in groups])
    means = np.array([effects[rows].mean(axis=0) for rows in groups])
    return np.stack([deciles[:, 0], means, deciles[:, 1]]).transpose(2, 0, 1)
