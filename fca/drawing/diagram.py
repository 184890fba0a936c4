"""Drawing a lattice: the options, and the picture that they make."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fca.contexts.base import BaseContext
from fca.drawing.limit import drawable
from fca.errors import InputError
from fca.lattices.order import ConceptOrder
from fca.runtime.files import replacing

if TYPE_CHECKING:
    import graphviz
    from matplotlib.axes import Axes

    from fca.drawing.labels import Labels
    from fca.drawing.nesting import Nesting
    from fca.drawing.outputs.html import InlineExplorer
    from fca.drawing.values import Highlight, Values

__all__ = ["Diagram", "draw"]

# An extension's module in `outputs`, and the function there that gives the file's content.
_OUTPUTS = {
    ".svg": ("svg", "to_svg"),
    ".html": ("html", "to_html"),
    ".png": ("plot", "to_png"),
    ".pdf": ("plot", "to_pdf"),
    ".tex": ("tikz", "to_document"),
    ".tikz": ("tikz", "to_picture"),
    ".dot": ("dot", "to_dot"),
    ".gv": ("dot", "to_dot"),
}


class Diagram:
    """A line diagram, ready to be saved in any format. It shows itself in Jupyter.

    Args:
        lattice: a `Lattice`, any other `ConceptOrder`, or a context.
        method: the method of `layout`.
        effort: the effort of `layout`.
        positions: an (x, y) for each concept, or a file of saved positions, in place of a layout.
            The default is the lattice's own `positions`, if it has any.
        labels: `"reduced"`, `"full"`, `"counts"`, `"none"`, or a function from a concept to its
            text, to a list of lines, or to a dict of either under `"above"` and `"below"`.
            `"auto"` is reduced, but shows a `Summary`'s definitions and a structure's sketches.
        max_names: the longest list that is written out at a node; `None` for any length.
        color: `"support"`, the name of a `concept_index`, a value for each concept, a mapping
            from concepts, or a function of a concept. The default is the order's `values`.
        size: the same for the area of the nodes.
        classes: a label for each object, or a mapping from object to label. Each node becomes a
            pie of its objects' labels.
        legend: a title for the colours, or `False` for no legend.
        highlight: concepts to mark along with the edges between them. An index stands for its
            concept, and the name of an object or attribute for all that have it.
        max_concepts: the drawing limit, 3,000 by default.
        min_support: leave out the concepts of fewer objects.
        nest: `[outer, inner]`, for a nested line diagram. Each is a column or an attribute, or a
            list of them.
        like: an earlier `Diagram`, or a file of saved positions. The concepts that it has too keep
            their places, and the others are put between them.
        caption: a text below the diagram. The default is a `Summary`'s own.
        title: the name of the explorer's page.
        math: in `.tex` and `.tikz`, set what stands between two dollar signs as mathematics.

    Raises:
        LimitError: past the limit. The message names a `min_support` that fits.

    >>> from fca import Context
    >>> diagram = Diagram(Context.from_sets({"duck": ["swims"], "owl": ["hunts"]}), size="support")
    >>> diagram, "duck" in diagram.to_svg()
    (<Diagram: 4 concepts, 4 edges>, True)
    """

    nesting: Nesting | None = None
    """The parts of a nested diagram; `concept(i, j)` is that of inner node j in outer node i."""

    def __init__(
        self,
        lattice: ConceptOrder | BaseContext,
        *,
        method: str | None = None,
        effort: float = 1,
        positions: ArrayLike | str | os.PathLike[str] | None = None,
        labels: Labels = "auto",
        max_names: int | None = 6,
        color: Values | None = None,
        size: Values | None = None,
        classes: Iterable[Any] | None = None,
        legend: str | bool = True,
        highlight: Highlight = (),
        max_concepts: int | None = None,
        min_support: float = 0,
        nest: Sequence[Any] | None = None,
        like: Diagram | str | os.PathLike[str] | None = None,
        caption: str | None = None,
        title: str | None = None,
        math: bool = False,
    ) -> None:
        from fca.drawing import arranging, compose, nested, nesting, values
        from fca.drawing.labels import Contents, label_nodes

        earlier = (like._contents.order, like.positions) if isinstance(like, Diagram) else like
        places = arranging.Places(method, effort, positions, earlier)
        if nest is not None:
            self.nesting = nesting.Nesting(lattice, nest, min_support, max_concepts)
        order = (
            self.nesting.realised if self.nesting else drawable(lattice, max_concepts, min_support)
        )
        paint = values.paint(order, color, size, classes, legend)
        marked = values.highlighted(order, highlight)
        self._contents: Contents = Contents(self.nesting.outer if self.nesting else order)
        if self.nesting:
            scene, top = nested.nested_scene(self.nesting, places, labels, max_names, paint, marked)
        else:
            written = label_nodes(self._contents, labels, max_names)
            scene, top = places.scene(order, written, paint, marked)
        own_caption = getattr(self.nesting or order, "caption", "")
        scene = compose.with_legend(scene, paint.keys, own_caption if caption is None else caption)
        is_reduced = not self.nesting and any(label.reduced for label in written)
        self._scene = replace(
            scene, title=title, reduced=is_reduced, max_names=max_names, math=math
        )
        self._top_left = (0, scene.height) if top is None else top

    @property
    def positions(self) -> NDArray[np.float64]:
        """The (x, y) of each concept as it is drawn, in pixels; larger y is higher.

        A diagram that is drawn `like` another counts them from the other's origin.
        """
        points = np.array([(node.x, -node.y) for node in self._scene.nodes]).reshape(-1, 2)
        return points + self._top_left

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .svg, .html, .png, .pdf, .tex, .tikz, .dot or .gv file, whole or not at all."""
        content = self._render(extension_of(path))
        with replacing(path) as file:
            file.write(content.encode() if isinstance(content, str) else content)

    def to_svg(self) -> str:
        """The picture as SVG."""
        return self._render(".svg")

    def to_html(self) -> str:
        """The explorer: one page that needs no other file and no network."""
        return self._render(".html")

    def explorer(self, height: int = 600) -> InlineExplorer:
        """The explorer, for a notebook to show in a frame of `height` pixels."""
        from fca.drawing.outputs.html import InlineExplorer

        return InlineExplorer(self.to_html(), height)

    def to_tikz(self) -> str:
        """A `tikzpicture` to put in a LaTeX document."""
        return self._render(".tikz")

    def to_graphviz(self) -> graphviz.Digraph:
        """A graph of the `graphviz` package, with every node pinned to its place."""
        from fca.drawing.outputs.dot import to_graph

        return to_graph(self._scene)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw on a matplotlib axes, by default that of a new figure of the diagram's size."""
        from fca.drawing.outputs.plot import plot

        return plot(self._scene, ax)

    def __repr__(self) -> str:
        return f"<Diagram: {len(self._scene.nodes):,} concepts, {len(self._scene.edges):,} edges>"

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _render(self, extension: str) -> Any:
        module, function = _OUTPUTS[extension]
        render = getattr(import_module(f"fca.drawing.outputs.{module}"), function)
        return render(self._scene, self._contents) if module == "html" else render(self._scene)


@overload
def draw(lattice: ConceptOrder | BaseContext, target: None = None, **options: Any) -> Diagram: ...


@overload
def draw(
    lattice: ConceptOrder | BaseContext, target: str | os.PathLike[str] | Axes, **options: Any
) -> None: ...


def draw(lattice: ConceptOrder | BaseContext, target: Any = None, **options: Any) -> Diagram | None:
    """Draw a line diagram to a file or on a matplotlib axes, or with no target return it.

    Args:
        lattice: a `Lattice`, any other `ConceptOrder`, or a context.
        target: a path ending in .svg, .html, .png, .pdf, .tex, .tikz, .dot or .gv, or an axes.
        **options: those of `Diagram`.

    >>> from fca import Context
    >>> draw(Context.from_sets({"duck": ["flies", "swims"], "owl": ["flies"]}), labels="full")
    <Diagram: 2 concepts, 1 edges>
    """
    if target is None:
        return Diagram(lattice, **options)
    if hasattr(target, "add_collection"):
        Diagram(lattice, **options).plot(target)
    else:
        extension_of(target)
        Diagram(lattice, **options).save(target)
    return None


def extension_of(path: str | os.PathLike[str]) -> str:
    """The extension of a path, which must be that of a picture."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path or a matplotlib axes to draw to, not {path!r}")
    extension = Path(path).suffix.lower()
    if extension not in _OUTPUTS:
        raise InputError(f"cannot draw to {path}: the name must end in {', '.join(_OUTPUTS)}")
    return extension
