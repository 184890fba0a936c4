"""Every built-in structure and projection, each with a maker of random values."""

import random
from datetime import date, timedelta

import networkx as nx

from patterns import (
    Categories,
    Dates,
    Discretize,
    Durations,
    Grades,
    Graphs,
    Intervals,
    LabelGroups,
    LabelSets,
    Lacking,
    MaxSize,
    MaxWidth,
    Ordered,
    OrMissing,
    Partitions,
    Product,
    Projected,
    Restrict,
    Sequences,
    Sets,
    Taxonomy,
    TaxonomySets,
)

PARENTS = {"cat": "pet", "dog": "pet", "pet": "animal", "fox": "animal", "oak": "tree", 7: "tree"}
TERMS = [*PARENTS, "animal", "tree"]


def items(draw):
    return draw.sample(["a", "b", "c", "d", 1, 2], draw.randint(0, 5))


def number(draw):
    low = draw.randint(0, 6) / 2
    return draw.choice([low, low, (low, low + draw.randint(0, 2))])


def label(draw):
    return draw.choice(["S", "M", "L", 0])


def word(draw):
    return "".join(draw.choices("abc", k=draw.randint(0, 7)))


def itemsets(draw):
    return [set(draw.sample("abc", draw.randint(0, 3))) for _ in range(draw.randint(0, 4))]


def graph(draw, kind=nx.Graph, nodes=5, edges=6, node_labels="CCN", edge_labels="--="):
    made = kind()
    for node in range(draw.randint(1, nodes)):
        made.add_node(node, label=draw.choice(node_labels))
    for _ in range(draw.randint(0, edges)):
        made.add_edge(*draw.choices(list(made), k=2), label=draw.choice(edge_labels))
    return made


def row(draw):
    cells = {"x": number(draw), "log": word(draw), "shape": graph(draw), "kind": draw.choice(TERMS)}
    return {name: cell if draw.random() < 0.9 else None for name, cell in cells.items()}


TABLE = Product(
    {"x": Intervals(), "log": Sequences(2), "shape": Graphs(2), "kind": Taxonomy(PARENTS)}
)
STRUCTURES = {
    "sets": (Sets(), items),
    "intervals": (Intervals(), number),
    "categories": (Categories(), label),
    "label sets": (LabelSets(), label),
    "ordered": (Ordered([0, "S", "M", "L"]), label),
    "dates": (Dates(), lambda draw: date(2024, draw.randint(1, 3), draw.randint(1, 2))),
    "durations": (Durations(), lambda draw: timedelta(hours=draw.randint(0, 30))),
    "grades": (Grades([0.25, 1 / 3]), lambda draw: draw.choice([0, 0.25, 1 / 3, 1])),
    "partitions": (Partitions(), lambda draw: draw.choices("aab", k=6)),
    "taxonomy": (Taxonomy(PARENTS), lambda draw: draw.choice(TERMS)),
    "taxonomy sets": (TaxonomySets(PARENTS), lambda draw: draw.sample(TERMS, draw.randint(0, 3))),
    "subsequences": (Sequences(3), word),
    "runs": (Sequences(4, contiguous=True), word),
    "counted runs": (Sequences(3, contiguous=True, counts=True), word),
    "itemset subsequences": (Sequences(3), itemsets),
    "itemset runs": (Sequences(3, contiguous=True), itemsets),
    "graphs": (Graphs(3), graph),
    "counted graphs": (Graphs(2, counts=True), graph),
    "directed multigraphs": (Graphs(3), lambda draw: graph(draw, nx.MultiDiGraph, nodes=3)),
    "label groups": (LabelGroups([{"S"}, {"S", "M"}, {"S", "M", 0}, {"L"}]), label),
    "intervals or missing": (OrMissing(Intervals()), lambda d: d.choice([number(d)] * 3 + [None])),
    "categories or missing": (OrMissing(Categories()), lambda d: d.choice([label(d)] * 3 + [None])),
    "ranges or missing": (
        OrMissing(Projected(Intervals(), Discretize([0.5, 1.75, 3]))),
        lambda d: d.choice([number(d)] * 3 + [None]),
    ),
    "lacking items": (Lacking(Sets(), [{"a"}, {1}, {"b", "c"}, {"z"}]), items),
    "lacking subsequences": (Lacking(Sequences(2), Sequences(2).describe_all(["c", "ab"])), word),
    "product": (TABLE, row),
}
PROJECTIONS = {
    "restrict": ("sets", Restrict(["a", "b", 1])),
    "function": ("sets", frozenset("abc").intersection),
    "discretize": ("intervals", Discretize([0.5, 1.75, 3])),
    "discretize columns": ("product", Discretize({"x": [1, 2.25]})),
    "max width": ("intervals", MaxWidth(1.5)),
    "short subsequences": ("itemset subsequences", MaxSize(2)),
    "short runs": ("counted runs", MaxSize(2)),
    "small graphs": ("graphs", MaxSize(1)),
}
CASES = STRUCTURES | {
    name: (Projected(STRUCTURES[base][0], projection), STRUCTURES[base][1])
    for name, (base, projection) in PROJECTIONS.items()
}


def values_of(name, count, seed=0):
    """Random values for a case, and a missing one."""
    draw = random.Random(seed)
    return [CASES[name][1](draw) for _ in range(count - 1)] + [None]
