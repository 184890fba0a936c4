"""`fca subgroups`."""

from __future__ import annotations

import json
import math
from dataclasses import replace
from typing import Annotated, Any

import typer

from fca.cli.advice import Cap, Job
from fca.cli.common import Json, parse_support
from fca.cli.output import Output, emit, wants_json
from fca.cli.pictures import Drawing, save_drawing
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.contexts.base import BaseContext
from fca.summaries.segments import discovery
from fca.summaries.segments.results import Subgroup, Subgroups

FIELDS = ("conditions", "size", "label", "rate", "mean", "overall", "lift", "quality", "p_value")


@with_file
def subgroups(
    file: File,
    target: Annotated[str, typer.Option(metavar="COLUMN", help="Yes or no, a class or a number.")],
    top: Annotated[int, typer.Option("--top", "-k", metavar="K", help="The most subgroups.")] = 10,
    max_conditions: Annotated[int, typer.Option(metavar="N", help="The most in a subgroup.")] = 3,
    measure: Annotated[
        str, typer.Option(metavar="NAME", help="binomial, wracc or mean_shift.")
    ] = "binomial",
    label: Annotated[
        str | None, typer.Option(metavar="CLASS", help="The class to look for.")
    ] = None,
    lower: Annotated[bool, typer.Option("--lower", help="Look for low rates or means.")] = False,
    exact: Annotated[bool, typer.Option("--exact", help="The exact top K, however alike.")] = False,
    min_support: Annotated[
        float | None,
        typer.Option(parser=parse_support, metavar="N", help="The least size (50 or 5%)."),
    ] = None,
    as_json: Json = False,
    output: Output = None,
    drawing: Drawing = None,
) -> None:
    """Print the segments in which a target differs most, with p-values corrected for the search."""
    chosen = file.chosen
    whole = replace(chosen, bins=None, columns=chosen.columns and [*chosen.columns, target])

    def answer(part: BaseContext, depth: int) -> tuple[Subgroups, str]:
        found = discovery.subgroups(
            part,
            target,
            top,
            max_conditions=depth,
            measure=measure.replace("-", "_"),
            label=label,
            lower=lower,
            exact=exact,
            bins=chosen.bins or discovery.BINS,
            min_support=min_support,
        )
        if wants_json(as_json, output):
            return found, json.dumps(list(map(_data, found)), ensure_ascii=False, default=str)
        lines = (f"{str(item)[:-1]}; {_p(item.p_value)}]" for item in found)
        return found, "\n".join(lines) or str(found)

    context = replace(file, chosen=whole).context()
    cap = Cap("--max-conditions", range(1, max_conditions), max_conditions)
    with watched("Finding subgroups", Job(context, answer, may_project=False, cap=cap)):
        found, text = answer(context, max_conditions)
    emit([text + "\n"], output)
    save_drawing(found.lattice, drawing)


def _data(item: Subgroup) -> dict[str, Any]:
    data = {name: getattr(item, name) for name in FIELDS}
    return data | {"lift": None if math.isnan(item.lift) else item.lift}


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.2g}"
