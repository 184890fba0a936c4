"""Labelled graphs, by their small connected subgraphs.

Reference: Kuznetsov and Samokhin, "Learning Closed Sets of Labeled Graphs for Chemical
Applications", 2005.
"""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, ClassVar

from patterns.core.saving import saveable
from patterns.core.sketch import Sketch
from patterns.core.values import is_missing, plain
from patterns.errors import PatternError
from patterns.structured.canonical import Edge
from patterns.structured.fragments import Fragments, FragmentStructure, settle_whole_numbers
from patterns.structured.pictures import graph_svg
from patterns.structured.sketches import graph_sketch
from patterns.structured.subgraph import Subgraph, canonical, is_connected

__all__ = ["Graphs"]


class Subgraphs(Fragments):
    """A pattern of `Graphs`, which shows itself as a picture in Jupyter."""

    def _repr_svg_(self) -> str:
        return graph_svg(self)


@saveable
@dataclass(frozen=True)
class Graphs(FragmentStructure):
    """A networkx graph describes to its maximal connected subgraphs, each a `Subgraph`.

    The meet is the maximal common ones. A subgraph need not be induced, and may be a single node.
    Directed graphs, loops and parallel edges are kept as they are.

    Args:
        max_edges: the most edges in a fragment.
        node_label: the attribute that labels a node, or `None` to ignore node labels.
        edge_label: the same for edges.
        counts: also say how often a subgraph occurs at least.
        max_fragments: the most connected subgraphs, isomorphic or not, that one graph may have.
        max_total: the most fragments that graphs described together may have in all.

    Raises:
        PatternLimitError: from `describe`, past either limit.

    >>> import networkx as nx
    >>> graphs = Graphs(max_edges=4)
    >>> graphs.meet(graphs.describe(nx.cycle_graph(4)), graphs.describe(nx.star_graph(3)))
    {*-*-*}
    """

    max_edges: int = 7
    _: KW_ONLY
    node_label: Hashable = "label"
    edge_label: Hashable = "label"
    counts: bool = False
    max_fragments: int = 200_000
    max_total: int = 20_000_000

    top: ClassVar[Fragments] = Subgraphs()
    bound_name: ClassVar[str] = "max_edges"

    def __post_init__(self) -> None:
        settle_whole_numbers(self, max_edges=0, max_fragments=1, max_total=1)

    def sketch(self, pattern: Fragments) -> Sketch | None:
        """The largest fragments of a pattern, for a diagram."""
        return graph_sketch(pattern)

    def _occurrences(self, value: Any) -> Iterator[Subgraph]:
        import networkx as nx

        if not isinstance(value, nx.Graph):
            raise PatternError(f"Graphs needs a networkx graph, not {value!r}")
        places = {node: place for place, node in enumerate(value)}
        nodes = _labels([data for _, data in value.nodes(data=True)], self.node_label, "node")
        links = list(value.edges(data=True))
        labels = _labels([data for _, _, data in links], self.edge_label, "edge")
        edges = [(places[a], places[b], x) for (a, b, _), x in zip(links, labels, strict=True)]
        # Walking is far cheaper than finding canonical forms, so the limit is checked between them.
        steps = list(islice(_walk(len(nodes), edges, self.max_edges), self.max_fragments + 1))
        if len(steps) > self.max_fragments:
            self._refuse(
                f"a graph of {len(nodes)} nodes and {len(edges)} edges has", "max_fragments"
            )
        return _subgraphs(steps, nodes, edges, value.is_directed())

    def _encode_fragment(self, fragment: Subgraph) -> list[Any]:
        return [list(fragment.nodes), [list(edge) for edge in fragment.edges], fragment.directed]

    def _decode_fragment(self, data: Any) -> Subgraph:
        nodes, edges, directed = data
        if len(edges) > self.max_edges or len(nodes) > len(edges) + 1:
            raise ValueError("a fragment is small")
        if not is_connected(len(nodes), edges):
            raise ValueError("a fragment is connected")
        return _saved(tuple(nodes), tuple(map(tuple, edges)), bool(directed))


def _labels(attributes: list[Mapping[Any, Any]], key: Hashable, kind: str) -> list[Hashable]:
    """The label of each node or edge, or `None` where it has none."""
    if key is None:
        return [None] * len(attributes)
    present = {name for data in attributes for name in data} - {"weight"}
    if present and not any(key in data for data in attributes):
        message = (
            f"no {kind} has the attribute {key!r}: set {kind}_label to one of "
            f"{sorted(present, key=str)}, or to None for unlabelled {kind}s"
        )
        if key != "label":
            raise PatternError(message)
        warnings.warn(message, stacklevel=2)  # networkx's own generators set other attributes
    labels = [None if is_missing(x := data.get(key)) else plain(x) for data in attributes]
    try:
        hash(tuple(labels))
    except TypeError as error:
        raise PatternError(f"{kind} labels must be hashable ({error})") from None
    return labels


def _walk(size: int, edges: Sequence[Edge], max_edges: int) -> Iterator[tuple[int, int]]:
    """Every connected subgraph once, depth first, from its lowest node.

    A step is (0, node), or (k, edge) for the latest subgraph of k - 1 edges with one edge more.
    """
    around: list[list[tuple[int, int]]] = [[] for _ in range(size)]
    for edge, (a, b, _) in enumerate(edges):
        around[a].append((edge, b))
        if a != b:
            around[b].append((edge, a))
    for root in range(size):
        yield 0, root
        stack = [(1, {root}, [link for link in around[root] if link[1] >= root])]
        while stack and max_edges:
            depth, nodes, frontier = stack[-1]
            if not frontier:
                stack.pop()
                continue
            edge, end = frontier.pop()
            yield depth, edge
            if depth < max_edges:
                links = () if end in nodes else around[end]
                fresh = [link for link in links if link[1] > root and link[1] not in nodes]
                stack.append((depth + 1, nodes | {end}, frontier + fresh))


def _subgraphs(
    steps: list[tuple[int, int]], nodes: list[Hashable], edges: Sequence[Edge], directed: bool
) -> Iterator[Subgraph]:
    """The canonical form of each subgraph of a walk."""
    path: dict[int, tuple[Subgraph, list[int]]] = {}  # with the graph's node at each position
    for depth, item in steps:
        if depth == 0:
            path[0] = Subgraph((nodes[item],)), [item]
        else:
            smaller, held = path[depth - 1]
            a, b, label = edges[item]
            new = b if a in held else a
            added = () if new in held else (nodes[new],)
            held = [*held, new]
            grown, order = _grown(smaller, added, (held.index(a), held.index(b), label), directed)
            path[depth] = grown, [held[place] for place in order]
        yield path[depth][0]


@lru_cache(maxsize=1 << 16)
def _grown(
    graph: Subgraph, added: tuple[Hashable, ...], edge: Edge, directed: bool
) -> tuple[Subgraph, list[int]]:
    return canonical(graph.nodes + added, (*graph.edges, edge), directed)


@lru_cache(maxsize=1 << 16)
def _saved(nodes: tuple[Hashable, ...], edges: tuple[Edge, ...], directed: bool) -> Subgraph:
    """Files hold any numbering of a fragment, so the canonical one is no part of their format."""
    return canonical(nodes, edges, directed)[0]
