import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

import fca
import learners
from learners import EnderClassifier, EnderRegressor
from patterns import Sets
from tests.learners.conformance import mixed_table

LOSSES = ["logit", "exponential", "sigmoid", "squared", "absolute"]


def make(loss="logit", n_rules=10, **options):
    kind = EnderClassifier if loss in LOSSES[:3] else EnderRegressor
    return kind(n_rules, loss=loss, **{"n_tries": 1, "random_state": 0} | options)


def scores(model, X):
    return getattr(model, "decision_function", model.predict)(X)


def noisy(size=300, seed=0):
    chance = np.random.default_rng(seed)
    X = chance.normal(size=(size, 3))
    return X, (X[:, 0] ** 2 + X[:, 1] + chance.normal(size=size) > 1).astype(int)


@pytest.mark.parametrize("search", ["greedy", "exact"])
@pytest.mark.parametrize("loss", ["logit", "squared"])
def test_the_limits_bind_the_final_model(loss, search):
    X, y = noisy()
    model = make(loss, 12, max_conditions=2, min_support=0.2, max_cuts=5, search=search).fit(X, y)
    assert len(model.rules_) == 12
    assert max(len(rule.conditions) for rule in model.rules_) == 2
    assert min(rule.support for rule in model.rules_) >= 60
    cuts = {text.split()[2] for rule in model.rules_ for text in rule.conditions if "x0" in text}
    assert len(cuts) <= 5


def test_rules_are_in_normal_form():
    X, y = noisy()
    model = make(n_rules=40, technique="gradient_boosting", learning_rate=0.1, subsample=1).fit(
        X, y
    )
    assert len(model._step_rules) > 41, "no rule was found twice"
    assert len({rule.concept for rule in model.rules_}) == len(model.rules_) == 40
    for rule in model.rules_:
        assert max(Counter(tuple(text.split()[:2]) for text in rule.conditions).values()) == 1


def test_all_four_conditions_occur_and_only_is_missing_covers_a_missing_cell():
    X, y = mixed_table()
    model = make(n_rules=30).fit(X, y)
    signs = {text.split()[1] for rule in model.rules_ for text in rule.conditions}
    assert signs >= {">=", "<=", "=", "!="}
    blank = X[:1].map(lambda cell: None)
    [rules] = model.explain(blank)
    assert all(text.endswith("is missing") for rule in rules for text in rule.conditions)


@pytest.mark.parametrize("loss", LOSSES)
def test_each_stage_is_the_model_with_that_many_rules(loss):
    X, y = noisy()
    y = y + (X[:, 2] > 1) + (0 if loss in LOSSES[:3] else X[:, 1])
    model = make(loss, 6, learning_rate=0.3).fit(X, y)
    stages = list(getattr(model, "staged_decision_function", model.staged_predict)(X))
    assert len(stages) == 6 and np.array_equal(stages[-1], scores(model, X))
    fewer = make(loss, 3, learning_rate=0.3).fit(X, y)
    np.testing.assert_allclose(stages[2], scores(fewer, X), atol=1e-12)
    np.testing.assert_allclose(list(model.staged_predict(X))[2], fewer.predict(X), atol=1e-12)
    if loss in LOSSES[:3]:
        np.testing.assert_allclose(list(model.staged_predict_proba(X))[2], fewer.predict_proba(X))


@pytest.mark.parametrize("loss", ["logit", "exponential"])
def test_probabilities_approach_the_shares_of_the_classes(loss):
    X, y = [["a"]] * 1000 + [["b"]] * 1000, [0] * 800 + [1] * 800 + [0] * 400
    shares = make(loss, subsample=1).fit(X, y).predict_proba([["a"], ["b"]])
    assert shares[:, 1] == pytest.approx([0.2, 0.6], abs=0.001)


def test_early_stopping_keeps_the_rules_up_to_the_least_held_out_loss():
    X, y = noisy()
    options = {"n_rules": 150, "learning_rate": 0.7}
    model = make(early_stopping=True, validation_fraction=0.3, n_iter_no_change=5, **options)
    losses = model.fit(X, y).validation_loss_
    assert 0 < len(model.rules_) == losses.argmin() == len(losses) - 6
    assert all(rule.support == rule.covers(X).sum() for rule in model.rules_)
    new, truth = noisy(seed=1)
    unstopped = make(**options).fit(X, y)
    assert log_loss(truth, model.predict_proba(new)) < log_loss(truth, unstopped.predict_proba(new))


@pytest.mark.parametrize("loss", LOSSES)
def test_weights_count_as_repeats_in_any_order(loss):
    X, y = noisy(60)
    weights = np.random.default_rng(0).integers(0, 4, 60)
    repeated = make(loss).fit(X.repeat(weights, axis=0)[::-1], y.repeat(weights)[::-1])
    model = make(loss).fit(X, y, weights)
    np.testing.assert_allclose(scores(model, X), scores(repeated, X), atol=1e-9)
    for rule in model.rules_:
        assert list(model.context_.extent(rule.intent)) == np.flatnonzero(rule.covers(X)).tolist()


def test_class_weights_are_weights_of_rows():
    X, y = noisy()
    balanced = len(y) / 2 / np.bincount(y)
    for given, factors in [({1: 3}, np.array([1, 3])), ("balanced", balanced)]:
        expected = make().fit(X, y, factors[y])
        np.testing.assert_allclose(
            scores(make(class_weight=given).fit(X, y), X), scores(expected, X)
        )


def test_weights_that_sum_to_one_lose_nothing():
    X, y = noisy()
    model = make().fit(X, y, np.full(len(y), 1 / len(y)))
    np.testing.assert_allclose(scores(model, X), scores(make().fit(X, y), X))


def test_importances_find_the_columns_that_matter():
    X, y = noisy(600)
    importances = make(n_rules=20).fit(X, y).feature_importances_
    assert importances.sum() == pytest.approx(1)
    assert importances[2] < 0.1 < importances[:2].min()


def test_the_lattice_bears_the_responses():
    model = make(n_rules=5).fit(*noisy())
    lattice = model.lattice()
    for rule in model.rules_:
        assert lattice.values[rule.concept] == rule.response
        assert rule.label == (rule.response > 0)
        assert f"then {rule.label} (+{abs(rule.response):.3g};" in lattice.notes[rule.concept]


def test_a_class_that_only_lacks_things_is_learnt_by_the_default_rule():
    X, y = [{"wings"}] * 30 + [set()] * 5, ["bird"] * 30 + ["other"] * 5
    assert make(structure=Sets()).fit(X, y).score(X, y) == 1


def test_the_absolute_loss_is_not_stalled_by_a_target_that_is_mostly_zero():
    X = np.arange(60)[:, None]
    y = np.where((X[:, 0] % 4 == 0) | (X[:, 0] >= 54), 5, 0)
    model = make("absolute", 1, learning_rate=1, subsample=1).fit(X, y)
    assert model.predict([[3], [57]]).tolist() == [0, 5]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("technique", ["auto", "gradient_descent", "constant_step"])
@pytest.mark.parametrize(
    ("column", "y", "weights"),
    [
        (range(12), [0] * 6 + [1] * 6, None),
        (range(12), [0, 1, 2] * 4, [1e308] * 12),
        (range(12), [0] * 6 + [1] * 6, [1e300] + [1e-300] * 10 + [1]),
        (range(12), [0] * 6 + [1] * 6, [1] * 6 + [0] * 6),
        (range(12), [1] * 12, None),
        ([7] * 12, [0, 1] * 6, None),
        ([np.nan] * 12, [0, 1, 1] * 4, None),
        ([3], [1], None),
    ],
)
def test_degenerate_data_gives_finite_scores(loss, technique, column, y, weights):
    X = np.array([column], float).T
    model = make(loss, 3, technique=technique, learning_rate=1).fit(X, y, weights)
    assert np.isfinite(scores(model, X)).all() and np.isfinite(model.feature_importances_).all()
    assert np.array_equal(list(model.staged_predict(X))[-1], model.predict(X))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"technique": "simultaneous"}, "'simultaneous' is not defined for loss='logit'"),
        (
            {"loss": "sigmoid", "technique": "newton"},
            "not defined.*takes 'auto', 'gradient_descent'",
        ),
        ({"loss": "absolute", "technique": "newton"}, "not defined for loss='absolute'"),
        ({"technique": "steepest"}, "technique must be one of"),
        ({"search": "beam"}, "search must be one of"),
        ({"n_rules": 0}, "n_rules"),
        ({"n_tries": 1.5}, "n_tries"),
        ({"max_conditions": 0}, "max_conditions"),
        ({"learning_rate": 0}, "learning_rate"),
        ({"subsample": 1.5}, "subsample"),
        ({"beta": np.nan}, "beta"),
        ({"beta": 1e300}, "beta"),
        ({"min_support": -1}, "min_support"),
        ({"random_state": "x"}, "random_state"),
        ({"early_stopping": "yes"}, "early_stopping"),
        ({"early_stopping": True, "validation_fraction": 1}, "leaves none of 20 rows"),
        ({"class_weight": {7: 2}}, "class_weight names 7"),
        ({"class_weight": {0: -1}}, "class_weight must be finite and not negative"),
        ({"class_weight": "even"}, "class_weight must be a dict"),
    ],
)
def test_bad_parameters_are_named(options, message):
    with pytest.raises(fca.InputError, match=message):
        make(**options).fit(*noisy(20))


@pytest.mark.parametrize("weights", [[1] * 19, [0] * 20, [np.inf] * 20, [-1] * 20, ["a"] * 20])
def test_bad_weights_are_named(weights):
    with pytest.raises(fca.InputError, match="sample_weight"):
        make().fit(*noisy(20), weights)


def test_a_target_whose_square_would_overflow_is_refused():
    with pytest.raises(fca.InputError, match="scale it down"):
        make("squared").fit([[1], [2]], [0, 1e200])


def test_a_model_of_the_first_release_loads():
    model = learners.load(Path(__file__).with_name("version-1.json"))
    rows = pd.DataFrame({"size": [1, 9]})
    assert str(model.rules_[0]) == "if size >= 5 then high (+0.857; 3 rows)"
    assert model.decision_function(rows) == pytest.approx([6 / 7, -6 / 7])
    assert next(model.staged_decision_function(rows)) == pytest.approx([0, -6 / 7])


def test_another_process_with_another_hash_seed_finds_the_same_rules():
    script = (
        "from learners import EnderClassifier as E; from tests.learners.conformance import *;"
        "print(E(8, random_state=0).fit(*mixed_table()).rules_)"
    )
    root = Path(__file__).parents[3]
    done = subprocess.run([sys.executable, "-R", "-c", script], cwd=root, capture_output=True)
    expected = EnderClassifier(8, random_state=0).fit(*mixed_table()).rules_
    assert done.stdout.decode().strip() == str(expected)
