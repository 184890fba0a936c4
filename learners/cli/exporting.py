"""The commands that write a model for use without Python."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from fca.cli.common import Json
from fca.cli.output import emit
from learners.cli import saved
from learners.cli.saved import Saved
from learners.cli.using import TableOutput, write_table

Label = Annotated[
    str | None, typer.Option(metavar="CLASS", help="The class that more points speak for.")
]
Points = Annotated[float, typer.Option(metavar="N", help="The total at the given --odds.")]
Odds = Annotated[float, typer.Option(metavar="N", help="The odds, to 1, that get --points.")]
Double = Annotated[float, typer.Option(metavar="N", help="The points that double the odds.")]


def sql(
    model: Saved,
    table: Annotated[str, typer.Argument(metavar="TABLE", help="The table to score.")],
    dialect: Annotated[
        str, typer.Option(metavar="NAME", help="Such as sqlite, duckdb, postgres or mysql.")
    ] = "sqlite",
    schema: Annotated[str | None, typer.Option(metavar="NAME", help="The table's schema.")] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Select this column too.")
    ] = None,
    in_points: Annotated[
        bool, typer.Option("--scorecard", help="Give the scorecard's total, on the scale below.")
    ] = False,
    label: Label = None,
    points: Points = 600,
    odds: Odds = 50,
    double: Double = 20,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="OUT", help="Write to this file.")
    ] = None,
) -> None:
    """Print one SELECT that gives the model's scores."""
    scorer = saved.sum_of_rules(model)
    if in_points or (label, points, odds, double) != (None, 600, 50, 20):
        named = saved.class_named(scorer, label)
        scorer = scorer.scorecard(named, points=points, odds=odds, double=double)
    emit([scorer.to_sql(table, dialect, schema=schema, keep=keep or ()), "\n"], output)


def scorecard(
    model: Saved,
    label: Label = None,
    points: Points = 600,
    odds: Odds = 50,
    double: Double = 20,
    output: TableOutput = None,
    as_json: Json = False,
) -> None:
    """Print a model of two classes in whole points."""
    estimator = saved.sum_of_rules(model)
    named = saved.class_named(estimator, label)
    card = estimator.scorecard(named, points=points, odds=odds, double=double)
    if output or as_json:
        write_table(card.to_frame(), output)
    else:
        print(card)
