"""`fca factors`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

import typer

from fca.cli.advice import Cap, Job
from fca.cli.common import Json, parse_support
from fca.cli.output import Output, emit, wants_json
from fca.cli.pictures import Drawing, Plot, save_drawing, save_plot
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.contexts.base import BaseContext
from fca.errors import InputError
from fca.implications.implication import listing
from fca.runtime.figures import figure
from fca.summaries.factoring import boolean
from fca.summaries.factoring.ordinal import OrdinalFactors, ordinal_factors
from fca.summaries.factoring.table import BINS

COUNTS = (5, 10, 25, 100)


@with_file
def factors(
    file: File,
    coverage: Annotated[
        float,
        typer.Option(parser=parse_support, metavar="SHARE", help="Of the crosses (0.9 or 90%)."),
    ] = 1.0,
    top: Annotated[
        int | None, typer.Option("--top", "-k", metavar="K", help="The most factors.")
    ] = None,
    ordinal: Annotated[
        bool, typer.Option("--ordinal", help="Chains of concepts, by default two.")
    ] = False,
    as_json: Json = False,
    output: Output = None,
    drawing: Drawing = None,
    plot: Plot = None,
) -> None:
    """Print a few concepts that cover the crosses: coverage so far, support and {intent}."""
    if ordinal and (drawing or coverage != 1):
        raise InputError("--ordinal takes --top and --plot, but neither --coverage nor --draw")
    context = replace(file, chosen=replace(file.chosen, bins=None)).context()
    bins = file.chosen.bins or BINS

    def answer(part: BaseContext, k: int | None) -> tuple[Any, str]:
        found: Any
        if ordinal:
            found = ordinal_factors(part, 2 if k is None else k, bins=bins)
        else:
            found = boolean.factors(part, coverage, k=k, bins=bins)
        if wants_json(as_json, output):
            records = found.to_frame().to_dict("records")
            return found, json.dumps(records, ensure_ascii=False, default=str) + "\n"
        return found, "".join(_chain_lines(found) if ordinal else _factor_lines(found))

    cap = Cap("--top", COUNTS, 2 if ordinal and top is None else top)
    with watched("Finding factors", Job(context, answer, bins=False, cap=cap)):
        found, text = answer(context, top)
    emit([text], output)
    save_drawing(lambda: found.lattice(), drawing)
    save_plot(found.plot, plot)


def _factor_lines(found: boolean.Factors) -> Iterator[str]:
    for concept, covered in zip(found, found.coverage.tolist(), strict=True):
        yield f"{figure(covered, '.1%')}  {concept.support}  {{{listing(concept.conditions)}}}\n"


def _chain_lines(found: OrdinalFactors) -> Iterator[str]:
    for steps, covered in zip(found.steps, found.coverage.tolist(), strict=True):
        yield f"{figure(covered, '.1%')}  {' > '.join(f'{{{listing(step)}}}' for step in steps)}\n"
