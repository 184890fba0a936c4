import numpy as np
import pytest

import fca
from tests.reference import implications as naive


def test_minimal_generators_against_brute_force():
    for seed in range(150):
        table = naive.random_table(seed)
        context, rows = fca.Context(table), naive.rows_of(table)
        for concept in fca.iter_concepts(context):
            expected = naive.minimal_generators(rows, context.attributes, set(concept.intent))
            found = fca.minimal_generators(concept)
            assert len(found) == len(expected) and set(map(frozenset, found)) == expected
            assert fca.minimal_generators(concept, max_size=2) == [g for g in found if len(g) <= 2]


def test_one_long_generator_is_found_at_once():
    bottom = fca.Context(~np.eye(60, dtype=bool)).concept(range(60))
    assert fca.minimal_generators(bottom) == [tuple(range(60))]


def test_too_many_generators():
    bottom = fca.Context(~np.eye(30, dtype=bool).repeat(2, axis=1)).concept(range(60))
    with pytest.raises(fca.LimitError, match="max_generators"):
        fca.minimal_generators(bottom, max_generators=100)


def test_proper_premises_against_brute_force():
    for seed in range(200):
        table = naive.random_table(seed)
        context, rows = fca.Context(table), naive.rows_of(table)
        found = fca.proper_premises(context)
        expected = naive.proper_premises(rows, context.attributes)
        assert {frozenset(premise): set(then) for premise, then in found} == expected
        assert found.minimal_cover().to_text() == fca.canonical_basis(context).to_text()
        least = min(2, len(rows))
        assert list(fca.proper_premises(context, least, max_premise=2)) == [
            item
            for item in found
            if naive.support(rows, item.premise) >= least and len(item.premise) <= 2
        ]
