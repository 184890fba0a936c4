import itertools
import pickle

import numpy as np
import pytest

import fca
from fca.engine.best import branch_and_bound
from patterns import Categories, Intervals, LabelSets, Product
from tests.reference import concepts as naive
from tests.reference import learners as naive_learners


class Opaque:
    """Another structure's two methods, without its atoms."""

    def __init__(self, structure):
        self.describe, self.meet = structure.describe, structure.meet


def balance(weights):
    """The sum of signed weights, bounded by the sum of the positive ones."""
    parts = np.column_stack([np.maximum(weights, 0), np.maximum(-weights, 0)])
    return fca.Score(parts, lambda s, n: s[:, 0] - s[:, 1], lambda s, n: s[:, 0])


def extents(concepts):
    return [frozenset(concept.rows) for concept in concepts]


@pytest.mark.parametrize("shape", [(9, 7), (63, 8), (65, 8), (130, 7), (8, 63), (8, 66), (7, 130)])
@pytest.mark.parametrize("min_support", [1, 3])
def test_the_kernel_finds_the_top_of_the_sorted_list(shape, min_support):
    chance = np.random.default_rng(shape)
    table, weights = chance.random(shape) < 0.6, chance.integers(-3, 4, shape[0])
    listed = naive.extents_of_table(table, min_support) - {frozenset()}
    expected = naive_learners.best_first(listed, lambda rows: weights[list(rows)].sum())
    for k in (1, 6, 10_000):
        best = fca.best_concepts(fca.Context(table), balance(weights), k, min_support=min_support)
        assert extents(best) == expected[:k] and best.exact
        assert best.scores == [weights[list(rows)].sum() for rows in expected[:k]]


@pytest.mark.parametrize("path", ["atoms", "meets", "table of intents", "function"])
@pytest.mark.parametrize("match", ["intent", "premise"])
@pytest.mark.parametrize("seed", range(4))
def test_only_the_concepts_that_cover_a_description_count(path, match, seed):
    chance = np.random.default_rng(seed)
    structure = Product({"a": Intervals(), "b": Categories(), "c": LabelSets()})
    *values, new = ([chance.integers(9), *chance.choice([*"pqrs", None], 2)] for _ in range(10))
    weights = chance.integers(-3, 4, len(values))
    listed = naive_learners.covering_extents(values, structure, new, match)
    expected = naive_learners.best_first(listed, lambda rows: weights[list(rows)].sum())
    context = fca.PatternContext(
        values, structure if path in ("atoms", "function") else Opaque(structure)
    )
    best = fca.best_concepts(
        fca.AtomTable(context) if path == "table of intents" else context,
        (lambda concept: weights[concept.rows].sum()) if path == "function" else balance(weights),
        5,
        covering=structure.describe(new),
        match=match,
    )
    assert extents(best) == expected[:5] and best.exact


@pytest.mark.parametrize("hide", [lambda structure: structure, Opaque])
def test_a_bound_prunes_and_a_budget_is_reported(hide):
    chance = np.random.default_rng(0)
    table = fca.Context(chance.random((30, 12)) < 0.6)
    context = fca.PatternContext(table.descriptions, hide(table.structure))
    score = balance(np.sort(chance.normal(size=30))[::-1])
    bounded = fca.best_concepts(context, score, 3)
    unbounded = fca.best_concepts(context, fca.Score(score.weights, score.value), 3)
    assert list(bounded) == list(unbounded) and bounded.nodes < 0.8 * unbounded.nodes
    stopped = fca.best_concepts(context, score, 3, max_nodes=10)
    assert (stopped.exact, stopped.nodes, len(stopped)) == (False, 10, 3)
    assert fca.best_concepts(context, score, 3, max_nodes=unbounded.nodes).exact


def test_a_frontier_too_large_to_merge_gives_the_same_concepts(monkeypatch):
    chance = np.random.default_rng(1)
    context, score = fca.Context(chance.random((40, 14)) < 0.7), balance(chance.normal(size=40))
    expected = list(fca.best_concepts(context, score, 50))
    monkeypatch.setattr(branch_and_bound, "MAX_MERGED", 2)
    assert list(fca.best_concepts(context, score, 50)) == expected


@pytest.mark.parametrize("most", [1, 2, 3])
def test_max_conditions_admits_every_short_premise(most):
    chance = np.random.default_rng(most)
    table, weights = chance.random((12, 9)) < 0.7, chance.integers(-3, 4, 12)
    premises = (p for size in range(most + 1) for p in itertools.combinations(range(9), size))
    listed = {frozenset(np.flatnonzero(table[:, list(p)].all(axis=1))) for p in premises}
    expected = naive_learners.best_first(listed - {frozenset()}, lambda e: weights[list(e)].sum())
    atoms = fca.AtomTable(fca.Context(table))
    best = fca.best_concepts(atoms, balance(weights), 8, max_conditions=most)
    assert extents(best) == expected[:8]
    for concept, premise in zip(best, best.atoms, strict=True):
        assert (
            len(premise) <= most and np.flatnonzero(atoms.having(premise)).tolist() == concept.rows
        )


def test_small_cases():
    support = fca.Score([1, 1], lambda sums, supports: supports)
    context = fca.Context.from_sets({"g1": "ab", "g2": "ac"})
    best = pickle.loads(pickle.dumps(fca.best_concepts(context, support, 9, covering=["a", "c"])))
    assert [concept.intent for concept in best] == [("a",), ("a", "c")]
    assert not fca.best_concepts(context, support, 9, covering=["c"])
    assert extents(fca.best_concepts(fca.Context(np.ones((2, 0))), support, 9)) == [{0, 1}]
    assert not fca.best_concepts(fca.Context([]), lambda concept: 0, 9)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"k": 0}, "k must"),
        ({"max_nodes": 1.5}, "max_nodes"),
        ({"match": "both"}, "match"),
        ({"score": "gini"}, "score must"),
        ({"score": fca.Score([1], max)}, "weighs 1 objects, not 2"),
        ({"score": fca.Score([1, 2], lambda s, n: s * np.nan)}, "NaN"),
        ({"score": fca.Score([1, 2], lambda s, n: 0)}, "for each extent"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(fca.InputError, match=cause):
        fca.best_concepts(fca.Context.from_sets("ab"), **{"score": repr, "k": 1} | arguments)


def test_a_value_in_place_of_its_description_is_named():
    with pytest.raises(fca.InputError, match=r"describe\(value\), not 2.5"):
        fca.best_concepts(fca.PatternContext([1, 3], Intervals()), repr, 1, covering=2.5)
