import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import learners
from learners import ConceptFeatures
from tests.learners.conformance import Divisors, failed_checks, mixed_table
from tests.reference import concepts as naive
from tests.reference import learners as naive_learners


def test_scikit_learn_checks():
    assert not failed_checks(ConceptFeatures(4))


@pytest.mark.parametrize("criterion", ["gini", "information_gain"])
def test_the_plain_columns_are_the_best_extents(criterion):
    X = [12, 18, 30, 45, 20, 50, 7, 14, 21, 36]
    y = [number % 6 == 0 for number in X]
    features = ConceptFeatures(5, criterion=criterion, diverse=False, structure=Divisors())
    columns = features.fit_transform(X, y).T
    best = naive_learners.best_first(
        naive.concepts_of_values(X, Divisors(), 1),
        lambda rows: naive_learners.criterion(criterion, rows, y),
    )
    assert [set(np.flatnonzero(column)) for column in columns] == best[:5]
    assert features.exact_


def test_a_linear_model_learns_a_parity_from_them():
    X = pd.DataFrame(np.random.default_rng(0).choice(["p", "q"], (200, 5)), columns=list("abcde"))
    y = X["a"] == X["b"]
    pipeline = make_pipeline(ConceptFeatures(6), LogisticRegression()).fit(X[:150], y[:150])
    assert pipeline.score(X[150:], y[150:]) == 1


def test_columns_are_distinct_named_by_their_conditions_and_saved(tmp_path):
    X, y = mixed_table()
    features = ConceptFeatures(12).set_output(transform="pandas").fit(X, y)
    columns = features.transform(X)
    assert "colour = red" in " ".join(columns) and not columns.T.duplicated().any()
    for rule, (_, column) in zip(features.rules_, columns.items(), strict=True):
        assert list(features.context_.extent(rule.intent)) == np.flatnonzero(column).tolist()
    learners.save(features, tmp_path / "features.json")
    assert np.array_equal(learners.load(tmp_path / "features.json").transform(X), columns)


def test_the_names_out_use_the_names_in():
    for check in (
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
    ):
        check("ConceptFeatures", ConceptFeatures(4))
    features = ConceptFeatures(1).fit([["big", "red"], ["big", "green"]], ["ripe", "raw"])
    assert features.get_feature_names_out(["size", "colour"])[0].startswith("colour = ")
