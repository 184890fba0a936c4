"""Drawing a lattice: the options, and the picture that they make."""

from __future__ import annotations

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fca.contexts.base import BaseContext, Concept
from fca.drawing.layouts import layout
from fca.drawing.limit import drawable
from fca.drawing.positions import checked_positions, load_positions
from fca.errors import InputError
from fca.lattices.order import ConceptOrder
from fca.runtime.files import replacing

if TYPE_CHECKING:
    import graphviz
    from matplotlib.axes import Axes

    from fca.drawing.labels import Labels
    from fca.drawing.values import Values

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
        max_names: the longest list that is written out at a node; `None` for any length.
        color: `"support"`, the name of a `concept_index`, a value for each concept, a mapping
            from concepts, or a function of a concept. The default is the order's `values`.
        size: the same for the area of the nodes.
        classes: a label for each object, or a mapping from object to label. Each node becomes a
            pie of its objects' labels.
        legend: a title for the colours, or `False` for no legend.
        highlight: concepts, or their indices, to mark along with the edges between them.
        max_concepts: the drawing limit, 3,000 by default.

    Raises:
        LimitError: past the limit. The message names a `min_support` that fits.

    >>> from fca import Context
    >>> diagram = Diagram(Context.from_sets({"duck": ["swims"], "owl": ["hunts"]}), size="support")
    >>> diagram, "duck" in diagram.to_svg()
    (<Diagram: 4 concepts, 4 edges>, True)
    """

    def __init__(
        self,
        lattice: ConceptOrder | BaseContext,
        *,
        method: str | None = None,
        effort: float = 1,
        positions: ArrayLike | str | os.PathLike[str] | None = None,
        labels: Labels = "reduced",
        max_names: int | None = 6,
        color: Values | None = None,
        size: Values | None = None,
        classes: Iterable[Any] | None = None,
        legend: str | bool = True,
        highlight: Concept | Iterable[Concept | int] = (),
        max_concepts: int | None = None,
    ) -> None:
        from fca.drawing.compose import compose
        from fca.drawing.labels import Contents, label_nodes
        from fca.drawing.values import paint

        order = drawable(lattice, max_concepts)
        self._contents = Contents(order)
        written = label_nodes(self._contents, labels, max_names)
        painted = paint(order, color, size, classes, legend)
        chosen = _places(order, highlight)
        if positions is None and method is None:
            positions = order.positions
        if positions is None:
            points = layout(order, method or "auto", effort=effort, max_concepts=max_concepts)
        elif isinstance(positions, str | os.PathLike):
            points = load_positions(order, positions)
        else:
            points = checked_positions(order, positions)
        edges = np.asarray(order.edges, np.intp).reshape(-1, 2)
        self._scene = compose(points, edges, written, painted, chosen, positions is not None)

    @property
    def positions(self) -> NDArray[np.float64]:
        """The (x, y) of each concept as it is drawn, in pixels; larger y is higher."""
        scene = self._scene
        return np.array([(node.x, scene.height - node.y) for node in scene.nodes]).reshape(-1, 2)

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


def _places(order: ConceptOrder, chosen: Concept | Iterable[Concept | int]) -> set[int]:
    try:
        single = isinstance(chosen, Concept) or not isinstance(chosen, Iterable)
        return set(map(order._place, [chosen] if single else chosen))  # type: ignore[arg-type]
    except IndexError:
        raise InputError(f"highlight has an index past the {len(order):,} concepts") from None
