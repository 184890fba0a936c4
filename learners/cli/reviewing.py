"""The commands that a model's review asks for."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import pandas as pd
import typer

import fca
import learners
from fca.cli.common import Json
from fca.cli.reading import File, with_file
from learners.cli import saved
from learners.cli.saved import KnownTarget, RowNumbers, Saved
from learners.cli.using import TableOutput, as_json_text, write_table

PICTURES = (".png", ".svg", ".pdf")


@with_file
def contributions(
    model: Saved,
    file: File,
    centred: Annotated[
        bool, typer.Option("--centred", help="Measure from the average score, not the intercept.")
    ] = False,
    output: TableOutput = None,
    as_json: Json = False,
) -> None:
    """Print each column's part in each row's score."""
    estimator = saved.sum_of_rules(model)
    table = estimator.contributions(saved.rows_for(estimator, file), centred=centred)
    if table.columns.nlevels > 1:
        table.columns = [f"{column} ({label})" for label, column in table.columns]
    if output or as_json:
        write_table(table, output)
    else:
        print(table.to_csv(sep="\t", index=False, float_format="%.6g", lineterminator="\n"), end="")


@with_file
def reasons(
    model: Saved,
    file: File,
    row: RowNumbers = None,
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="The most for a row.")] = 4,
    label: Annotated[
        str | None, typer.Option(metavar="CLASS", help="Only what speaks for this class.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Plot one --row to a .png, .svg or .pdf too.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Print each row's prediction with the columns that move it farthest from the average."""
    estimator = saved.sum_of_rules(model)
    numbers, X = saved.numbered(saved.rows_for(estimator, file), row, file)
    label = saved.class_named(estimator, label)
    if plot:
        _plot(estimator, X, n, label, plot)
    table = estimator.reasons(X.reset_index(drop=True), n, label=label)
    found = defaultdict(list)
    for place, fields in zip(table.index, table.to_dict("records"), strict=True):
        found[place].append(fields)
    predictions = estimator.predict(X).tolist()
    if as_json:
        rows = enumerate(zip(numbers, X.index, predictions, strict=True))
        items = [
            {"row": number, "object": name, "prediction": said, "reasons": found[place]}
            for place, (number, name, said) in rows
        ]
        print(as_json_text(items))
        return
    for place, heading in enumerate(saved.headings(numbers, X)):
        print(f"{heading}: {predictions[place]}")
        for fields in found[place]:
            side = f" for {fields['label']}" if "label" in fields else ""
            print(f"  {fields['reason']} ({fields['effect']:+.3g}{side})")


@with_file
def report(
    model: Saved,
    file: File,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="REPORT.html", help="Where to write the page.")
    ],
    target: KnownTarget = None,
) -> None:
    """Write one offline page on how a model does on held-out rows."""
    estimator = saved.predictor(model)
    learners.report(estimator, *saved.answered_rows(estimator, file, target), output)


def _plot(estimator: Any, X: pd.DataFrame, n: int, label: Any, path: Path) -> None:
    from matplotlib import pyplot

    if len(X) != 1:
        raise fca.InputError("--plot shows one row: choose it with --row")
    if path.suffix.lower() not in PICTURES:
        raise fca.InputError(f"--plot writes {', '.join(PICTURES)}, not {path.name!r}")
    pyplot.switch_backend("agg")
    figure = estimator.plot_reasons(X, n, label=label).figure
    with fca.replacing(path) as picture:
        figure.savefig(picture, format=path.suffix[1:].lower(), dpi=120)
    pyplot.close(figure)
