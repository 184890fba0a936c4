import math
import random

import numpy as np
import pytest

import fca
from fca.bits import overlaps
from fca.lattices import stability
from fca.lattices.indices import INDICES
from patterns import Categories, Intervals, Product
from tests.reference import concepts as naive
from tests.reference import implications as brute


class Divisors:
    def describe(self, value):
        return value

    def meet(self, a, b):
        return math.gcd(a, b)


def contexts():
    table = Product({"x": Intervals(), "y": Intervals(), "c": Categories()})
    for seed in range(60):
        yield fca.Context(brute.random_table(seed))
    for seed in range(12):
        rng = random.Random(seed)
        rows = [(rng.randrange(4), rng.choice([0, 1, None]), rng.choice("ab")) for _ in range(6)]
        yield fca.PatternContext(rows, table)
        yield fca.PatternContext(rng.choices(range(1, 40), k=6), Divisors())


@pytest.fixture(params=[0, overlaps.MAX_PACKED_WORDS], ids=["rows", "words"])
def counting(request, monkeypatch):
    monkeypatch.setattr(overlaps, "MAX_PACKED_WORDS", request.param)


def test_stability_its_bounds_and_delta_against_brute_force(counting):
    for context in contexts():
        lattice = fca.Lattice(context)
        frame = lattice.to_frame([name for name in INDICES if "stability" in name])
        for concept, row in zip(lattice, frame.itertuples(), strict=True):
            assert row.stability == brute.stability(concept.extent, context.intent)
            assert row.stability_lower <= row.stability <= row.stability_upper
            below = [other.support for other in lattice if other < concept]
            assert row.delta_stability == concept.support - max(below, default=0)
            assert row.stability_upper == (1 - 0.5**row.delta_stability if below else 1)


def test_stability_past_one_word_counts_each_subset_once():
    lattice = fca.Lattice(fca.Context(np.random.default_rng(0).random((130, 8)) < 0.6))
    extents, counts = [frozenset(concept.rows) for concept in lattice], {}
    for extent in reversed(extents):
        counts[extent] = 2 ** len(extent) - sum(n for part, n in counts.items() if part < extent)
    expected = [counts[extent] / 2 ** len(extent) for extent in extents]
    assert fca.concept_index(lattice, "stability") == pytest.approx(expected, abs=1e-14)


def test_separation_and_lift(counting):
    for seed in range(40):
        table = brute.random_table(seed)
        if not len(table):
            continue
        lattice = fca.Lattice(fca.Context(table), 1)
        for row in lattice.to_frame(["separation", "lift"]).itertuples():
            touched = np.zeros_like(table)
            touched[list(row.extent)] = touched[:, list(row.intent)] = True
            area = len(row.extent) * len(row.intent)
            assert row.separation == (area / (table & touched).sum() if area else 0)
            chance = table[:, list(row.intent)].mean(axis=0).prod()
            assert row.lift == pytest.approx(row.support / len(table) / chance)


def test_lift_counts_a_bound_once():
    context = fca.PatternContext([1, 2, 3, 4], Intervals())
    assert fca.concept_index([context.concept((3, 4))], "lift").tolist() == [1]


@pytest.mark.parametrize("name", INDICES)
def test_icebergs_suborders_and_streams_agree_with_the_lattice(name):
    context = fca.Context(np.random.default_rng(1).random((20, 8)) < 0.5)
    lattice = fca.Lattice(context)
    values = dict(zip(lattice, fca.concept_index(lattice, name), strict=True))
    for part in (fca.Lattice(context, 4), lattice.suborder(lattice[::3]), fca.aoc_poset(context)):
        assert fca.concept_index(part, name).tolist() == [values[concept] for concept in part]
    ranked = sorted(values.items(), key=lambda pair: -pair[1])
    assert fca.top_concepts(fca.iter_concepts(context), 9, name) == ranked[:9]


def test_errors(monkeypatch):
    lattice = fca.Lattice(fca.Context(np.random.default_rng(1).random((20, 8)) < 0.5))
    with pytest.raises(fca.InputError, match="no index 'size'; there are support, stability"):
        lattice.to_frame("size")
    with pytest.raises(fca.InputError, match="at least 1"):
        fca.top_concepts(lattice, 0, "lift")
    monkeypatch.setattr(stability, "MAX_STEPS", 5)
    with pytest.raises(fca.LimitError, match="stability_lower"):
        fca.concept_index(lattice, "stability")


def test_the_aoc_poset():
    for seed in range(40):
        context = fca.Context(brute.random_table(seed))
        extents = {frozenset(context.extent([m])) for m in context.attributes}
        extents |= {frozenset(context.extent(context.intent([g]))) for g in context.objects}
        order = fca.aoc_poset(context)
        found = [frozenset(concept.extent) for concept in order]
        assert set(found) == extents
        assert {(found[a], found[b]) for a, b in order.edges} == naive.covers(extents)


def test_a_suborder_by_concepts_indices_or_booleans_keeps_notes():
    lattice = fca.Lattice(fca.Context(~np.eye(3, dtype=bool)))
    lattice.notes = {lattice.top: "kept", lattice[1]: "dropped"}
    for chosen in ([lattice.top, lattice.bottom], np.array([7, 0]), lattice.supports % 3 == 0):
        part = lattice.suborder(chosen)
        assert list(part) == [lattice.top, lattice.bottom]
        assert (list(part.edges), part.notes) == ([(0, 1)], {lattice.top: "kept"})
    with pytest.raises(fca.InputError, match="2 booleans for 8"):
        lattice.suborder([True, False])
