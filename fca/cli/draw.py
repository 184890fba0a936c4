"""`fca draw`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

import fca
from fca.cli.common import MinSupport
from fca.cli.draw_choice import DEFAULT_INDEX, Choice
from fca.cli.reading import File, with_file
from fca.drawing.diagram import extension_of
from fca.drawing.limit import MAX_DRAWN
from fca.drawing.positions import arranged
from fca.lattices.order import ConceptOrder
from fca.lattices.summary import Summary
from fca.runtime.progress import Progress

_MOST_CLASSES = 10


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
    overview: Annotated[
        int | None, _option("K", "About K concepts that say most about the table.", min=1)
    ] = None,
    top: Annotated[int | None, _option("K", "The K best concepts, see --by.", min=1)] = None,
    by: Annotated[
        str | None,
        _option("INDEX", f"What --top ranks by: {DEFAULT_INDEX} (the default), support..."),
    ] = None,
    around: Annotated[
        str | None, _option("CONDITIONS", "The concept of these, with its parents and children.")
    ] = None,
    nest: Annotated[
        list[str] | None,
        _option("COLUMNS", "Give it twice: the outer and the inner part of a nested diagram."),
    ] = None,
    layout: Annotated[
        str | None, _option("NAME", "auto (the default), layered, additive or dot.")
    ] = None,
    effort: Annotated[float, _option("FACTOR", "Search longer for a good layout.")] = 1,
    positions: Annotated[
        Path | None, _option("JSON", "Use the positions that the explorer saved.")
    ] = None,
    like: Annotated[
        Path | None, _option("JSON", "Keep those of the saved positions that still apply.")
    ] = None,
    labels: Annotated[str, _option("STYLE", "auto, reduced, full, counts or none.")] = "auto",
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
    caption: Annotated[str | None, _option("TEXT", "A text below the diagram.")] = None,
    math: Annotated[
        bool, typer.Option("--math", help="In .tex and .tikz, set $...$ in names as mathematics.")
    ] = False,
    max_concepts: Annotated[
        int | None, _option("N", f"The drawing limit, {MAX_DRAWN:,} by default.", min=1)
    ] = None,
) -> None:
    """Draw the concept lattice, or make a page to explore it in. -o may be repeated.

    Where the lattice is too large, an overview is drawn in its place.
    """
    in_pixels = set(map(extension_of, output)) == {".png"}
    limits = min_support, max_concepts, bool(positions), in_pixels
    choice = Choice(aoc, overview, top, by, around, nest, *limits)
    source, target = (file.read(), None) if classes is None else file.without(classes)
    context = source.context if isinstance(source, ConceptOrder) else source
    marked: list[Any] = list(highlight or ())
    shares = None if target is None else dict(zip(context.objects, target, strict=True))
    places: Any = positions
    if not nest:
        source = choice.order(source, target)
        marked = marked or [concept for concept in [choice.centre] if concept in source]
        if target is not None and source.values and _is_quantity(target):
            shares = None  # the subgroups of a quantity are coloured by its mean
        if not (positions or like or layout or isinstance(source, Summary)):
            places = arranged(source, file.path, file.options.get("sheet"))
    with Progress("Drawing"):
        diagram = fca.Diagram(
            source,
            method=layout,
            effort=effort,
            positions=places,
            like=like,
            labels=labels,
            max_names=max_names or None,
            color=color,
            size=size,
            classes=shares,
            legend=str(classes) if shares else True,
            highlight=marked,
            max_concepts=max_concepts,
            min_support=min_support,
            nest=nest or None,
            caption=caption,
            title=file.path.name,
            math=math,
        )
        for path in output:
            diagram.save(path)


def _is_quantity(column: Any) -> bool:
    return column.dtype.kind in "iuf" and column.nunique() > _MOST_CLASSES
