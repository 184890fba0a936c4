"""What every rule model must do. To check one, subclass in its own test file:

class TestMine(ClassifierConformance):
    def make(self, **parameters):
        return Mine(random_state=0, **parameters)

    def recompute(self, model, rules):
        return ...  # the row's predict_proba (predict, for a regressor), from its explanation
"""

import math
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from sklearn.base import is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import fca
import learners
from patterns import Categories, Intervals, Product, Sets


class Divisors:
    """A user's type, with the two methods and no more."""

    def describe(self, value):
        return int(value)

    def meet(self, a, b):
        return math.gcd(a, b)


def mixed_table(size=90, seed=0):
    """Numbers, labels and flags with missing cells, and three classes that follow from them."""
    chance = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "size": chance.normal(5, 2, size).round(1),
            "colour": chance.choice(["red", "green", "blue", "grey"], size),
            "ripe": chance.random(size) < 0.5,
            "count": chance.integers(0, 6, size),
        }
    )
    classes = np.where(frame["size"] > 6, "big", np.where(frame["colour"] == "red", "red", "rest"))
    frame.loc[::11, "size"] = np.nan
    frame.loc[5::13, "colour"] = None
    return frame, classes


def failed_checks(estimator):
    """The errors of those of scikit-learn's checks that an estimator fails."""
    with warnings.catch_warnings(action="ignore"):
        results = check_estimator(estimator, on_fail=None)
    return {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}


class Conformance:
    """The checks for classifiers and regressors alike."""

    def target(self, classes):
        return classes if is_classifier(self.make()) else np.unique(classes, return_inverse=True)[1]

    def output(self, model, X):
        return model.predict_proba(X) if is_classifier(model) else model.predict(X)

    @pytest.fixture(scope="class", params=["frame", "array", "product", "sets", "two methods"])
    @classmethod
    def fitted(cls, request):
        """A model, its training rows and their classes."""
        X, y = mixed_table()
        structure = None
        if request.param == "array":
            X = X[["size", "count"]].assign(red=X["colour"] == "red").to_numpy(float)
        elif request.param == "product":
            structure = Product({"size": Intervals(), "colour": Categories()})
        elif request.param == "sets":
            structure = Sets()
            X = [{label, f"n{count}"} for label, count in zip(y, X["count"], strict=True)]
        elif request.param == "two methods":
            structure, X = Divisors(), list(range(2, 62))
            y = np.array(["thrice" if number % 3 == 0 else "not" for number in X])
        y = cls().target(y)
        return cls().make(structure=structure).fit(X, y), X, y

    def test_scikit_learn_checks(self):
        assert not failed_checks(self.make())

    def test_it_learns(self, fitted):
        model, X, y = fitted
        assert model.score(X, y) > 0.75

    def test_each_intent_is_closed_and_has_the_covered_rows(self, fitted):
        model, X, _ = fitted
        assert model.rules_
        for rule in model.rules_[:: 1 + len(model.rules_) // 25]:
            rows = np.flatnonzero(rule.covers(X)).tolist()
            assert list(model.context_.extent(rule.intent)) == rows
            assert model.context_.intent(rows) == rule.intent
            assert rule.support == len(rows)

    def test_predictions_follow_from_explanations(self, fitted):
        model, X, _ = fitted
        explanations = model.explain(X)
        expected = [self.recompute(model, rules) for rules in explanations]
        np.testing.assert_allclose(self.output(model, X), expected, atol=1e-9)
        for row in (0, 7):
            assert all(rule.covers(X)[row] for rule in explanations[row])

    def test_loaded_and_unpickled_models_are_the_same(self, fitted, tmp_path):
        model, X, _ = fitted
        learners.save(model, tmp_path / "model.json")
        own = model.structure if isinstance(model.structure, Divisors) else None
        loaded = learners.load(tmp_path / "model.json", structure=own)
        for copy in (loaded, pickle.loads(pickle.dumps(model))):
            assert np.array_equal(self.output(copy, X), self.output(model, X))
            assert copy.rules_ == model.rules_
            assert copy.context_ == model.context_
            assert str(copy.rules_[0]) == str(model.rules_[0])

    def test_the_lattice_and_the_table_show_each_rule(self, fitted):
        model, _, _ = fitted
        lattice = model.lattice()
        assert lattice[0].support == len(model.context_)
        for rule in model.rules_:
            assert all(text in lattice.notes[rule.concept] for text in rule.conditions)
            assert rule.concept in lattice
        assert model.rules_frame()["support"].tolist() == [rule.support for rule in model.rules_]

    def test_odd_column_names_change_nothing(self):
        X, y = mixed_table()
        odd = X.set_axis(["2nd (cm)", "a<=b", "x10", "x1"], axis=1)
        plain, model = (self.make().fit(frame, self.target(y)) for frame in (X, odd))
        assert np.array_equal(self.output(model, odd), self.output(plain, X))
        assert any("2nd (cm) >= " in str(rule) for rule in model.rules_)

    @pytest.mark.parametrize("labels", [("green", "red"), (True, False)])
    def test_labels_and_flags_are_never_cut(self, labels):
        X = pd.DataFrame({"colour": list(labels) * 15})
        model = self.make().fit(X, self.target(["a", "b"] * 15))
        texts = {text for rule in model.rules_ for text in rule.conditions}
        assert texts and texts <= {f"colour = {label}" for label in labels}

    def test_a_count_that_was_0_or_1_is_still_a_number(self):
        X = pd.DataFrame({"claims": [1, 0, 1, 0, None] * 10})
        model = self.make().fit(X, self.target(["a", "b", "a", "b", "b"] * 10))
        assert "claims >= 1" in {text for rule in model.rules_ for text in rule.conditions}
        one, two = (self.output(model, pd.DataFrame({"claims": [n]})) for n in (1, 2))
        assert np.array_equal(one, two)

    @pytest.mark.parametrize("known", [[1, 2], [7, 7], ["a", "b"], [{"a"}, set()]])
    @pytest.mark.parametrize("classes", ["aabb", "bbaa"])
    def test_a_rule_can_say_that_a_cell_is_missing(self, known, classes):
        X = pd.DataFrame({"income": [*known, None, None] * 8})
        model = self.make().fit(X, y := self.target(list(classes) * 8))
        assert model.score(X, y) > 0.9
        texts = {text for rule in model.rules_ for text in rule.conditions}
        assert texts & {"income is missing", "income is known"}

    @pytest.mark.parametrize("column", [[1.0, np.inf], [-np.inf, 0.0], [2**60, 2**60 + 1]])
    def test_extreme_numbers_are_told_apart(self, column):
        X, y = pd.DataFrame({"x": column * 15}), self.target(["a", "b"] * 15)
        assert pickle.loads(pickle.dumps(self.make().fit(X, y))).score(X, y) > 0.9

    def test_any_frame_is_read_by_name_and_a_sparse_matrix_by_position(self):
        X, y = mixed_table()
        X, y = X[["size", "count"]].fillna(0), self.target(y)
        expected = self.output(self.make().fit(X, y), X)
        matrix = scipy.sparse.csr_array(X.to_numpy())
        assert np.array_equal(self.output(self.make().fit(matrix, y), matrix), expected)
        polars, arrow = pytest.importorskip("polars"), pytest.importorskip("pyarrow")
        model = self.make().fit(polars.DataFrame(X.to_dict("list")), y)
        assert np.array_equal(self.output(model, arrow.table(X[["count", "size"]])), expected)

    def test_conditions_are_tested_as_they_print(self):
        X, y = mixed_table()
        model = self.make().fit(X, self.target(y))
        new, _ = mixed_table(200, seed=1)
        new.loc[::7, "colour"] = "unseen"
        for rule in model.rules_[:: 1 + len(model.rules_) // 25]:
            expected = np.ones(len(new), bool)
            for name, sign, value in (text.split(" ", 2) for text in rule.conditions):
                column = new[name]
                expected &= column.isna().to_numpy() == (value == "missing")
                if sign in ("=", "!=", "in", "not"):
                    labels = value.removeprefix("in ").strip("{}").split(", ")
                    expected &= column.astype(str).isin(labels).to_numpy() == (sign in ("=", "in"))
                elif sign != "is":
                    side = column <= float(value) if sign == "<=" else column >= float(value)
                    expected &= side.to_numpy()
            assert np.array_equal(rule.covers(new), expected), rule

    def test_columns_are_found_by_name(self):
        X, y = mixed_table()
        model = self.make().fit(X, self.target(y))
        shuffled = X[X.columns[::-1]].assign(extra=1)
        assert np.array_equal(self.output(model, shuffled), self.output(model, X))
        with pytest.raises(fca.InputError, match="'colour'"):
            model.predict(X.drop(columns="colour"))
        with pytest.raises(fca.InputError, match="'colour' holds numbers"):
            model.predict(X.assign(colour=1))
        with pytest.raises(ValueError, match=r"'size'.*'large'"):
            model.predict(X.assign(size="large"))

    def test_a_missing_target_is_named(self):
        X, y = mixed_table()
        target = pd.Series(self.target(y), name="kind").mask(X.index == 4)
        with pytest.raises(fca.InputError, match=r"'kind' is missing.*row 5"):
            self.make().fit(X, target)

    def test_it_works_in_pipelines_and_searches(self):
        X, y = mixed_table()
        y = self.target(y)
        assert cross_val_score(self.make(), X, y, cv=2, error_score="raise").mean() > 0.4
        pipeline = make_pipeline(StandardScaler(), self.make())
        grid = {f"{pipeline.steps[1][0]}__n_rules": [3, 8]}
        search = GridSearchCV(pipeline, grid, cv=2, error_score="raise")
        assert len(search.fit(X[["size", "count"]], y).predict(X[["size", "count"]])) == len(y)


class ClassifierConformance(Conformance):
    @pytest.mark.parametrize("n_classes", [1, 2, 3])
    def test_predict_gives_the_labels_and_agrees_with_predict_proba(self, n_classes):
        X, y = mixed_table()
        y = np.minimum(np.unique(y, return_inverse=True)[1], n_classes - 1)
        labels = np.array(["ash", "birch", "cedar"])[y]
        model = self.make().fit(X, labels)
        shares = model.predict_proba(X)
        assert model.classes_.tolist() == sorted(set(labels))
        assert np.array_equal(model.predict(X), model.classes_[shares.argmax(axis=1)])
        np.testing.assert_allclose(shares.sum(axis=1), 1)
