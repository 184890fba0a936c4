import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import fca
from learners import EnderClassifier, EnderRegressor
from patterns import Sets
from tests.learners.rules.tables import NAMES, awkward_table, fitted, scores


def totals(frame, model):
    if frame.columns.nlevels == 1:
        return frame.sum(axis=1).to_numpy()
    return np.column_stack([frame[label].sum(axis=1) for label in model.classes_])


@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_contributions_sum_to_the_score(n_classes):
    model, X = fitted(n_classes), awkward_table(seed=1)[0][::-3]
    plain, centred = model.contributions(X), model.contributions(X, centred=True)
    assert plain.index.equals(X.index) and list(plain.columns.unique(-1)) == NAMES
    average = scores(model, awkward_table()[0]).mean(axis=0)
    np.testing.assert_allclose(totals(plain, model) + model.intercept_, scores(model, X))
    np.testing.assert_allclose(totals(centred, model) + average, scores(model, X))
    assert model.contributions(X[:0]).shape == (0, plain.shape[1])


def test_a_rule_is_divided_among_its_columns():
    X = pd.DataFrame({"a": list("yynn"), "b": list("ynyn"), "c": list("kkkk")})
    model = EnderRegressor(1, subsample=1).fit(X, [8, 0, 0, 0])
    model.refit(X, [8, 0, 0, 0], rules=["a = y and b = y"])
    shares = np.array([[1 / 2, 1 / 2, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]])
    centred = np.array([[3 / 8, 3 / 8, 0], [0, -1 / 4, 0], [-1 / 4, 0, 0], [-1 / 8, -1 / 8, 0]])
    response = model.rules_[0].response
    assert response > 0
    np.testing.assert_allclose(model.contributions(X), response * shares)
    np.testing.assert_allclose(model.contributions(X, centred=True), response * centred)


def test_explain_sorts_by_weight():
    for rules in fitted(2).explain(awkward_table(20)[0]):
        weights = [abs(rule.response) for rule in rules]
        assert weights == sorted(weights, reverse=True)


@pytest.mark.parametrize("has_gaps", [True, False])
def test_an_unstated_income_is_a_reason(has_gaps):
    """Also where training had no gap, so that no rule can name one."""
    chance = np.random.default_rng(0)
    X = pd.DataFrame({"age": chance.integers(20, 70, 300), "income": chance.random(300)})
    if has_gaps:
        X.loc[::8, "income"] = None
    y = np.where(X["income"] > 0.5, "good", "bad")
    model = EnderClassifier(5, random_state=0).fit(X, y)
    if not has_gaps:
        model.refit(X, y, rules=["income >= 0.5", "age >= 40"])
    new = pd.DataFrame({"age": [30], "income": [None]}, ["Ann"])
    first = model.reasons(new, label="bad").iloc[0]
    assert (first.name, first["reason"], first["label"]) == ("Ann", "income is missing", "bad")


@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_reasons_are_the_largest_centred_contributions(n_classes):
    model, X = fitted(n_classes), awkward_table(30, seed=2)[0]
    reasons, centred = model.reasons(X, 2), model.contributions(X, centred=True)
    for row, said in enumerate(model.predict(X)):
        own = centred.loc[row]
        if n_classes == 2 and said == model.classes_[0]:
            own = -own
        elif n_classes == 3:
            own = own[said] - own.groupby(level="column", sort=False).mean()
        best = own.sort_values(key=abs, ascending=False)[:2]
        assert reasons.loc[row, "column"].tolist() == best.index.tolist()
        np.testing.assert_allclose(reasons.loc[row, "effect"], best)


def test_reasons_for_a_class_all_speak_for_it():
    model, X = fitted(3), awkward_table(30)[0]
    reasons = model.reasons(X, 8, label=model.classes_[2])
    assert (reasons["effect"] > 0).all() and set(reasons["label"]) == {model.classes_[2]}
    with pytest.raises(fca.InputError, match="no class 'bad'"):
        model.reasons(X, label="bad")


def test_rows_that_are_no_table_have_conditions_for_columns():
    baskets = [{"tea"}, {"tea", "jam"}, {"jam"}, {"bun"}]
    model = EnderRegressor(1, subsample=1, structure=Sets()).fit(baskets, [1, 1, 0, 0])
    model.refit(baskets, [1, 1, 0, 0], rules=model.rules_)
    [name] = model.contributions(baskets)
    assert "tea" in name
    assert set(model.reasons(baskets)["reason"]) == {name, f"not ({name})"}


def test_the_plot_leads_from_the_average_to_the_score():
    model, X = fitted(0), awkward_table()[0]
    ax = model.plot_reasons(X[:1], 3, ax=Figure().add_subplot())
    first, *_, last = ax.patches
    assert first.get_x() == pytest.approx(model.predict(X).mean())
    assert last.get_x() + last.get_width() == pytest.approx(model.predict(X)[0])
    assert ax.get_yticklabels()[-1].get_text() == "5 others"
    with pytest.raises(fca.InputError, match="one row"):
        model.plot_reasons(X)


@pytest.mark.parametrize("loss", ["logit", "exponential"])
@pytest.mark.parametrize("place", [0, 1])
def test_points_follow_the_odds(loss, place):
    X, number = awkward_table(100)
    model = EnderClassifier(8, loss=loss, random_state=0).fit(X, number > 4)
    card = model.scorecard(bool(place), points=5000, odds=3, double=400)
    shares = model.predict_proba(X)
    exact = 5000 + 400 * np.log2(shares[:, place] / shares[:, 1 - place] / 3)
    assert np.abs(card.score(X) - exact).max() <= (1 + len(model.rules_)) / 2
    assert card.to_frame()["points"].tolist() == [card.base, *card.points]


def test_a_scorecard_needs_two_classes_and_a_scale():
    for n_classes in (0, 3):
        with pytest.raises(fca.InputError, match="two classes"):
            fitted(n_classes).scorecard()
    with pytest.raises(fca.InputError, match="double must be"):
        fitted(2).scorecard(double=0)
