"""The toolkit's own JSON."""

import datetime
import json
import math
from pathlib import Path

import networkx
import numpy as np
import pytest

import fca
import patterns
from patterns import Ordered

SAVED = Path(__file__).parent / "saved"
CONTEXT = fca.Context.from_sets({"duck": ["flies", "swims"], 7: ["swims"], ("a", 1): ["flies"]})
TABLE = fca.from_table(
    {
        "mass": [1.5, None],
        "coat": ["down", "fur"],
        "size": ["S", "M"],
        "seen": [datetime.date(2024, 1, 31), None],
    },
    {"size": ["S", "M"]},
    objects=["duck", "dog"],
)


class Divisors:
    def describe(self, value):
        return value

    def meet(self, a, b):
        return math.gcd(a, b)


def molecule(*labels):
    graph = networkx.path_graph(len(labels))
    networkx.set_node_attributes(graph, dict(enumerate(labels)), "label")
    return graph


@pytest.fixture
def again(tmp_path):
    def again(value, change=None, **options):
        fca.write(value, path := tmp_path / "saved.json")
        if change:
            change(data := json.loads(path.read_text()))
            path.write_text(json.dumps(data))
        return fca.read(path, **options)

    return again


@pytest.mark.parametrize(
    "context",
    [
        CONTEXT,
        TABLE,
        fca.Context([]),
        fca.PatternContext(["ab", "bc"], patterns.Sets()),
        fca.PatternContext([(1, 2), None], patterns.Intervals()),
        fca.PatternContext(["M", "S"], Ordered(["S", "M"])),
        fca.PatternContext([1, 4], patterns.Projected(patterns.Intervals(), patterns.MaxWidth(2))),
        fca.PatternContext(["cat", "dog"], patterns.Taxonomy({"cat": "pet", "dog": "pet"})),
        fca.PatternContext(["abc", "acb"], patterns.Sequences(max_length=3)),
        fca.PatternContext([molecule(*"CCO"), molecule(*"CON")], patterns.Graphs(max_edges=2)),
    ],
)
def test_contexts_and_their_lattices(again, context):
    assert again(context) == context
    lattice = fca.Lattice(context)
    back = again(lattice)
    assert isinstance(back, fca.Lattice)
    assert (list(back), back.edges, back.positions) == (list(lattice), lattice.edges, None)


def test_an_iceberg_keeps_its_support_positions_notes_and_values(again):
    lattice = fca.Lattice(CONTEXT, 2)
    lattice.positions = np.array([[0, 1], [-0.1, 0], [0.3, 0]])
    lattice.notes, lattice.values = {lattice[1]: "note"}, {lattice[2]: 0.5}
    back = again(lattice)
    assert (back.min_support, back.notes, back.values) == (2, lattice.notes, lattice.values)
    assert np.array_equal(back.positions, lattice.positions)


def test_positions_follow_their_concepts_into_another_order(again):
    lattice = fca.Lattice(CONTEXT)
    lattice.positions = np.arange(8.0).reshape(4, 2)

    def rotate(data):
        saved = data["lattice"]
        for key in "extents", "positions":
            saved[key].append(saved[key].pop(0))
        saved["edges"] = [[(end - 1) % 4 for end in edge] for edge in saved["edges"]]

    assert np.array_equal(again(lattice, rotate).positions, lattice.positions)


def test_a_suborder(again):
    order = fca.Lattice(CONTEXT).suborder([0, 3])
    back = again(order)
    assert (type(back), list(back), back.edges) == (fca.ConceptOrder, list(order), [(0, 1)])


def test_a_users_structure_is_given_back(again):
    context = fca.PatternContext([4, 6], Divisors())
    assert again(context, structure=Divisors()) == context
    with pytest.raises(fca.InputError, match=r"Divisors.*structure="):
        again(context)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data["lattice"]["extents"].pop(), "concepts are not"),
        (lambda data: data["lattice"]["extents"][1].pop(), "concepts are not"),
        (lambda data: data["context"]["rows"][0].pop(), "concepts are not"),
        (lambda data: data["lattice"].update(min_support=2), "concepts are not"),
        (lambda data: data["lattice"]["edges"].pop(), "edges are not"),
        (lambda data: data["lattice"].update(positions=[[0, 0]]), "positions must"),
        (lambda data: data.update(version=2), "version 2.*upgrade"),
    ],
)
def test_a_changed_lattice_is_refused(again, change, message):
    with pytest.raises(fca.InputError, match=message):
        again(fca.Lattice(CONTEXT), change)


def test_a_pattern_of_another_type_is_refused(again):
    context = fca.PatternContext([1, 2], patterns.Intervals())
    with pytest.raises(fca.InputError, match="damaged"):
        again(context, lambda data: data["context"].update(descriptions=["ab", "cd"]))


def test_files_of_version_1_still_open():
    assert fca.read(SAVED / "context-1.json") == CONTEXT
    assert fca.read(SAVED / "table-1.json") == TABLE
    lattice = fca.read(SAVED / "lattice-1.json")
    assert list(lattice) == list(fca.Lattice(CONTEXT))
    assert lattice.positions[lattice.index(CONTEXT.concept(["flies"]))].tolist() == [-1, 1]


def test_an_overview_keeps_its_definitions_and_caption(tmp_path):
    ages = [*range(18, 68)] * 4
    table = fca.from_table({"age": ages, "home": ["rent" if age <= 30 else "own" for age in ages]})
    found = fca.overview(table, 3)
    found.definitions[found[1]] = ["age > 30"]
    fca.write(found, tmp_path / "overview.json")
    saved = fca.read(tmp_path / "overview.json")
    assert list(saved.definitions.values()) == list(found.definitions.values())
    assert (saved.caption, saved.legend) == (found.caption, found.legend)
    assert sorted(saved.values.values()) == sorted(found.values.values())
