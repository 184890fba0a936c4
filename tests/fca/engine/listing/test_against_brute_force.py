"""Every path gives the concepts and the covers that brute force gives."""

import pickle

import numpy as np
import pytest

import fca
from fca.engine.listing import covers, listed, spaces, tree, walks
from patterns import (
    BOTTOM,
    Categories,
    Discretize,
    Intervals,
    MaxWidth,
    Product,
    Projected,
    Restrict,
    Sets,
)
from tests.reference import concepts as naive


class TwoMethods:
    """Hides a structure's atoms, which puts it on the generic path."""

    def __init__(self, structure):
        self.describe, self.meet = structure.describe, structure.meet


def check(context, min_support, expected):
    found = fca.find_concepts(context, min_support)
    assert sorted(c.rows for c in found) == sorted(map(sorted, expected))
    assert fca.count_concepts(context, min_support) == len(expected)
    assert list(fca.iter_concepts(context, min_support)) == list(found) == found[:]
    assert found.supports.tolist() == [c.support for c in found]
    lattice = fca.Lattice(context, min_support)
    if len(lattice) <= 400:
        extents = [frozenset(c.rows) for c in lattice]
        edges = [(extents[upper], extents[lower]) for upper, lower in lattice.edges]
        assert len(edges) == len(set(edges))
        assert set(edges) == naive.covers(extents)
    return lattice


@pytest.mark.parametrize("seed", range(8))
def test_tiny_tables(engine_path, seed):
    random = np.random.default_rng(seed)
    for _ in range(25):
        table = random.random(random.integers(0, 8, 2)) < random.random()
        for min_support in {0, min(1, len(table)), len(table) // 2, len(table)}:
            check(fca.Context(table), min_support, naive.extents_of_table(table, min_support))


@pytest.mark.parametrize("size", [63, 64, 65, 127, 128, 129, 300])
@pytest.mark.parametrize("min_support", [0, 1, 3])
def test_widths_around_a_word(engine_path, size, min_support):
    random = np.random.default_rng(size)
    narrow = random.random((size, 8)) < 0.55
    for table in (narrow, narrow.T, random.random((size, size)) < 2.5 / size):
        lattice = check(fca.Context(table), min_support, naive.extents_of_table(table, min_support))
        for concept in lattice[::7]:
            assert list(concept.intent) == np.flatnonzero(table[concept.rows].all(axis=0)).tolist()


SHAPES = {
    "dense, with equal rows": (3000, 13, 0.85, 700),
    "thinning out": (1500, 16, 0.3, 3),
    "sparse": (2500, 90, 0.03, 2),
    "over 64 candidates": (260, 150, 0.3, 14),
}


@pytest.mark.parametrize("engine_path", ["kernel"], indirect=True)
@pytest.mark.parametrize("shape", SHAPES)
def test_repacks_and_row_lists_in_a_cramped_arena(engine_path, shape, monkeypatch):
    monkeypatch.setattr(spaces, "FIRST_ARENA", 8)
    monkeypatch.setattr(spaces, "FIRST_FRAMES", 2)
    monkeypatch.setattr(walks, "SLICE_RECORDS", 50)
    rows, columns, density, min_support = SHAPES[shape]
    table = np.random.default_rng(1).random((rows, columns)) < density
    table[:, 1] |= table[:, 0]
    check(fca.Context(table), min_support, naive.extents_of_table(table, min_support))


@pytest.mark.parametrize("engine_path", ["kernel"], indirect=True)
@pytest.mark.parametrize("costs", [(1, 2), (2, 1)], ids=["bits", "rows"])
@pytest.mark.parametrize(
    ("shape", "density", "least", "n_jobs"),
    [((70, 11), 0.4, 0, 1), ((70, 11), 0.4, 0, 3), ((900, 8), 0.35, 2, 3), ((300, 90), 0.03, 2, 1)],
)
def test_both_ways_to_covers_in_small_blocks(
    engine_path, costs, shape, density, least, n_jobs, monkeypatch
):
    monkeypatch.setattr(covers, "costs", lambda *_: costs)
    monkeypatch.setattr(covers, "BLOCK_WORK", 7)
    monkeypatch.setattr(covers, "PAIRS_BUFFER", 3)
    table = np.random.default_rng(2).random(shape) < density
    table[:, 1] |= table[:, 0]
    table[:, -1] = table[:, 2]
    lattice = fca.Lattice(fca.Context(table), least, n_jobs)
    extents = [frozenset(c.rows) for c in lattice]
    assert sorted(lattice.edges) == sorted(
        (extents.index(upper), extents.index(lower)) for upper, lower in naive.covers(extents)
    )


def number(random):
    return [None, (1, 3), 2.5][random.integers(3)] if random.random() < 0.2 else random.integers(7)


def items(random):
    return set(random.choice(list("abcdef"), random.integers(6)))


def label(random):
    return ["red", "green", "blue", None][random.integers(4)]


STRUCTURES = {
    "sets": (Sets(), items),
    "intervals": (Intervals(), number),
    "categories": (Categories(), label),
    "discretize": (Projected(Intervals(), Discretize([1, 2.5, 4.5])), number),
    "max width": (Projected(Intervals(), MaxWidth(2)), number),
    "restrict": (Projected(Sets(), Restrict("abcd")), items),
    "a function": (Projected(Sets(), lambda s: s if len(s) > 1 else frozenset()), items),
    "two projections": (
        Projected(Projected(Intervals(), Discretize([1, 3, 5])), MaxWidth(3)),
        number,
    ),
    "product": (
        Product({"x": Intervals(), "y": Intervals(), "c": Categories()}),
        lambda random: [number(random), random.integers(3), label(random)],
    ),
    "discretized product": (
        Projected(Product({"x": Intervals(), "s": Sets()}), Discretize({"x": [2, 4]})),
        lambda random: [number(random), items(random)],
    ),
}


def check_values(values, structure, hidden):
    context = fca.PatternContext(values, TwoMethods(structure) if hidden else structure)
    for min_support in {0, min(1, len(values)), len(values) // 3}:
        expected = naive.concepts_of_values(values, structure, min_support)
        for concept in check(context, min_support, expected):
            assert concept.intent == (expected[frozenset(concept.rows)] if concept.rows else BOTTOM)


@pytest.mark.parametrize("name", STRUCTURES)
@pytest.mark.parametrize("chains", [True, False])
def test_structures_with_atoms(engine_path, name, chains, monkeypatch):
    monkeypatch.setattr(tree, "suits_chains", lambda atoms, n_rows: chains and bool(atoms))
    structure, draw = STRUCTURES[name]
    random = np.random.default_rng(3)
    for size in (0, 1, 2, 5, 9, 65 if chains else 129):
        check_values([draw(random) for _ in range(size)], structure, hidden=False)


@pytest.mark.parametrize("name", STRUCTURES)
@pytest.mark.parametrize("most_intersections", [0, 10**9], ids=["kernel covers", "python covers"])
def test_structures_on_the_generic_path(name, most_intersections, monkeypatch):
    monkeypatch.setattr(listed, "MOST_INTERSECTIONS", most_intersections)
    structure, draw = STRUCTURES[name]
    random = np.random.default_rng(4)
    for size in (0, 1, 2, 5, 9, 30):
        check_values([draw(random) for _ in range(size)], structure, hidden=True)


def test_the_fixture_reaches_each_path(engine_path):
    found = fca.find_concepts(fca.Context(~np.eye(4, dtype=bool)))
    assert isinstance(found._store, tree.Tree) == (engine_path == "kernel")


def test_results_pickle(engine_path):
    for context in (
        fca.Context(~np.eye(5, dtype=bool)),
        fca.PatternContext(range(12), Intervals()),
    ):
        lattice = fca.Lattice(context)
        copy = pickle.loads(pickle.dumps(lattice))
        assert (list(copy), copy.edges) == (list(lattice), lattice.edges)
