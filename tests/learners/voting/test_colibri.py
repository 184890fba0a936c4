import warnings
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

import fca
from learners import CoLiBRiClassifier, InexactSearchWarning, tree_concepts
from patterns import Categories, Intervals, LabelSets, Product, Sets
from tests.learners.conformance import ClassifierConformance, Divisors, mixed_table
from tests.reference import learners as naive

STRUCTURES = {
    "sets": (Sets(), lambda chance: frozenset(np.flatnonzero(chance.random(6) < 0.5).tolist())),
    "two methods": (Divisors(), lambda chance: int(chance.choice([2, 3, 5, 7], 4).prod())),
    "table": (
        Product({"a": Intervals(), "b": Categories(), "c": LabelSets()}),
        lambda chance: [int(chance.integers(12)), *chance.choice([*"pqr", None], 2)],
    ),
}


class TestConformance(ClassifierConformance):
    def make(self, **parameters):
        return CoLiBRiClassifier(**{"n_rules": 3} | parameters)

    def recompute(self, model, rules):
        mean = pd.DataFrame([rule.shares for rule in rules]).mean().to_numpy()
        prior = np.bincount(model._codes) / len(model.context_)
        if np.allclose(mean, prior):
            return prior
        shifted = np.maximum(mean - prior + 1 / len(prior), 0)
        return shifted / shifted.sum()


@pytest.mark.parametrize("kind", STRUCTURES)
@pytest.mark.parametrize("match", ["intent", "premise"])
@pytest.mark.parametrize("criterion", ["gini", "entropy", "information_gain", "pmi"])
def test_it_picks_the_rules_that_listing_and_sorting_does(kind, match, criterion):
    structure, draw = STRUCTURES[kind]
    for seed, (n_classes, least) in enumerate([(2, 1), (3, 2), (5, 1)]):
        chance = np.random.default_rng(seed)
        X, new = ([draw(chance) for _ in range(size)] for size in (11, 4))
        y = chance.integers(n_classes, size=len(X)).tolist()
        options = {"criterion": criterion, "match": match, "structure": structure}
        models = [
            CoLiBRiClassifier(4, min_support=least, ties=ties, **options).fit(X, y)
            for ties in ("support", "neighbours")
        ]

        def score(rows, y=y):
            return naive.criterion(criterion, rows, y)

        for value, *explanations in zip(new, *(m.explain(new) for m in models), strict=True):
            extents = naive.covering_extents(X, models[0].context_.structure, value, match, least)
            expected = naive.best_first(extents, score)[:4]
            larger, nearer = (
                [frozenset(rule.concept.rows) for rule in rules if not rule.is_default]
                for rules in explanations
            )
            assert larger == expected
            assert list(map(score, nearer)) == pytest.approx(list(map(score, expected)))
            assert set(nearer) <= set(extents)
            assert all(rule.covers([value])[0] for rules in explanations for rule in rules)


def test_a_function_can_be_the_criterion():
    X, y = mixed_table()
    own = CoLiBRiClassifier(criterion=lambda counts, totals: counts @ counts / counts.sum() ** 2)
    assert own.fit(X, y).explain(X[:9]) == CoLiBRiClassifier().fit(X, y).explain(X[:9])


@settings(max_examples=25)
@given(st.integers(0, 10_000), st.integers(1, 4))
def test_the_best_rule_is_as_pure_as_a_trees_leaf(seed, depth):
    chance = np.random.default_rng(seed)
    X, new = chance.random((30, 3)).round(1), chance.random((15, 3))
    y = chance.integers(3, size=30)
    tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y)
    structure = tree_concepts(tree, X).context.structure
    for match, rows in (("intent", X), ("premise", new)):
        model = CoLiBRiClassifier(1, min_support=1, match=match, structure=structure).fit(X, y)
        leaves = tree.tree_.impurity[tree.apply(rows)]
        for [rule], leaf in zip(model.explain(rows), leaves, strict=True):
            assert 1 - sum(share**2 for share in rule.shares.values()) <= leaf + 1e-9


def test_ties_go_to_the_neighbours_or_to_the_larger_concept():
    X, y = ["abc"] * 6 + ["d"] * 10, ["near"] * 6 + ["many"] * 10
    for ties, expected in (("neighbours", "near"), ("support", "many")):
        model = CoLiBRiClassifier(1, ties=ties, structure=Sets()).fit(X, y)
        assert model.predict(["abcd"]) == [expected]


def test_the_votes_differ_where_a_rare_class_is_more_common_than_usual():
    X, y = [["p"]] * 10 + [["q"]] * 30, ["rare"] * 4 + ["usual"] * 36
    for vote, expected, share in (("prior", "rare", 0.8), ("mean", "usual", 0.4)):
        model = CoLiBRiClassifier(1, criterion="pmi", vote=vote).fit(X, y)
        assert model.predict([["p"]]) == [expected]
        assert model.predict_proba([["p"]])[0, 0] == pytest.approx(share)


@pytest.mark.parametrize("vote", ["prior", "mean"])
def test_a_row_that_no_rule_covers_gets_the_prior(vote):
    model = CoLiBRiClassifier(vote=vote).fit([["p"], ["q"], ["q"], ["q"]], ["a", "b", "b", "b"])
    rows = [["new"], [None]]
    assert model.predict_proba(rows).tolist() == [[0.25, 0.75]] * 2
    assert [str(rule) for rules in model.explain(rows) for rule in rules] == [
        "no rule covers the row, so it gets the prior: b (75%; 4 rows)"
    ] * 2


def test_it_says_when_the_search_met_its_bound():
    X, y = load_iris(return_X_y=True)
    with warnings.catch_warnings(action="error"):
        assert CoLiBRiClassifier().fit(X, y).score(X, y) > 0.9
    bounded = CoLiBRiClassifier(max_nodes=3).fit(X, y)
    assert not bounded.is_exact(X).any()
    with pytest.warns(InexactSearchWarning, match="150 of 150 rows met max_nodes=3"):
        bounded.predict(X)


def test_it_says_when_a_two_method_type_has_too_many_concepts():
    class Items:
        describe, meet = frozenset, staticmethod(frozenset.intersection)

    X = [np.flatnonzero(row).tolist() for row in np.random.default_rng(0).random((60, 24)) < 0.6]
    y = [0 in items for items in X]
    model = CoLiBRiClassifier(structure=Items(), max_nodes=300).fit(X[:50], y[:50])
    with pytest.warns(InexactSearchWarning, match="sample of the concepts"):
        assert model.score(X[50:], y[50:]) >= 0.8


@pytest.mark.parametrize(
    "name",
    [
        "n_rules",
        "min_support",
        "criterion",
        "ties",
        "vote",
        "match",
        "max_nodes",
        "max_conditions",
        "conditions",
    ],
)
def test_a_bad_parameter_is_named(name):
    with pytest.raises(fca.InputError, match=name):
        CoLiBRiClassifier(**{name: -1}).fit(*mixed_table())


def test_max_conditions_gives_the_best_of_the_short_rules():
    X = np.random.default_rng(0).choice(["p", "q"], (80, 3))
    y = (X == "p").all(axis=1)
    for most in (1, 2, 3):
        model = CoLiBRiClassifier(1, max_conditions=most).fit(X, y)
        [[rule]] = model.explain([["p"] * 3])
        covers = [(X[:, list(some)] == "p").all(axis=1) for some in combinations(range(3), most)]
        purest = max(abs(y[rows].mean() - 0.5) for rows in covers)
        assert len(rule.conditions) <= most and abs(rule.shares[True] - 0.5) >= purest - 1e-9
        assert (rule.shares[True] == 1) == (most == 3)
