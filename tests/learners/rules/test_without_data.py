import json
import pickle
import re

import numpy as np
import pandas as pd
import pytest

import fca
import learners
from learners import ConceptFeatures, EnderClassifier, EnderRegressor
from patterns import Discretize, Intervals, Product, Projected
from tests.learners.conformance import Divisors
from tests.learners.pickle_cases import DATA, Y
from tests.learners.rules.tables import awkward_table, fitted, scores


@pytest.fixture
def reloaded(tmp_path):
    def call(model, **options):
        learners.save(model, tmp_path / "m.json", data=False)
        return learners.load(tmp_path / "m.json", **options)

    return call


def customers(size):
    """Each value that must not leak holds the digits 77."""
    chance = np.random.default_rng(0)
    towns, items = chance.integers(0, 30, size), chance.random((size, 9)) < 0.4
    X = pd.DataFrame(
        {
            "name77": [f"person77x{row % 50}" for row in range(size)],
            "town": [f"town77x{code}" for code in towns],
            "salary": 7_700_000 + chance.integers(0, 9999, size),
            "basket": [{f"item77x{item}" for item in np.flatnonzero(row)} for row in items],
        },
        [f"row77x{row}" for row in range(size)],
    )
    return X, (towns < 4) | ((X["salary"] > 7_704_000) & ~items[:, 0])


@pytest.mark.parametrize("model", [EnderClassifier(4, random_state=0), ConceptFeatures(4)])
def test_nothing_is_kept_that_no_rule_names(model, reloaded, tmp_path):
    X, y = customers(600)
    loaded = reloaded(model.fit(X, y))
    secret = re.compile(r"[a-z]+77(?:x\d+)?|(?<![\d.])770\d{4}\b")
    named = set(secret.findall(str(model.rules_)))
    body = json.dumps(json.loads((tmp_path / "m.json").read_text())["model"])
    assert named and set(secret.findall(body)) == named
    assert set(secret.findall(repr(pickle.loads(pickle.dumps(loaded.__getstate__()))))) == named
    assert len(pickle.dumps(loaded)) < 4000
    answer = "transform" if hasattr(model, "transform") else "predict_proba"
    used = X[loaded.feature_names_in_]
    assert "name77" not in used
    assert np.array_equal(getattr(loaded, answer)(used), getattr(model, answer)(X))


@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_the_answers_stay_the_same(n_classes, reloaded):
    model, (X, _) = fitted(n_classes), awkward_table(seed=3)
    loaded = reloaded(model)
    for thing in (loaded, pickle.loads(pickle.dumps(loaded)), reloaded(loaded)):
        assert np.array_equal(scores(thing, X), scores(model, X))
        assert str(thing.rules_) == str(model.rules_)
        pd.testing.assert_frame_equal(thing.reasons(X), model.reasons(X))
    assert loaded.to_sql("t") == model.to_sql("t")
    assert len(model.context_) == len(X)


@pytest.mark.parametrize("kind", DATA)
def test_any_structure(kind, reloaded):
    X, structure = DATA[kind]
    model = EnderRegressor(3, structure=structure, random_state=0).fit(X, Y)
    loaded = reloaded(model, structure=structure if kind == "own" else None)
    assert model.rules_ and np.array_equal(loaded.predict(X), model.predict(X))


@pytest.mark.parametrize("is_own", [False, True])
def test_a_given_product_loses_its_unused_columns(is_own, reloaded):
    X = pd.DataFrame({"n": [2, 4, 6, 3, 5, 7], "same": 1})
    if is_own:
        structure = Product({"same": Intervals(), "n": Divisors()})
    else:
        table = Product({"same": Intervals(), "n": Intervals()})
        structure = Projected(table, Discretize({"n": [2.5, 4.5, 6.5], "same": [0]}))
    model = EnderRegressor(2, subsample=1, structure=structure).fit(X, [1, 1, 1, 0, 0, 0])
    loaded = reloaded(model, structure=structure if is_own else None)
    assert np.array_equal(loaded.predict(X[["n"]]), model.predict(X))


def test_an_array_keeps_its_width(reloaded):
    X = np.column_stack([np.zeros(8), np.arange(8)])
    model = EnderRegressor(2, subsample=1).fit(X, np.arange(8))
    assert np.array_equal(reloaded(model).predict(X), model.predict(X))


def test_a_model_of_no_rules_needs_no_column(reloaded):
    X = pd.DataFrame({"x": [1, 2]})
    loaded = reloaded(EnderRegressor().fit(X, [5, 5]))
    assert loaded.predict(X).tolist() == [5, 5] and loaded.reasons(X).empty


def test_what_needs_the_rows_says_so(reloaded, tmp_path):
    loaded = reloaded(fitted(2))
    for ask in (loaded.lattice, lambda: loaded.rules_[0].intent):
        with pytest.raises(fca.InputError, match="saved without them"):
            ask()
    assert not hasattr(loaded, "feature_importances_") and loaded._repr_html_()
    for voter in (learners.CoLiBRiClassifier(), learners.ConceptForestClassifier(n_descents=2)):
        with pytest.raises(fca.InputError, match="searches its training rows"):
            learners.save(voter.fit(DATA["table"][0], Y), tmp_path / "voter.json", data=False)
    assert not (tmp_path / "voter.json").exists()
