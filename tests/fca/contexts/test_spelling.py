import random

import pytest

import fca
from fca.contexts import spelling
from patterns import Categories, Intervals, Product, Sets
from tests.reference import implications as naive


def contexts():
    table = Product({"x": Intervals(), "c": Categories(), "s": Sets(), "none": Categories()})
    for seed in range(20):
        rng = random.Random(seed)
        rows = [
            (rng.choice([1, 2, 3, None]), rng.choice(["a", "b", None]), rng.sample("pqr", 2), None)
            for _ in range(rng.randint(1, 7))
        ]
        yield fca.PatternContext(rows, table)
        yield fca.PatternContext([row[0] for row in rows], Intervals())
        yield fca.Context(naive.random_table(seed, most_rows=140, most_columns=5))


@pytest.mark.parametrize("words", [0, 1000])
@pytest.mark.parametrize("least", [0, 2])
def test_batches_read_as_single_concepts_do(monkeypatch, words, least):
    monkeypatch.setattr(spelling, "MAX_BINARY_WORDS", words)
    monkeypatch.setattr(spelling, "MAX_ATOM_WORDS", words)
    for context in contexts():
        found = list(fca.iter_concepts(context, min(least, len(context))))
        masks = [concept.mask for concept in found]
        intents = spelling.intent_speller(context, str, min(least, len(context)))
        assert intents(masks) == [", ".join(concept.conditions) for concept in found]
        extents = spelling.extent_speller(context, str)
        assert extents(masks) == [", ".join(map(str, concept.extent)) for concept in found]
