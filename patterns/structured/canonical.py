"""A canonical numbering of the nodes of a small labelled graph.

Nodes are coloured by label, and colours are split by what the neighbours look like. Where nodes
still share a colour, each is singled out in turn. Every branch ends in a numbering, and the one
with the least edge list is canonical: two graphs get the same list only if they are isomorphic.

Reference: McKay and Piperno, "Practical Graph Isomorphism, II", 2014.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from patterns.core.values import sort_key

Edge = tuple[int, int, Hashable]


class _Graph(NamedTuple):
    edges: list[tuple[int, int, int]]
    links: list[list[tuple[int, int]]]  # for each node: (kind of edge, node at its other end)
    directed: bool


def canonical_places(nodes: Sequence[Hashable], edges: Sequence[Edge], directed: bool) -> list[int]:
    """The canonical position of each node, given the nodes' labels and (from, to, label) edges.

    >>> canonical_places("OCN", [(0, 2, None), (2, 1, None)], directed=False)
    [2, 0, 1]
    """
    kinds = _ranks([sort_key(label) for _, _, label in edges])
    graph = _Graph([], [[] for _ in nodes], directed)
    for (source, target, _), kind in zip(edges, kinds, strict=True):
        graph.edges.append((source, target, kind))
        graph.links[source].append((2 * kind, target))
        graph.links[target].append((2 * kind + directed, source))
    _, places = min(_numberings(graph, _ranks([sort_key(label) for label in nodes])))
    return places


def renumbered(
    edges: Sequence[tuple[int, int, Any]], places: Sequence[int], directed: bool
) -> list[tuple[int, int, Any]]:
    """The edges between the nodes' new positions; undirected ones start at the lower."""
    moved = [(places[source], places[target], label) for source, target, label in edges]
    return [(a, b, label) if directed or a <= b else (b, a, label) for a, b, label in moved]


def _numberings(graph: _Graph, colours: list[int]) -> Iterator[tuple[list[Any], list[int]]]:
    """Each numbering that respects the colours, after its edge list, but for symmetric copies."""
    colours = _refined(graph, colours)
    if max(colours) + 1 == len(colours):
        yield sorted(renumbered(graph.edges, colours, graph.directed)), colours
        return
    shared = min(colour for colour in colours if colours.count(colour) > 1)
    seen = []
    for chosen in (node for node, colour in enumerate(colours) if colour == shared):
        split = _ranks([(colour, node != chosen) for node, colour in enumerate(colours)])
        branch = _numberings(graph, split)
        first = next(branch)
        if first[0] not in seen:  # or else an automorphism maps an earlier branch onto this one
            seen.append(first[0])
            yield first
            yield from branch


def _refined(graph: _Graph, colours: list[int]) -> list[int]:
    while max(colours) + 1 < len(colours):
        finer = _ranks(
            [
                (colour, *sorted([(kind, colours[other]) for kind, other in links]))
                for colour, links in zip(colours, graph.links, strict=True)
            ]
        )
        if finer == colours:
            break
        colours = finer
    return colours


def _ranks(keys: list[Any]) -> list[int]:
    """Each key's position among the distinct keys. Keys need not be hashable."""
    ranks, rank, previous = [0] * len(keys), -1, None
    for place in sorted(range(len(keys)), key=keys.__getitem__):
        rank += keys[place] != previous
        ranks[place], previous = rank, keys[place]
    return ranks
