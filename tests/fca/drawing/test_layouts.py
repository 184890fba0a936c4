import os
import subprocess
import sys

import numpy as np
import pytest

import fca
from fca.drawing.layouts.graph import Graph
from fca.drawing.layouts.sifting import Row
from tests.reference import drawing as naive_drawing

METHODS = ["auto", "layered", "additive", "dot"]


@pytest.fixture(params=METHODS)
def method(request, program):
    if request.param == "dot":
        program("dot")
    return request.param


def test_public_contexts_draw_without_faults(shared, faults):
    paths = sorted((shared / "data" / "contexts").glob("*.cxt"))
    lattices = {path.name: fca.Lattice(fca.read(path)) for path in paths}
    found = {
        name: faults(each, effort=1 if len(each) <= 70 else 0.3) for name, each in lattices.items()
    }
    assert paths
    assert {name: fault for name, fault in found.items() if fault} == {}


@pytest.mark.parametrize(
    ("seed", "low", "high"), [(1, 5, 15), (2, 15, 30), (3, 30, 40), (4, 60, 70)]
)
def test_random_lattices_draw_without_faults(random_lattice, faults, method, seed, low, high):
    assert faults(random_lattice(seed, low, high), method=method, effort=0.3) == set()


@pytest.mark.parametrize("seed", range(6))
def test_any_part_of_a_lattice_draws(random_lattice, faults, method, seed):
    lattice = random_lattice(seed, 15, 40)
    order = lattice.suborder(np.random.default_rng(seed).random(len(lattice)) < 0.1 * (seed + 1))
    assert faults(order, method=method, effort=0.3) == set()


@pytest.mark.parametrize("table", [[], [[1] * 40], [[0]], np.tri(30), np.eye(12)], ids=len)
def test_plain_shapes_draw(faults, method, table):
    assert faults(fca.Lattice(fca.Context(table)), method=method, effort=0.3) == set()


def test_an_iceberg_without_a_bottom_draws(instruments, faults, method):
    iceberg = fca.Lattice(instruments.context, min_support=3)
    assert iceberg.bottom is None
    assert faults(iceberg, method=method, effort=0.3) == set()


@pytest.mark.parametrize("method", ["layered", "additive"])
def test_large_lattices_keep_their_nodes_apart(boolean, faults, method):
    assert faults(fca.Lattice(boolean(8)), method=method, effort=0.1) == set()


@pytest.mark.parametrize("method", ["auto", "additive"])
@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_boolean_lattice_is_a_cube(boolean, method, size):
    lattice = fca.Lattice(boolean(size))
    points = fca.layout(lattice, method)
    assert len({tuple((points[a] - points[b]).round(6)) for a, b in lattice.edges}) == size


@pytest.mark.parametrize(("low", "high"), [(20, 30), (110, 140)])
def test_additive_positions_are_sums_of_attribute_vectors(random_lattice, low, high):
    lattice = random_lattice(5, low, high)
    has = np.array([[m in c.intent for m in lattice.context.attributes] + [1] for c in lattice])
    points = fca.layout(lattice, "additive")
    assert has @ np.linalg.lstsq(has, points)[0] == pytest.approx(points, abs=1e-6)


@pytest.mark.parametrize("method", ["auto", "layered"])
def test_a_planar_lattice_has_no_crossings(method):
    rows = [[*("a1", "a2", "a3")[:i], *("b1", "b2", "b3")[:j]] for i in range(4) for j in range(4)]
    lattice = fca.Lattice(fca.Context.from_sets(rows))
    assert naive_drawing.crossings(fca.layout(lattice, method), lattice.edges) == 0


def test_a_nominal_scale_is_one_row():
    assert len(set(fca.layout(fca.Context(np.eye(30)))[:, 1])) == 3


def test_layered_has_fewer_crossings_than_dot(random_lattice, program):
    program("dot")
    lattices = [random_lattice(seed, 30, 60) for seed in range(2)]
    ours, dots = (
        sum(naive_drawing.crossings(fca.layout(each, method), each.edges) for each in lattices)
        for method in ("layered", "dot")
    )
    assert ours < dots


def test_a_row_counts_the_crossings_at_each_place(random_lattice):
    lattice = random_lattice(7, 15, 25)
    graph = Graph(len(lattice), np.asarray(lattice.edges, np.intp))
    xs, ys = np.random.default_rng(0).uniform(0, 5, len(lattice)), graph.levels.astype(float)
    places = np.arange(-1, 6, 0.7)
    for node in range(len(lattice)):
        totals = []
        for x in places:
            points = [*zip(xs, ys, strict=True)]
            points[node] = x, ys[node]
            totals.append(naive_drawing.crossings(points, lattice.edges))
        others = naive_drawing.crossings(points, [e for e in lattice.edges if node not in e])
        assert (Row(graph, xs, ys, node, ys[node], places).crossings() + others).tolist() == totals


def test_layouts_are_the_same_in_every_process(instruments_file):
    script = (
        "import fca, sys\n"
        "for method in 'auto', 'layered', 'additive':\n"
        "    print(fca.draw(fca.read(sys.argv[1]), method=method, effort=0.3).to_html())"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-X", "utf8", "-c", script, instruments_file],
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in "12"
    )
    assert first == second


def test_a_missing_graphviz_is_named(instruments, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(fca.FcaError, match="install Graphviz"):
        fca.layout(instruments, "dot")
    fca.draw(instruments, tmp_path / "needs-no-program.dot")


@pytest.mark.parametrize(
    ("options", "message"), [({"method": "force"}, "layered, additive"), ({"effort": 0}, "effort")]
)
def test_bad_options_are_named(instruments, options, message):
    with pytest.raises(fca.InputError, match=message):
        fca.layout(instruments, **options)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("bounds", [False, True])
def test_the_free_distributive_lattice_is_upright(seed, bounds):
    sets = [a for a in range(8) if bounds or 0 < a < 7]
    random = np.random.default_rng(seed)
    rows, columns = random.permutation(sets), random.permutation(sets)
    points = fca.layout(fca.Context([[a & b != a for b in columns] for a in rows])).round(6)
    assert (len(points), len(set(points[:, 1]))) == ((20, 9) if bounds else (18, 7))
    mirrored = np.c_[points[:, 0].min() + points[:, 0].max() - points[:, 0], points[:, 1]]
    unmatched = np.linalg.norm(points[:, None] - mirrored, axis=2).min(axis=1) > 1e-3
    assert unmatched.sum() == 1  # a generator, beside the median


def test_two_nominal_scales_make_two_rows():
    context = fca.Context.from_sets([a + b for a in "abc" for b in "wxyz"])
    assert np.unique(fca.layout(context)[:, 1], return_counts=True)[1].tolist() == [1, 12, 7, 1]
