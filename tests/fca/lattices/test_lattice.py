import csv
import itertools
import math
import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import fca
from patterns import BOTTOM, Intervals, PatternError, Product, Sets


class Divisors:
    def describe(self, value):
        return value

    def meet(self, a, b):
        return math.gcd(a, b)


def contranominal(size):
    return fca.Context(~np.eye(size, dtype=bool))


def expected(shared, name):
    with open(shared / "expected" / name) as file:
        return list(csv.DictReader(file))


def test_textbook_contexts(shared, engine_path):
    rows = expected(shared, "contexts.csv")
    assert len(rows) == 17
    for row in rows:
        lattice = fca.Lattice(fca.read(shared / "data" / "contexts" / row["file"]))
        assert (len(lattice), len(lattice.edges)) == (int(row["concepts"]), int(row["edges"]))


def test_counts_of_large_data(shared):
    for row in expected(shared, "fimi.csv"):
        context = fca.read(shared / "data" / "fimi" / row["file"])
        assert fca.count_concepts(context, int(row["min_support"])) == int(row["concepts"])
    for row in expected(shared, "random.csv"):
        shape = int(row["objects"]), int(row["attributes"])
        context = fca.Context(np.random.default_rng(0).random(shape) < float(row["density"]))
        assert fca.count_concepts(context, 1) == int(row["concepts"])
    iris = np.loadtxt(shared / "data/uci/iris.csv", delimiter=",", skiprows=1, usecols=range(4))
    context = fca.PatternContext(iris, Product(dict.fromkeys(range(4), Intervals())))
    for row in expected(shared, "intervals.csv"):
        assert fca.count_concepts(context, int(row["min_support"])) == int(row["concepts"])


def test_cases_with_known_answers(engine_path):
    lattice = fca.Lattice(fca.Context.from_sets({"g1": "ab", "g2": "ac"}))
    assert (len(lattice), lattice.top.intent) == (4, ("a",))
    assert tuple(lattice.bottom) == ((), ("a", "b", "c"))
    assert fca.count_concepts(fca.Context.from_sets([range(40)])) == 1
    seven = fca.Context.from_sets(["a"] * 7 + [""] * 93)
    assert [concept.intent for concept in fca.Lattice(seven, 0.07)] == [(), ("a",)]
    assert fca.count_concepts(contranominal(30), 28) == 466
    cube = fca.Lattice(contranominal(10))
    assert (len(cube), len(cube.edges)) == (1024, 5120)


def test_a_long_chain_needs_no_recursion():
    class Smallest:
        describe, meet = staticmethod(int), staticmethod(min)

    lattice = fca.Lattice(fca.Context(np.tri(5000, dtype=bool)))
    assert lattice.edges == [(upper, upper + 1) for upper in range(4999)]
    assert fca.count_concepts(fca.PatternContext(range(1500, 0, -1), Smallest())) == 1500


def test_meet_join_and_neighbours(engine_path):
    lattice = fca.Lattice(fca.Context(np.random.default_rng(0).random((8, 6)) < 0.5))
    concepts = list(lattice)
    for a, b in itertools.product(concepts, repeat=2):
        below = [c for c in concepts if c <= a and c <= b]
        above = [c for c in concepts if c >= a and c >= b]
        assert (lattice.meet(a, b), lattice.join(a, b)) == (below[0], above[-1])
        is_edge = (lattice.index(a), lattice.index(b)) in lattice.edges
        assert is_edge == (b in lattice.children(a)) == (a in lattice.parents(b))


def test_an_iceberg_may_lack_a_bottom():
    iceberg = fca.Lattice(contranominal(3), min_support=2)
    assert (len(iceberg), iceberg.bottom, iceberg.meet(1, 2)) == (4, None, None)
    assert iceberg.context.concept([0, 1]) not in iceberg
    assert fca.Lattice(fca.Context.from_sets(["a", "ab", "abc"]), 2).bottom.intent == ("a", "b")


def test_a_concept_of_another_context_is_refused():
    with pytest.raises(fca.InputError, match="another context"):
        fca.Lattice(contranominal(3)).parents(fca.Lattice(contranominal(4)).top)


def test_exports():
    lattice = fca.Lattice(fca.Context.from_sets({"g1": "a", "g2": "ab"}))
    graph = lattice.to_networkx()
    assert list(graph.edges) == [(0, 1)]
    assert graph.nodes[1] == {"extent": ("g2",), "intent": ("a", "b"), "support": 1}
    assert lattice.to_frame().to_dict("records") == [graph.nodes[0], graph.nodes[1]]


def test_a_two_method_type_gives_a_lattice_and_a_drawing(tmp_path):
    lattice = fca.Lattice(fca.PatternContext([12, 18, 30, 7], Divisors()))
    assert [concept.intent for concept in lattice] == [1, 6, 12, 18, 30, 7, BOTTOM]
    fca.draw(lattice, tmp_path / "divisors.svg")
    assert ">18<" in (tmp_path / "divisors.svg").read_text("utf-8")
    assert fca.Lattice(fca.PatternContext([2, 3, 6], Divisors())).bottom.intent == 6


def test_min_support_prunes_the_generic_path():
    meets = []

    class Counted:
        describe = frozenset

        def meet(self, a, b):
            meets.append(None)
            return a & b

    context = fca.PatternContext([set(range(30)) - {g} for g in range(30)], Counted())
    assert fca.count_concepts(context, 28) == 466
    assert len(meets) < 100_000  # against a billion concepts in all


@pytest.mark.parametrize("min_support", [-1, 4, 1.5, -0.1, float("nan"), "2", None, True])
def test_min_support_out_of_range(min_support):
    for search in (fca.count_concepts, fca.iter_concepts, fca.find_concepts, fca.Lattice):
        with pytest.raises(fca.InputError, match="min_support"):
            search(contranominal(3), min_support)


def test_shares_are_read_as_typed():
    for size, count in itertools.product((100, 1000), range(101)):
        share = count / size
        assert fca.support_count(share, size) == fca.support_count(np.float32(share), size) == count
    assert fca.support_count(0.071, 100) == 8
    assert fca.support_count(5 / 7, 7) == 5


def test_unhashable_patterns_are_named():
    class Lists:
        describe, meet = list, staticmethod(lambda a, b: [x for x in a if x in b])

    class ListMeets(Lists):
        describe = tuple

    with pytest.raises(PatternError, match=r"Lists\.describe .* hashable"):
        fca.PatternContext(["ab", "bc"], Lists())
    with pytest.raises(PatternError, match=r"ListMeets\.meet .* hashable"):
        fca.Lattice(fca.PatternContext(["ab", "bc"], ListMeets()))
    with pytest.raises(PatternError, match=r"Sets\(\)"):
        fca.PatternContext(["ab"], Sets)


def test_limits_are_exact_and_say_what_to_do(engine_path):
    assert len(fca.Lattice(contranominal(6), max_concepts=64)) == 64
    with pytest.raises(fca.LimitError, match=r"more than 63 .*min_support.*count_concepts"):
        fca.Lattice(contranominal(6), max_concepts=63)
    assert len(fca.find_concepts(contranominal(10), max_memory=60_000)) == 1024
    with pytest.raises(fca.LimitError, match="max_memory"):
        fca.Lattice(contranominal(10), max_memory=60_000)


def test_a_billion_concepts_are_refused_by_default():
    with pytest.raises(fca.LimitError, match="10,000,000"):
        fca.Lattice(contranominal(30))


def test_streaming_keeps_nothing():
    stream = fca.iter_concepts(contranominal(40))
    tracemalloc.start()
    assert sum(1 for _ in itertools.islice(stream, 300_000)) == 300_000
    assert tracemalloc.get_traced_memory()[0] < 4_000_000
    tracemalloc.stop()


def python(code, **environment):
    options = {"env": {**os.environ, **environment}, "text": True}
    return subprocess.check_output([sys.executable, "-c", code], **options)


def test_the_order_depends_on_neither_hash_seed_nor_path():
    code = """if 1:
        import fca, patterns, sys
        rows = [{"ab", "cd"}, {"cd", "ef", "gh"}, {"ab", "gh"}, {"ef"}]
        for context in fca.Context.from_sets(rows), fca.PatternContext(rows, patterns.Sets()):
            print([(c.extent, c.conditions) for c in fca.iter_concepts(context)])
    """
    in_python = python(code + "\n        assert 'numba' not in sys.modules", PYTHONHASHSEED="1")
    assert in_python == python("import fca.engine.listing.tuned\n" + code, PYTHONHASHSEED="2")


def test_importing_loads_nothing_heavy():
    heavy = {"numba", "pandas", "scipy", "sklearn", "networkx", "matplotlib", "joblib"}
    assert not heavy & set(python("import fca, sys; print(*sys.modules)").split())
