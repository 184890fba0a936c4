"""`fca concepts`."""

from __future__ import annotations

import json
import sys
import time
from collections import deque
from collections.abc import Iterator
from itertools import islice, repeat
from typing import Annotated, Any

import typer

from fca.cli.advice import Job
from fca.cli.cluster import Scheduler, on_cluster
from fca.cli.common import Jobs, Json, MinSupport
from fca.cli.output import Output, emit, wants_json
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.contexts.base import BaseContext, Concept
from fca.contexts.spelling import extent_speller, intent_speller
from fca.engine.listing.mining import find_concepts, iter_concepts
from fca.errors import InputError
from fca.implications.implication import listing
from fca.lattices.indices import INDICES, check_index
from fca.runtime.arguments import support_count
from fca.runtime.figures import figure
from fca.runtime.progress import checkpoint
from fca.summaries.stable import top_of

BATCH_CONCEPTS = 1024
BATCH_CELLS = 1 << 20
BATCH_SECONDS = 0.05
MOST_NAMES = 100
"""With more objects, advice leaves out the extents."""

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

    They stream in constant memory. With --jobs or --scheduler they are stored first. --top finds
    the best by support or by a stability directly, however large the lattice is.
    """
    if by is not None and top is None:
        raise InputError("--by needs --top K, the number of concepts to keep")
    by = check_index((by or "support").replace("-", "_"))
    context, as_json = file.context(), wants_json(as_json, output)
    least = support_count(min_support, len(context))
    lean = ("--no-extents",) if extents and len(context) > MOST_NAMES and top is None else ()

    def trial(part: BaseContext, support: int) -> None:
        if top is not None:
            top_of(part, top, by, support)
            return
        found = iter_concepts(part, support, progress=True)
        deque(_pieces(part, support, found, repeat(""), as_json, extents and not lean), 0)

    job = Job(context, trial, least, lean)
    n_jobs = -1 if scheduler is not None and jobs is None else jobs
    if top is not None:
        with on_cluster(scheduler), watched("Ranking concepts", job):
            best, values = zip(*top_of(context, top, by, least, n_jobs), strict=True)
        notes = (_note(by, value, as_json) for value in values)
        emit(_pieces(context, least, iter(best), notes, as_json, extents), output)
        return
    with watched("Listing concepts", job, bar=output is not None or not sys.stdout.isatty()):
        if n_jobs is None:
            found = iter_concepts(context, least, progress=True)
        else:
            with on_cluster(scheduler):
                found = iter(find_concepts(context, least, jobs))
        emit(_pieces(context, least, found, repeat(""), as_json, extents), output)


def _note(index: str, value: float, as_json: bool) -> str:
    if index == "support":
        return ""
    text = value if isinstance(value, int) else figure(value, ".6g")
    return f', "{index}": {value}' if as_json else f"  [{index} {text}]"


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
    size, most = 1, min(BATCH_CONCEPTS, BATCH_CELLS // (len(context) + 1) + 1)
    while masks := [concept.mask for concept in islice(found, size)]:
        start = time.monotonic()
        lines = map(line, map(int.bit_count, masks), extents(masks), intents(masks), notes)
        text = before + between.join(lines)
        size = min(2 * size, most) if time.monotonic() - start < BATCH_SECONDS else size // 2 + 1
        checkpoint()
        yield text
        before = between
    yield after
