"""`fca rules`."""

from __future__ import annotations

import sys
from functools import partial
from typing import Annotated

import typer

from fca.cli.advice import Job
from fca.cli.common import Json, MinSupport, parse_support
from fca.cli.implications import MaxMemory
from fca.cli.output import Output, emit, wants_json
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.implications.association import association_rules
from fca.runtime.arguments import support_count


@with_file
def rules(
    file: File,
    min_support: MinSupport = 0.1,
    min_confidence: Annotated[
        float,
        typer.Option(
            parser=parse_support,
            metavar="SHARE",
            help="The least share of the premise's objects that have the conclusion (0.8 or 80%).",
        ),
    ] = 0.8,
    exact: Annotated[
        bool, typer.Option("--exact", help="Add the canonical basis: the rules of confidence 1.")
    ] = False,
    all_rules: Annotated[bool, typer.Option("--all", help="Every rule, not a basis.")] = False,
    max_rules: Annotated[
        int | None, typer.Option(metavar="N", help="The limit on their number. [default: 1000000]")
    ] = None,
    max_memory: MaxMemory = None,
    max_premise: Annotated[
        int | None, typer.Option(metavar="N", help="The most conditions in a premise. Sets --all.")
    ] = None,
    max_conclusion: Annotated[
        int | None, typer.Option(metavar="N", help="The most in a conclusion. Sets --all.")
    ] = None,
    conclusion: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Conclude only this attribute or column. Sets --all."),
    ] = None,
    min_lift: Annotated[float, typer.Option(metavar="X", help="The least lift.")] = 0,
    as_json: Json = False,
    output: Output = None,
) -> None:
    """Print Luxenburger's basis of association rules, with support, confidence and lift."""
    find = partial(
        association_rules,
        min_confidence=min_confidence,
        exact=exact,
        all_rules=all_rules,
        max_rules=max_rules,
        max_memory=max_memory,
        max_premise=max_premise,
        max_conclusion=max_conclusion,
        conclusion=conclusion or None,
        min_lift=min_lift,
    )
    context = file.context()
    with watched("Finding rules", Job(context, find, support_count(min_support, len(context)))):
        found = find(context, min_support)
        text = found.to_json() if wants_json(as_json, output) else f"{found}\n"
    emit([text], output)
    is_basis = not (all_rules or conclusion) and max_premise is None and max_conclusion is None
    if is_basis and not (found or exact):
        print(
            "fca: rules of confidence 1 are not in this basis; --exact adds them", file=sys.stderr
        )
