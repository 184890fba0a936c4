import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

import fca
import learners
from learners import EnderClassifier, EnderRegressor
from patterns import Discretize, Intervals, Projected, Sets
from tests.learners.conformance import mixed_table


def staged_scores(model, X):
    return list(getattr(model, "staged_decision_function", model.staged_predict)(X))


@pytest.mark.parametrize("pool_size", [0, 30])
@pytest.mark.parametrize("place", [0, -1])
def test_a_deleted_rule_is_gone_from_everything(pool_size, place, tmp_path):
    X, y = mixed_table()
    model = EnderClassifier(6, pool_size=pool_size, random_state=0).fit(X, y == "big")
    rule = model.rules_[place]
    expected = model.decision_function(X) - rule.response * rule.covers(X)
    del model.rules_[place]
    learners.save(model, tmp_path / "whole.json")
    learners.save(model, tmp_path / "bare.json", data=False)
    copies = [learners.load(tmp_path / name) for name in ("whole.json", "bare.json")]
    for copy in (model, pickle.loads(pickle.dumps(model)), *copies):
        stages = staged_scores(copy, X)
        assert len(stages) == len(copy.rules_) == len(copy.rules_frame())
        np.testing.assert_allclose(stages[-1], expected)
        np.testing.assert_allclose(copy.decision_function(X), expected)
        assert len(np.unique(stages[0])) == 2
    assert model.feature_importances_.sum() == pytest.approx(1)
    assert not any(rule in rules for rules in model.explain(X))


def test_a_response_may_be_set_by_hand_and_all_rules_may_go():
    X, y = mixed_table()
    model = EnderRegressor(3, random_state=0).fit(X, y == "big")
    model.rules_ = [replace(model.rules_[0], response=7.0)]
    assert np.ptp(staged_scores(model, X)[-1]) == pytest.approx(7)
    model.rules_.clear()
    assert model.refit(X, y == "big").predict(X) == pytest.approx(np.mean(y == "big"))


@pytest.mark.parametrize("loss", ["squared", "absolute"])
def test_typed_rules_get_their_responses_and_are_tested_as_typed(loss, tmp_path):
    X = pd.DataFrame({"x": np.arange(300) / 3, "kind": list("abc") * 100})
    X.loc[::50, "x"] = np.nan
    y = 5 + 20 * (X["x"] >= 41.3) - 10 * (X["kind"].isin(["a", "c"]) & (X["x"] < 70))
    model = EnderRegressor(2, loss=loss, max_cuts=3, random_state=0).fit(X, y)
    model.refit(X, y, rules=["x >= 41.3", ["kind in {a, c}", "x < 70"]])
    assert [rule.response for rule in model.rules_] == pytest.approx([20, -10], abs=0.1)
    learners.save(model, tmp_path / "model.json")
    new = pd.DataFrame({"x": [41.29, 41.3, 69.99, 70], "kind": list("bbaa")})
    for copy in (model, learners.load(tmp_path / "model.json")):
        assert copy.predict(new) == pytest.approx([5, 25, 15, 25], abs=0.1)
    for rule in model.rules_:
        assert list(model.context_.extent(rule.intent)) == np.flatnonzero(rule.covers(X)).tolist()
        assert rule.support == rule.covers(X).sum()


@pytest.mark.parametrize("loss", ["logit", "exponential", "sigmoid"])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_refit_makes_up_for_a_dropped_rule(loss, n_classes):
    X, y = mixed_table(300)
    y = y if n_classes == 3 else y == "rest"
    model = EnderClassifier(8, loss=loss, random_state=0).fit(X, y)
    del model.rules_[0]
    conditions = [rule.conditions for rule in model.rules_]
    before = log_loss(y, model.predict_proba(X)), model.score(X, y)
    assert [rule.conditions for rule in model.refit(X, y).rules_] == conditions
    assert model.score(X, y) >= before[1] and log_loss(y, model.predict_proba(X)) < before[0]


def test_a_refit_takes_other_rows_with_weights_and_fewer_classes():
    X, y = mixed_table()
    new, truth = mixed_table(200, seed=1)
    new, truth = new[truth != "big"], truth[truth != "big"]
    weights = np.arange(len(new)) % 3 + 1
    one, other = (EnderClassifier(4, random_state=0).fit(X, y) for _ in range(2))
    rules = ["colour = red"]
    one.refit(new, truth, weights, rules=rules)
    other.refit(new.loc[new.index.repeat(weights)], truth.repeat(weights), rules=rules)
    assert len(one.context_) == len(new) and one.classes_.tolist() == ["big", "red", "rest"]
    np.testing.assert_allclose(one.predict_proba(X), other.predict_proba(X), atol=1e-6)


def test_rules_may_be_typed_for_a_structure_but_only_in_its_patterns():
    baskets, y = [{"a", "b"}, {"a"}, {"b"}, set()] * 10, [9, 1, 1, 1] * 10
    model = EnderRegressor(1, structure=Sets(), random_state=0).fit(baskets, y)
    model.refit(baskets, y, rules=[model.context_.conditions(frozenset("ab"))])
    assert model.predict(baskets[:2]) == pytest.approx([9, 1], abs=0.2)
    coarse = EnderRegressor(1, structure=Projected(Intervals(), Discretize([5]))).fit(
        [1, 9], [0, 1]
    )
    with pytest.raises(fca.InputError, match="no threshold for x >= 7"):
        coarse.refit([1, 9], [0, 1], rules=["x >= 7"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rules": ["size >= 99"]}, "no row meets the rule size >= 99"),
        ({"rules": ["weight >= 1"]}, "weight"),
        ({"rules": "size >= 5"}, "must be a list"),
        ({"rules": [3]}, "not 3"),
        ({"y": ["big"] * 3}, "X has 90 rows, but y has 3"),
        ({"y": ["huge"] * 90}, "the class 'huge'"),
    ],
)
def test_a_bad_refit_is_named_and_changes_nothing(change, message):
    X, y = mixed_table()
    model = EnderClassifier(3, pool_size=10, random_state=0).fit(X, y)
    before = model.predict_proba(X)
    with pytest.raises(fca.InputError, match=message):
        model.refit(**{"X": X, "y": y} | change)
    assert np.array_equal(model.predict_proba(X), before)
