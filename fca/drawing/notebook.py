"""How a lattice shows itself in Jupyter."""

from __future__ import annotations

from fca.drawing.diagram import Diagram
from fca.lattices.order import ConceptOrder

# Far below the drawing limit, since a notebook draws without being asked.
MAX_SHOWN = 600


def mimebundle(order: ConceptOrder) -> dict[str, str]:
    """The diagram, or only a line of text for an order that is too large to show at once."""
    if len(order) > MAX_SHOWN:
        return {"text/plain": f"{order!r}: too large to show here; use fca.draw or a min_support"}
    return {"text/plain": repr(order), "image/svg+xml": Diagram(order).to_svg()}
