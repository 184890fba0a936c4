"""Which concepts `fca draw` draws."""

from __future__ import annotations

import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import fca
from fca.cli.advice import Job
from fca.cli.watching import watched
from fca.contexts.base import BaseContext, Concept
from fca.drawing.limit import (
    MAX_DRAWN,
    drawable,
    drawing_limit,
    has_more_rows,
    lattice_within,
    too_large,
)
from fca.errors import InputError, LimitError
from fca.lattices.order import ConceptOrder
from fca.lattices.summary import Summary
from fca.summaries.neighbourhood import neighbourhood
from fca.summaries.overview import DEFAULT_SIZE
from fca.summaries.stable import top_of

DEFAULT_INDEX = "delta-stability"

_MOST_READABLE = 200
_MOST_IN_PIXELS = 600
_WAYS_TO_FEWER = (
    f"--overview {DEFAULT_SIZE}, --top {DEFAULT_SIZE} --bins 4, --around CONDITIONS, "
    "--nest OUTER --nest INNER or --min-support N"
)


@dataclass
class Choice:
    """The options of these names. `in_pixels` says that no output can be enlarged."""

    aoc: bool
    overview: int | None
    top: int | None
    by: str | None
    around: str | None
    nest: list[str] | None
    min_support: float
    max_concepts: int | None
    has_positions: bool
    in_pixels: bool
    centre: Concept | None = None
    """The concept of `around`, once it is found."""

    def __post_init__(self) -> None:
        asked = [way for way in ("aoc", "overview", "top", "around", "nest") if getattr(self, way)]
        if len(asked) > 1:
            raise InputError(f"give --{asked[0]} or --{asked[1]}: each chooses what is drawn")
        if self.by and not self.top:
            raise InputError(f"--by needs --top, as in --top {DEFAULT_SIZE} --by {self.by}")
        if self.nest and len(self.nest) != 2:
            raise InputError("give --nest twice: first the outer columns, and then the inner ones")

    def order(self, source: ConceptOrder | BaseContext, target: Any) -> ConceptOrder:
        """What to draw, with a note on standard error if it is not the lattice or is crowded."""
        order = drawable(self._chosen(source, target), self.max_concepts, self.min_support)
        if len(order) > _MOST_READABLE:
            _note(f"{len(order):,} concepts are hard to read. For fewer, use {_WAYS_TO_FEWER}")
        return order

    def _chosen(
        self, source: ConceptOrder | BaseContext, target: Any
    ) -> ConceptOrder | BaseContext:
        context = source.context if isinstance(source, ConceptOrder) else source
        if self.aoc:
            return _aoc(context, self.min_support, drawing_limit(self.max_concepts))
        if self.overview:
            return _overview(context, self.overview, target)
        if self.top:
            return _best(context, self.top, self.by or DEFAULT_INDEX, self.min_support)
        if self.around:
            near, self.centre = neighbourhood(context, self.around)
            return near
        if self.min_support or self.max_concepts or self.has_positions:
            return source
        whole = source if isinstance(source, ConceptOrder) else lattice_within(source, MAX_DRAWN)
        most = _MOST_IN_PIXELS if self.in_pixels and whole is not source else MAX_DRAWN
        if whole is not None and len(whole) <= most:
            return whole
        count = f"more than {MAX_DRAWN:,}" if whole is None else f"{len(whole):,}"
        fits = whole is not None and len(whole) <= MAX_DRAWN
        _note(
            f"the lattice has {count} concepts, so an overview is drawn. "
            + "A .svg, .pdf or .html, which can be enlarged, shows them all. " * fits
            + f"To choose what is drawn, use {_WAYS_TO_FEWER}"
        )
        found = _overview(context, DEFAULT_SIZE, target)
        found.caption += f" The whole lattice has {count} concepts."
        return found


def _overview(context: BaseContext, k: int, target: Any) -> Summary:
    if target is not None:
        with suppress(InputError):  # one class, or too many: they can still be shown as pies
            return fca.overview(context, k, target=target)
    return fca.overview(context, k)


def _aoc(context: BaseContext, min_support: float, limit: int) -> ConceptOrder:
    if min_support or not has_more_rows(context, limit):
        with suppress(LimitError):
            return fca.aoc_poset(context, min_support, max_concepts=limit)
    raise too_large(f"more than {limit:,}", limit, None)


def _best(context: BaseContext, k: int, by: str, min_support: float) -> Summary:
    least = fca.support_count(min_support, len(context))
    job = Job(context, lambda part, support: top_of(part, k, by, support), least)
    with watched("Ranking concepts", job):
        values = dict(top_of(context, k, by, least))
    caption = f"The {len(values)} concepts of the highest {by}."
    return Summary(context, values, caption=caption, values=values, legend=by)


def _note(text: str) -> None:
    print(f"fca: {text}", file=sys.stderr)
