"""The report as one HTML file, with no script and nothing to fetch."""

from __future__ import annotations

import os
from collections import Counter
from importlib.resources import files
from typing import Any

from sklearn.base import is_classifier, is_regressor

import fca
from fca.runtime.figures import figure
from learners.rules.report.lines import Line, lines
from learners.rules.report.trial import Trial

__all__ = ["report"]

MOST_PICTURED_COLUMNS = 20
MOST_CHARTED_COLUMNS = 30
LARGE, SMALL = (3.9, 3.5), (2.9, 2.1)


def report(model: Any, X: Any, y: Any, path: str | os.PathLike[str]) -> None:
    """Write one offline HTML page on how a fitted model does on held-out rows.

    It has the scores, ROC and calibration curves, each column's effect, a picture of the rules,
    and each rule's coverage and rate. Of a learner whose rules vote, it shows the 100 most used.

    Args:
        model: a classifier or a regressor of this package.
        X: rows that the model was not fitted on.
        y: their classes or numbers.
        path: the file, which is written whole or not at all.
    """
    import jinja2

    if not (hasattr(model, "rules_frame") and (is_classifier(model) or is_regressor(model))):
        raise fca.InputError(f"a {type(model).__name__} is no rule model that predicts")
    trial = Trial.of(model, X, y)
    found = lines(trial)
    uses = Counter(name for line in found for name in line.strips)
    by_use = [name for name, _ in uses.most_common()]
    columns = list(dict.fromkeys([*trial.effects, *by_use])) if trial.is_sum else by_use
    source = files("learners.rules.report").joinpath("page.html").read_text("utf-8")
    templates = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    templates.filters["figure"] = figure
    page = templates.from_string(source).render(
        name=type(model).__name__,
        parameters=model.get_params(deep=False),
        intercept=model._responses()[0].tolist() if trial.is_sum else None,
        n_training_rows=model._training_size(),
        is_training=_is_training(found, len(trial.rows), model._training_size()),
        trial=trial,
        lines=found,
        strongest=max((abs(line.rule._strength) for line in found), default=0) or 1,
        n_columns=len(columns),
        pictured=columns[:MOST_PICTURED_COLUMNS],
        **_charts(trial, [name for name in columns if name in trial.effects]),
    )
    with fca.replacing(path) as file:
        file.write(page.encode())


def _is_training(found: list[Line], n_rows: int, n_training_rows: int) -> bool:
    return n_rows == n_training_rows and all(line.covered == line.rule.support for line in found)


def _charts(trial: Trial, columns: list[Any]) -> dict[str, Any]:
    from learners.rules.report import charts

    columns = columns[:MOST_CHARTED_COLUMNS]
    curves = {}
    if not trial.classes:
        curves["Predictions"] = charts.chart(charts.scatter, trial, size=LARGE)
    elif trial.ranked:
        curves["ROC curve"] = charts.chart(charts.roc, trial, size=LARGE)
    curves["Calibration"] = charts.chart(charts.calibration, trial, size=LARGE)
    if trial.is_sum and columns:
        first = columns[:MOST_PICTURED_COLUMNS]
        curves["What matters most"] = charts.chart(charts.importances, trial, first, size=LARGE)
    limits = charts.effect_limits(trial, columns)
    effects = {
        name: charts.chart(charts.effect, trial, name, limits, size=SMALL) for name in columns
    }
    return {"curves": curves, "effects": effects, "palette": charts.PALETTE}
