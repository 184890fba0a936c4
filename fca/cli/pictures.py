"""The pictures that a command writes beside its listing."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from fca.drawing.diagram import draw, extension_of
from fca.errors import InputError
from fca.lattices.order import ConceptOrder
from fca.runtime.files import replacing

PLOT_FORMATS = (".png", ".svg", ".pdf")


def _drawable(path: Path | None) -> Path | None:
    if path is not None:
        extension_of(path)
    return path


def _plottable(path: Path | None) -> Path | None:
    if path is not None and path.suffix.lower() not in PLOT_FORMATS:
        raise InputError(f"cannot plot to {path}: the name must end in {', '.join(PLOT_FORMATS)}")
    return path


Drawing = Annotated[
    Path | None,
    typer.Option("--draw", metavar="OUT", callback=_drawable, help="Draw them, as fca draw would."),
]
Plot = Annotated[
    Path | None,
    typer.Option(metavar="OUT", callback=_plottable, help="Plot them to a .png, .svg or .pdf."),
]


def save_drawing(order: Callable[[], ConceptOrder], path: Path | None) -> None:
    if path is not None:
        draw(order(), path)


def save_plot(plot: Callable[[], Any], path: Path | None) -> None:
    if path is not None:
        import matplotlib

        matplotlib.use("agg")
        with replacing(path) as file:
            plot().figure.savefig(file, format=path.suffix.lower()[1:], dpi=130)
