"""The layout of the Graphviz program `dot`."""

from __future__ import annotations

import graphviz
import numpy as np

from fca.drawing.layouts.graph import CAREFUL_NODES, Floats, Graph
from fca.drawing.layouts.sifting import cleared
from fca.errors import FcaError

_INCHES_PER_UNIT = 0.5


def dot(graph: Graph, effort: float) -> Floats:
    """`dot` bends its edges around nodes. Ours are straight, so a node in the way is nudged."""
    source = graphviz.Digraph(
        graph_attr={
            "splines": "false",
            "nodesep": "0.3",
            "ranksep": "0.3",
            "mclimit": f"{effort:f}",
        },
        node_attr={"shape": "circle", "width": "0.2", "label": ""},
    )
    for node in range(graph.size):
        source.node(str(node))
    source.edges(graph.edges.astype(str).tolist())
    try:
        lines = source.pipe("plain", encoding="ascii", quiet=True).splitlines()
    except graphviz.ExecutableNotFound:
        raise FcaError(
            "the dot layout needs the Graphviz program `dot`, which is not on the PATH: install "
            "Graphviz, or use the auto, layered or additive layout, which need nothing else"
        ) from None
    except graphviz.CalledProcessError as error:
        raise FcaError(f"Graphviz failed: {error}") from None
    positions = np.zeros((graph.size, 2))
    for _, name, x, y, *_ in (line.split() for line in lines if line.startswith("node ")):
        positions[int(name)] = float(x), float(y)
    positions /= _INCHES_PER_UNIT
    positions[:, 1] *= max(1, 0.6 * np.ptp(positions[:, 0]) / np.ptp(positions[:, 1]))
    return cleared(graph, positions) if graph.size <= CAREFUL_NODES else positions
