import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import StratifiedKFold, cross_val_score

import fca
from learners import ConceptForestClassifier
from tests.learners.conformance import ClassifierConformance, mixed_table


def forest(**parameters):
    return ConceptForestClassifier(**{"n_descents": 12, "random_state": 0} | parameters)


class TestConformance(ClassifierConformance):
    def make(self, **parameters):
        return forest(subsample=0.7, **parameters)

    def recompute(self, model, rules):
        shares = [[rule.shares[label] for label in model.classes_] for rule in rules]
        return np.average(shares, 0, [rule.support / (rule.support + 2) for rule in rules])


def test_a_rows_rules_do_not_depend_on_the_other_rows():
    X, y = mixed_table()
    model = forest().fit(X, y)
    new, _ = mixed_table(20, seed=1)
    assert model.explain(new) == [model.explain(new[row : row + 1])[0] for row in range(20)]


def test_a_few_rules_decide_as_all_do():
    X, y = load_wine(return_X_y=True)
    whole, few = (forest(n_descents=100, n_rules=n).fit(X[::2], y[::2]) for n in (None, 10))
    explanations = few.explain(X[1::2])
    assert {len(rules) for rules in explanations} == {10}
    shares = [TestConformance().recompute(few, rules) for rules in explanations]
    np.testing.assert_allclose(few.predict_proba(X[1::2]), shares)
    np.testing.assert_allclose(shares, whole.predict_proba(X[1::2]), atol=0.08)


def test_it_is_accurate_on_wine():
    X, y = load_wine(return_X_y=True)
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    assert cross_val_score(forest(n_descents=100), X, y, cv=folds).mean() > 0.95


def test_rules_keep_to_their_bounds_and_can_exclude_a_label():
    model = forest(min_support=6, max_conditions=2).fit(*mixed_table())
    assert min(rule.support for rule in model.rules_) >= 6
    assert max(len(rule.conditions) for rule in model.rules_) == 2
    assert any("colour != red" in rule.conditions for rule in model.rules_)


def test_a_row_that_meets_no_condition_gets_the_prior():
    X, y = mixed_table()
    X, blank = X.fillna({"size": 5, "colour": "red"}), pd.DataFrame([[None] * 4], columns=X.columns)
    for n_rules in (None, 3):
        model = forest(n_rules=n_rules).fit(X, y)
        [[rule]] = model.explain(blank)
        assert rule.is_default and "prior" in str(rule)
        np.testing.assert_allclose(
            model.predict_proba(blank)[0], [np.mean(y == c) for c in rule.shares]
        )


def test_rules_are_the_same_under_any_hash_seed():
    script = (
        "import learners, patterns; from tests.learners.conformance import mixed_table\n"
        "X, y = mixed_table(40)\n"
        "for model in learners.ConceptForestClassifier(n_descents=5, random_state=0), "
        "learners.CoLiBRiClassifier():\n"
        "    print(model.fit(X, y).rules_, model.rules_[0].concept)"
    )
    root = Path(__file__).parents[3]
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1 and b"colour" in outputs.pop()


@pytest.mark.parametrize(
    "name", ["n_rules", "n_descents", "subsample", "max_features", "min_support", "max_conditions"]
)
def test_a_bad_parameter_is_named(name):
    with pytest.raises(fca.InputError, match=name):
        forest(**{name: -1}).fit(*mixed_table())


def test_excluding_all_other_labels_is_said_plainly_unless_the_label_is_new():
    X, y = [[label] for label in "abcd" * 8], list("wxyz" * 8)
    known, new = forest(n_descents=40).fit(X, y).explain([["b"], ["e"]])
    assert {str(rule) for rule in known} == {"if x0 = b then x (100%; 8 rows)"}
    assert all(rule.covers([["e"]])[0] for rule in new) and len(new) == 40


def test_noisy_classes_get_a_small_subsample_and_clean_ones_a_large():
    chance = np.random.default_rng(0)
    X = chance.integers(3, size=(300, 4))
    assert forest().fit(X, X.sum(axis=1) > 4).subsample_ == 0.9
    assert forest().fit(X, (X[:, 0] > 0) ^ (chance.random(300) < 0.3)).subsample_ == 0.25


def test_a_two_method_type_with_too_many_concepts_to_list_is_still_learnt():
    class Items:
        describe, meet = frozenset, staticmethod(frozenset.intersection)

    cells = np.random.default_rng(0).random((200, 16)) < 0.5
    cells[:, 1] = ~cells[:, 0]
    X, y = [np.flatnonzero(row).tolist() for row in cells], cells[:, 0]
    model = forest(n_descents=50, structure=Items()).fit(X[:150], y[:150])
    assert model.score(X[150:], y[150:]) > 0.9


def test_showing_a_model_in_a_notebook_starts_no_search():
    model = forest().fit(*mixed_table())
    assert "ConceptForestClassifier" in model._repr_html_() and "rules_" not in vars(model)


def test_a_settled_vote_is_cut_short_and_gives_the_same_class(monkeypatch):
    X, y = mixed_table(300)
    y[::4] = "rest"
    model, new = forest(n_descents=100, subsample=0.5).fit(X, y), mixed_table(300, seed=1)[0]
    expected, asked, descend = model.predict(new), [], fca.seeded_descents

    def counted(table, classes, rows, seeds, **options):
        asked.append(len(rows) * len(seeds))
        return descend(table, classes, rows, seeds, **options)

    monkeypatch.setattr("learners.voting.forest.MANY_ROWS", 100)
    monkeypatch.setattr(fca, "seeded_descents", counted)
    assert np.array_equal(model.predict(new), expected)
    assert sum(asked) < 0.6 * 300 * 100
