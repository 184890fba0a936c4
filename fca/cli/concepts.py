"""`fca concepts`."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, repeat
from typing import Annotated, Any

import typer

from fca.base_context import BaseContext
from fca.cli.common import Json, MinSupport
from fca.cli.output import Output, emit, wants_json
from fca.cli.reading import File, with_file
from fca.concept import Concept
from fca.context import Context
from fca.engine.mining import iter_concepts
from fca.errors import InputError
from fca.implications.implication import listing
from fca.indices import INDICES, top_concepts
from fca.masks import positions_of

LINES_AT_ONCE = 64


@with_file
def concepts(
    file: File,
    min_support: MinSupport = 0,
    top: Annotated[
        int | None, typer.Option(metavar="K", min=1, help="Only the K best, the best first.")
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="INDEX", help=f"What --top ranks by: {', '.join(INDICES)}."),
    ] = None,
    extents: Annotated[bool, typer.Option(help="List the objects of each concept.")] = True,
    as_json: Json = False,
    output: Output = None,
) -> None:
    """List the concepts, one a line: support, {extent} and {intent}. Nothing is stored."""
    if by is not None and top is None:
        raise InputError("--by needs --top K, the number of concepts to keep")
    context, as_json = file.context(), wants_json(as_json, output)
    undisturbed = top is not None or output is not None or not sys.stdout.isatty()
    found: Iterable[Concept] = iter_concepts(context, min_support, progress=undisturbed)
    notes: Iterable[str] = repeat("")
    if top is not None:
        by = (by or "support").replace("-", "_")
        found, values = zip(*top_concepts(found, top, by), strict=True)
        if by != "support":
            notes = [f', "{by}": {v}' if as_json else f"  [{by} {v:.6g}]" for v in values]
    lines = map(_line_maker(context, as_json, extents), found, notes)
    if as_json:
        emit(chain(["[\n"], _joined(lines, ",\n"), ["\n]\n"]), output)
    else:
        emit(chain(_joined(lines, "\n"), ["\n"]), output)


def _line_maker(
    context: BaseContext, as_json: bool, with_extents: bool
) -> Callable[[Concept, str], str]:
    """Each name is turned into text once, since it may be printed a million times."""

    def spelled(name: Any) -> str:
        return json.dumps(name, ensure_ascii=False, default=str) if as_json else listing([name])

    objects = list(map(spelled, context.objects)).__getitem__
    condition = lru_cache(1 << 16)(spelled)
    if isinstance(context, Context):
        attributes = list(map(spelled, context.attributes)).__getitem__

    def line(concept: Concept, note: str) -> str:
        mask = concept._mask
        if isinstance(context, Context):
            intent = ", ".join(map(attributes, context._incidence.common_columns(mask)))
        else:
            intent = ", ".join(map(condition, concept.conditions))
        extent = ", ".join(map(objects, positions_of(mask))) if with_extents else ""
        if as_json:
            extent = f', "extent": [{extent}]' if with_extents else ""
            return f'{{"support": {mask.bit_count()}{extent}, "intent": [{intent}]{note}}}'
        extent = f"  {{{extent}}}" if with_extents else ""
        return f"{mask.bit_count()}{extent}  {{{intent}}}{note}"

    return line


def _joined(lines: Iterator[str], separator: str) -> Iterator[str]:
    before = ""
    while some := list(islice(lines, LINES_AT_ONCE)):
        yield before + separator.join(some)
        before = separator
