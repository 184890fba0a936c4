"""`fca concepts`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from typing import Annotated, Any

import typer

from fca.cli.cluster import Scheduler, on_cluster
from fca.cli.common import Jobs, Json, MinSupport
from fca.cli.output import Output, emit, wants_json
from fca.cli.reading import File, with_file
from fca.contexts.base import BaseContext, Concept
from fca.contexts.spelling import extent_speller, intent_speller
from fca.engine.listing.mining import find_concepts, iter_concepts
from fca.errors import InputError
from fca.implications.implication import listing
from fca.lattices.indices import INDICES, top_concepts
from fca.runtime.arguments import support_count

BATCH_CONCEPTS = 1024
BATCH_CELLS = 1 << 20

LINES = {  # by (as JSON, with the extent), of: support, extent, intent, note
    (False, True): "{0}  {{{1}}}  {{{2}}}{3}",
    (False, False): "{0}  {{{2}}}{3}",
    (True, True): '{{"support": {0}, "extent": [{1}], "intent": [{2}]{3}}}',
    (True, False): '{{"support": {0}, "intent": [{2}]{3}}}',
}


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
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
    output: Output = None,
) -> None:
    """List the concepts, one a line: support, {extent} and {intent}.

    They stream in constant memory. With --jobs or --scheduler they are stored first.
    """
    if by is not None and top is None:
        raise InputError("--by needs --top K, the number of concepts to keep")
    context, as_json = file.context(), wants_json(as_json, output)
    found: Iterable[Concept]
    if jobs is None and scheduler is None:
        prints_to_terminal = top is None and output is None and sys.stdout.isatty()
        found = iter_concepts(context, min_support, progress=not prints_to_terminal)
    else:
        with on_cluster(scheduler):
            found = find_concepts(context, min_support, jobs)
    notes: Iterator[str] = repeat("")
    if top is not None:
        by = (by or "support").replace("-", "_")
        found, values = zip(*top_concepts(found, top, by), strict=True)
        if by != "support":
            notes = (f', "{by}": {v}' if as_json else f"  [{by} {v:.6g}]" for v in values)
    least = support_count(min_support, len(context))
    emit(_pieces(context, least, iter(found), notes, as_json, extents), output)


def _pieces(
    context: BaseContext,
    min_support: int,
    found: Iterator[Concept],
    notes: Iterator[str],
    as_json: bool,
    with_extents: bool,
) -> Iterator[str]:
    """The listing, many lines at a time. As JSON it is an array with one concept a line."""

    def spell(name: Any) -> str:
        return json.dumps(name, ensure_ascii=False, default=str) if as_json else listing([name])

    extents = extent_speller(context, spell) if with_extents else lambda masks: repeat("")
    intents, line = intent_speller(context, spell, min_support), LINES[as_json, with_extents].format
    before, between, after = ("[\n", ",\n", "\n]\n") if as_json else ("", "\n", "\n")
    size = min(BATCH_CONCEPTS, BATCH_CELLS // (len(context) + 1) + 1)
    while masks := [concept.mask for concept in islice(found, size)]:
        lines = map(line, map(int.bit_count, masks), extents(masks), intents(masks), notes)
        yield before + between.join(lines)
        before = between
    yield after
