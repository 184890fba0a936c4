import numpy as np
import pytest

import fca
from fca.summaries import stable_search
from fca.summaries.stable import top_of
from tests.pattern_cases import CASES, values_of
from tests.reference.concepts import concepts_of_values, extents_of_table


def check(context, extents):
    def delta(extent):
        return len(extent) - max((len(other) for other in extents if other < extent), default=0)

    ranked = sorted(extents, key=lambda e: (-delta(e), -len(e), sorted(e, reverse=True)))
    for k in 1, 3, 10, len(ranked) + 1:
        assert [set(c.rows) for c in fca.stable_concepts(context, k)] == ranked[:k]
    least = len(context) // 2
    found = top_of(context, 4, "delta_stability", least)
    expected = [(extent, delta(extent)) for extent in ranked if len(extent) >= least][:4]
    assert [(set(c.rows), value) for c, value in found] == expected


def random_table(seed):
    draw = np.random.default_rng(seed)
    return draw.random((seed**2, draw.integers(0, 8))) < draw.uniform(0.3, 0.9)


@pytest.mark.parametrize("seed", range(20))
def test_a_binary_table(seed, monkeypatch):
    monkeypatch.setattr(stable_search, "MAX_PACKED_WORDS", seed % 2 * 1000)
    table = random_table(seed)
    check(fca.Context(table), extents_of_table(table))


@pytest.mark.parametrize("seed", range(6))
def test_numbers_with_repeats(seed):
    draw = np.random.default_rng(seed)
    x, y, label = draw.binomial(5, 0.4, 60), draw.integers(0, 3, 60), draw.choice(["a", "b"], 60)
    crosses = [side for c in (x, y) for t in range(7) for side in (c >= t, c <= t)]
    extents = extents_of_table(np.column_stack([*crosses, label == "a", label == "b"]))
    check(fca.from_table({"x": x, "y": y, "label": label}), extents)


@pytest.mark.parametrize("name", CASES)
def test_every_structure(name):
    structure, values = CASES[name][0], values_of(name, 6)
    values += values[:2] * 2
    check(fca.PatternContext(values, structure), set(concepts_of_values(values, structure)))


@pytest.mark.parametrize("by", ["support", "stability", "stability_lower", "lift"])
@pytest.mark.parametrize("seed", [0, 3, 5, 8, 13, 40, 41])
def test_a_direct_search_ranks_as_a_listing_does(by, seed):
    context = fca.Context(random_table(seed))
    for k, least in (1, 0), (5, 0), (5, 0.01), (300, 0):
        listed = fca.top_concepts(fca.iter_concepts(context, least), k, by)
        assert top_of(context, k, by, least) == listed


def test_a_lattice_too_large_to_list():
    table = np.vstack([~np.eye(60, dtype=bool), np.tile(np.arange(60) < 2, (9, 1))])
    best = fca.stable_concepts(fca.Context(table), 3)
    assert [(c.intent, c.support) for c in best] == [((0, 1), 67), ((), 69), ((1,), 68)]
