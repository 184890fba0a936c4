"""Slow and obvious references for sequences, graphs and taxonomies."""

from collections import Counter
from itertools import combinations, product

import networkx as nx


def subsequences(itemsets, max_length, contiguous):
    """How often each tuple of itemsets occurs."""
    found = Counter()
    for length in range(1, max_length + 1):
        for places in combinations(range(len(itemsets)), length):
            if contiguous and places[-1] - places[0] >= length:
                continue
            for steps in product(*(_nonempty_subsets(itemsets[place]) for place in places)):
                if sum(map(len, steps)) <= max_length:
                    found[steps] += 1
    return found


def maximal_sequences(sequences, contiguous):
    def inside(short, long):
        return short in subsequences(long, sum(map(len, short)), contiguous)

    return {s for s in sequences if not any(s != t and inside(s, t) for t in sequences)}


def _nonempty_subsets(items):
    return [frozenset(c) for size in range(len(items)) for c in combinations(items, size + 1)]


def isomorphic(a, b):
    def labels(parallel):
        return Counter(data.get("label") for data in parallel.values())

    return a.size() == b.size() and nx.is_isomorphic(
        _multi(a),
        _multi(b),
        node_match=lambda x, y: x.get("label") == y.get("label"),
        edge_match=lambda x, y: labels(x) == labels(y),
    )


def _multi(graph):
    directed = graph.is_directed() and graph.number_of_edges()
    return nx.MultiDiGraph(graph) if directed else nx.MultiGraph(graph)


def subgraphs(graph, max_edges):
    """Each single node, and each connected set of at most `max_edges` edges."""
    graph = _multi(graph)
    for node, data in graph.nodes(data=True):
        single = nx.MultiGraph()
        single.add_node(node, **data)
        yield single
    for size in range(1, max_edges + 1):
        for edges in combinations(graph.edges(keys=True), size):
            part = graph.edge_subgraph(edges).copy()
            if nx.is_connected(part.to_undirected()):
                yield part


def isomorphism_class(graph, known):
    """The position in `known` of a graph's class, which is added if it is new."""
    for place, other in enumerate(known):
        if len(graph) == len(other) and isomorphic(graph, other):
            return place
    known.append(graph)
    return len(known) - 1


def ancestors(parents, term):
    """The term and all above it, nearest first."""
    return [] if term is None else [term, *ancestors(parents, parents.get(term))]
