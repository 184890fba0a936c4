"""Matplotlib: an axes, and through it PNG and PDF."""

from __future__ import annotations

from io import BytesIO
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.patches import Circle, Patch, Polygon, Rectangle, Wedge

from fca.drawing.scene import (
    BACKING_OPACITY,
    FONT_SIZE,
    INK,
    PAPER,
    POINTS_PER_PIXEL,
    TEXT_COLOURS,
    Scene,
)

# The first that is installed sets the text, and the others supply letters that it lacks.
_FONTS = (
    *("Arial", "Liberation Sans", "DejaVu Sans"),
    *("Noto Sans CJK JP", "Droid Sans Fallback", "Microsoft YaHei", "Arial Unicode MS"),
)
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
_PIXELS_PER_INCH = 72 / POINTS_PER_PIXEL
_QUICK_PACKING = {"compress_level": 3}
_ZOOM, _MOST_PIXELS, _LONGEST_SIDE = 2.5, 36e6, 30_000


def plot(scene: Scene, ax: Axes | None) -> Axes:
    """Text and lines are scaled to the size that the axes has now."""
    if ax is None:
        from matplotlib import pyplot

        ax = _whole_axes(pyplot.figure(figsize=_inches(scene)))
    box = ax.get_window_extent()
    points = min(box.width / scene.width, box.height / scene.height) * 72 / ax.figure.dpi
    ax.set(xlim=(0, scene.width), ylim=(scene.height, 0), aspect="equal")
    ax.set_axis_off()
    layers = scene.layers()
    for depth, scenes in enumerate((layers[:1], layers[1:])):
        _draw(ax, scenes, points, 5 * depth)
    return ax


def _draw(ax: Axes, scenes: list[Scene], points: float, depth: int) -> None:
    """Lines, then labels, then discs, and then what is written on those."""
    if lines := [line for scene in scenes for line in scene.lines()]:
        ax.add_collection(
            LineCollection(
                [[(upper.x, upper.y), (lower.x, lower.y)] for upper, lower, *_ in lines],
                colors=[colour for _, _, colour, _ in lines],
                linewidths=[width * points for *_, width in lines],
                zorder=depth + 1,
            )
        )
    installed = set(fontManager.get_font_names())
    backing = {"facecolor": PAPER, "alpha": BACKING_OPACITY, "linewidth": 0, "pad": points / 2}
    for text in (text for scene in scenes for text in scene.texts()):
        ax.text(
            text.x,
            text.y,
            text.text,
            color=TEXT_COLOURS[text.role],
            family=[font for font in _FONTS if font in installed],
            size=FONT_SIZE * points,
            style="italic" if text.role == "object" else "normal",
            ha=_ALIGNMENTS[text.anchor],
            va="baseline",
            bbox=None if text.role == "symbol" else backing,
            parse_math=False,
            usetex=False,
            zorder=depth + (4 if text.role == "symbol" else 2),
        )
    if patches := [patch for scene in scenes for patch in _patches(scene, points)]:
        ax.add_collection(PatchCollection(patches, match_original=True, zorder=depth + 3))


def to_png(scene: Scene) -> bytes:
    area, side = scene.width * scene.height, max(scene.width, scene.height)
    zoom = min(_ZOOM, (_MOST_PIXELS / area) ** 0.5, _LONGEST_SIDE / side)
    return _saved(scene, format="png", dpi=zoom * _PIXELS_PER_INCH, pil_kwargs=_QUICK_PACKING)


def to_pdf(scene: Scene) -> bytes:
    return _saved(scene, format="pdf", metadata={"CreationDate": None})


def _saved(scene: Scene, **options: Any) -> bytes:
    with matplotlib.style.context(["default", {"pdf.fonttype": 42}]):
        figure, content = Figure(_inches(scene)), BytesIO()
        plot(scene, _whole_axes(figure))
        figure.savefig(content, **options)
    return content.getvalue()


def _inches(scene: Scene) -> tuple[float, float]:
    return scene.width / _PIXELS_PER_INCH, scene.height / _PIXELS_PER_INCH


def _whole_axes(figure: Figure) -> Axes:
    return figure.add_axes((0, 0, 1, 1))


def _patches(scene: Scene, points: float) -> list[Patch]:
    patches: list[Patch] = [
        Polygon(
            stroke.points,
            closed=bool(stroke.fill),
            fc=stroke.fill or "none",
            ec=INK,
            lw=points,
            ls=(0, (2, 2)) if stroke.dashed else "-",
        )
        for stroke in scene.strokes
    ]
    for node in scene.nodes:
        centre, (rim, width) = (node.x, node.y), node.outline
        patches.append(Circle(centre, node.radius, fc=node.fills[0][0], lw=0))
        for colour, start, end in node.wedges():  # the y axis points down, which mirrors angles
            patches.append(Wedge(centre, node.radius, -end, -start, fc=colour, lw=0))
        patches.append(Circle(centre, node.radius, fc="none", ec=rim, lw=width * points))
    for swatch in scene.swatches:
        x, y, half = swatch.x, swatch.y, swatch.width / 2
        patches.append(
            Circle((x + half, y + half), half, fc=swatch.colour, ec=INK, lw=points)
            if swatch.round
            else Rectangle((x, y), swatch.width, swatch.height, fc=swatch.colour, lw=0)
        )
    return patches
