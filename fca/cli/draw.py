"""`fca draw`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

import fca
from fca.cli.common import MinSupport
from fca.cli.reading import File, with_file
from fca.contexts.base import BaseContext
from fca.drawing.diagram import extension_of
from fca.drawing.limit import MAX_DRAWN, drawable
from fca.errors import InputError
from fca.lattices.order import ConceptOrder
from fca.runtime.arguments import support_count


def _option(metavar: str, text: str, *flags: str, **more: Any) -> Any:
    return typer.Option(*flags, metavar=metavar, help=text, **more)


@with_file
def draw(
    file: File,
    output: Annotated[
        list[Path],
        _option("OUT", "A .svg, .html, .png, .pdf, .tex, .tikz or .dot file.", "--output", "-o"),
    ],
    min_support: MinSupport = 0,
    aoc: Annotated[
        bool, typer.Option("--aoc", help="Only the concepts that bring an object or an attribute.")
    ] = False,
    layout: Annotated[
        str | None, _option("NAME", "auto (the default), layered, additive or dot.")
    ] = None,
    effort: Annotated[float, _option("FACTOR", "Search longer for a good layout.")] = 1,
    positions: Annotated[
        Path | None, _option("JSON", "Use the positions that the explorer saved.")
    ] = None,
    labels: Annotated[str, _option("STYLE", "reduced, full, counts or none.")] = "reduced",
    max_names: Annotated[int, _option("N", "The longest list at a node; 0 for any.", min=0)] = 6,
    color: Annotated[
        str | None, _option("INDEX", "Colour by support, stability...", "--color", "--colour")
    ] = None,
    size: Annotated[str | None, _option("INDEX", "Size by support, stability...")] = None,
    classes: Annotated[
        str | None, _option("COLUMN", "Leave a column out, and show its shares as pies.")
    ] = None,
    highlight: Annotated[
        list[str] | None, _option("NAME", "Mark the concepts with this object or attribute.")
    ] = None,
    max_concepts: Annotated[int, _option("N", "The drawing limit.", min=1)] = MAX_DRAWN,
) -> None:
    """Draw the concept lattice, or make a page to explore it in. -o may be repeated."""
    for path in output:
        extension_of(path)
    source, shares = (file.read(), None) if classes is None else _split(file, classes)
    order = _chosen(source, min_support, aoc, max_concepts)
    diagram = fca.Diagram(
        order,
        method=layout,
        effort=effort,
        positions=positions,
        labels=labels,
        max_names=max_names or None,
        color=color,
        size=size,
        classes=shares,
        highlight=[place for name in highlight or () for place in _having(order, name)],
        max_concepts=max_concepts,
    )
    for path in output:
        diagram.save(path)


def _split(file: File, column: str) -> tuple[BaseContext, Any]:
    """The context of a table without one column, and that column."""
    labels = file.table(column)[column]
    kinds = {**(file.options.get("kinds") or {}), column: "skip"}
    return File(file.path, {**file.options, "kinds": kinds}).context(), labels


def _chosen(
    source: ConceptOrder | BaseContext, min_support: float, aoc: bool, limit: int
) -> ConceptOrder:
    """What to draw. A saved order is cut down, not mined again, and keeps its positions."""
    if aoc:
        source = fca.aoc_poset(source.context if isinstance(source, ConceptOrder) else source)
    if not isinstance(source, ConceptOrder):
        return drawable(source, limit, min_support)
    kept = source.supports >= support_count(min_support, len(source.context))
    if kept.all():
        return source
    if kept.sum() > limit:
        return drawable(source, limit)
    order = source.suborder(kept)
    if source.positions is not None:
        order.positions = source.positions[[source.index(concept) for concept in order]]
    return order


def _having(order: ConceptOrder, name: str) -> list[int]:
    places = [
        place
        for place, concept in enumerate(order)
        if name in concept.conditions or name in map(str, concept.extent)
    ]
    if not places:
        raise InputError(f"--highlight: no concept has an object or an attribute {name!r}")
    return places
