"""One small connected graph, in canonical form."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from patterns.core.values import show, sort_key
from patterns.structured.canonical import Edge, canonical_places, renumbered
from patterns.structured.pictures import graph_svg

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["Subgraph"]


class Subgraph(NamedTuple):
    """A fragment of a graph pattern. Two are equal exactly if they are isomorphic.

    Its `str` walks the graph as SMILES does: branches are in brackets, and `@1` marks a node that
    a ring returns to. An edge shows its label as `-[label]-`, or bare if that is a sign like `=`.

    Attributes:
        nodes: the label of each node.
        edges: each edge as (position of a node, position of a node, label).
        directed: whether edges lead from their first node to their second.

    >>> import networkx as nx
    >>> from patterns import Graphs
    >>> [triangle] = Graphs().describe(nx.cycle_graph(3))
    >>> print(triangle)
    *@1-*-*-@1
    """

    nodes: tuple[Hashable, ...]
    edges: tuple[Edge, ...] = ()
    directed: bool = False

    @property
    def size(self) -> int:
        """The number of edges."""
        return len(self.edges)

    def parts(self) -> tuple[Subgraph, ...]:
        """The connected subgraphs with one edge less."""
        return _parts(self)

    def to_networkx(self, *, node_label: str = "label", edge_label: str = "label") -> nx.Graph[int]:
        """A networkx graph with the labels under the given attributes."""
        import networkx as nx

        parallel = len({edge[:2] for edge in self.edges}) < len(self.edges)
        kinds = (nx.DiGraph, nx.MultiDiGraph) if self.directed else (nx.Graph, nx.MultiGraph)
        graph = kinds[parallel]()
        graph.add_nodes_from((node, {node_label: label}) for node, label in enumerate(self.nodes))
        graph.add_edges_from((a, b, {edge_label: label}) for a, b, label in self.edges)
        return graph

    def __str__(self) -> str:
        ends = [end for edge in self.edges for end in edge[:2]]
        entered = [b for _, b, _ in self.edges] if self.directed else []
        start = min(range(len(self.nodes)), key=lambda node: (node in entered, ends.count(node)))
        rings: list[int] = []
        tokens = list(self._walk(start, list(self.edges), set(), rings))
        marked = dict.fromkeys(token for token in tokens if token in rings)
        marks = {node: f"@{number}" for number, node in enumerate(marked, 1)}
        return "".join(t if isinstance(t, str) else marks.get(t, "") for t in tokens)

    def _walk(
        self, node: int, unwalked: list[Edge], visited: set[int], rings: list[int]
    ) -> Iterator[str | int]:
        """Pieces of text, with a node's position wherever its ring mark would stand."""
        visited.add(node)
        yield "*" if self.nodes[node] is None else show(self.nodes[node])
        yield node
        branches: list[list[str | int]] = []
        while edge := next((edge for edge in unwalked if node in edge[:2]), None):
            unwalked.remove(edge)
            other = edge[1] if edge[0] == node else edge[0]
            link = _link(edge[2], self.directed, edge[0] == node)
            if other in visited:
                rings.append(other)
                branches.append([link, other])
            else:
                branches.append([link, *self._walk(other, unwalked, visited, rings)])
        branches.sort(key=len)
        for branch in branches:
            yield from branch if branch is branches[-1] else ["(", *branch, ")"]

    def _repr_svg_(self) -> str:
        return graph_svg([self])


def _link(label: Hashable, directed: bool, forward: bool) -> str:
    text = "-" if label is None else show(label)
    if text not in ("-", "=", "#", ":", "~", "≡"):
        text = f"-[{text}]-"
    if not directed:
        return text
    return f"{text}>" if forward else f"<{text}"


def canonical(
    nodes: Sequence[Hashable], edges: Sequence[Edge], directed: bool
) -> tuple[Subgraph, list[int]]:
    """A graph's canonical form, and which of the given nodes stands at each of its positions."""
    places = canonical_places(nodes, edges, directed)
    order = sorted(range(len(nodes)), key=places.__getitem__)
    moved = sorted(renumbered(edges, places, directed), key=lambda e: (e[0], e[1], sort_key(e[2])))
    return Subgraph(tuple(nodes[n] for n in order), tuple(moved), directed and bool(edges)), order


def is_connected(size: int, edges: Sequence[Edge]) -> bool:
    """Whether the edges join the nodes 0 to `size` - 1, and no others."""
    reached = {0}
    for _ in range(size):
        reached.update(*(edge[:2] for edge in edges if not reached.isdisjoint(edge[:2])))
    return reached == set(range(size)) and all(edge[0] in reached for edge in edges)


@lru_cache(maxsize=1 << 16)
def _parts(graph: Subgraph) -> tuple[Subgraph, ...]:
    if graph.size == 1:
        return tuple(Subgraph((label,)) for label in graph.nodes)
    found = []
    for place in range(graph.size):
        edges = graph.edges[:place] + graph.edges[place + 1 :]
        kept = sorted({end for edge in edges for end in edge[:2]})
        moved = [(kept.index(a), kept.index(b), label) for a, b, label in edges]
        if is_connected(len(kept), moved):
            found.append(canonical([graph.nodes[n] for n in kept], moved, graph.directed)[0])
    return tuple(found)
