import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_friedman1
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score

import fca
from learners import EnderClassifier, EnderRegressor
from learners.ender import coverage
from learners.ender.coverage import Coverage
from learners.ender.losses import Logit, Rows, Squared
from learners.ender.responses import Objective, Responses
from learners.ender.selection import forward
from tests.learners.ender.test_estimators import noisy


def design(size=80, rules=9):
    chance = np.random.default_rng(0)
    flags = chance.random((rules, size)) < 0.4
    return flags, np.vstack([np.ones(size), flags]), chance.normal(size=size) + flags[3] - flags[5]


def fitted(loss, flags, y, signs):
    rows = Rows(y[:, None] * 1.0, np.zeros((len(y), 1)), np.ones((len(y), 1)))
    start = Responses(np.zeros((len(signs), 1)), 2.0 * (np.arange(len(signs)) > 0), np.array(signs))
    return start.fitted(Objective.of(loss, rows), Coverage.of(flags, len(y))).values[:, 0]


def test_coverage_is_a_matrix_in_blocks_of_any_size(monkeypatch):
    monkeypatch.setattr(coverage, "BLOCK", 1)
    flags, matrix, y = design(1100)
    covered = Coverage.of(flags, 1100)
    np.testing.assert_allclose(covered.overlaps(y**2), matrix * y**2 @ matrix.T)
    for weights in (y**2, np.full(1100, 0.3), np.round(y) ** 2 + 1):
        line = covered.overlaps_by_line(weights)(4)
        np.testing.assert_allclose(line, matrix * weights @ matrix[4])
    np.testing.assert_allclose(covered.sums(y[:, None]), matrix @ y[:, None])
    np.testing.assert_allclose(covered.scores(y[:10, None]), matrix.T @ y[:10, None])


def test_a_pool_too_large_for_exact_overlaps_chooses_as_well(monkeypatch):
    X, y = noisy(1500)
    exact = EnderClassifier(10, random_state=0).fit(X, y).predict_proba(X)
    monkeypatch.setattr(coverage, "MOST_PRODUCTS", 0)
    weights = np.geomspace(1e-9, 1, 1500)
    rounded = Coverage.of([], 1500).affordable(weights)
    assert len(set(rounded)) <= coverage.MOST_LEVELS
    assert rounded[-700:] == pytest.approx(weights[-700:], rel=0.15)
    found = EnderClassifier(10, random_state=0).fit(X, y).predict_proba(X)
    assert log_loss(y, found) == pytest.approx(log_loss(y, exact), abs=0.005)


def test_forward_selection_adds_the_rule_that_most_lowers_the_ridge_loss():
    _, matrix, y = design()
    overlaps, pulls = matrix @ matrix.T + np.diag([0] + [2] * 9), matrix @ y

    def explained(lines):
        return pulls[lines] @ np.linalg.solve(overlaps[np.ix_(lines, lines)], pulls[lines])

    expected = [0]
    for _ in range(5):
        expected.append(
            max(set(range(10)) - set(expected), key=lambda k: explained([*expected, k]))
        )
    prices, signs, line = np.ones(10), np.zeros(10, int), lambda line: matrix @ matrix[line]
    assert forward(line, overlaps.diagonal(), pulls[:, None], prices, signs, 5) == expected


def test_joint_responses_are_those_of_logistic_regression():
    flags, _, y = design()
    expected = LogisticRegression(C=0.5, tol=1e-10).fit(flags.T, y > 0)
    found = fitted(Logit(), flags, y > 0, [0] * 10)
    assert found == pytest.approx([*expected.intercept_, *expected.coef_[0]], abs=1e-3)


def test_responses_with_signs_are_the_best_that_have_them():
    flags, matrix, y = design()
    signs = np.array([0, 1, -1, 0, -1, 1, -1, 0, 1, 1])
    found = fitted(Squared(), flags, y, signs)
    pulls = matrix @ (y - found @ matrix) - 2 * found * (np.arange(10) > 0)
    held = np.abs(found) < 1e-12
    assert held[4] and (found * signs >= 0).all() and (pulls * signs)[held].max() < 0
    assert pulls[~held] == pytest.approx(0, abs=1e-4)


def test_a_pool_beats_plain_boosting_at_the_same_size():
    X, y = make_friedman1(1600, noise=0.5, random_state=0)
    pooled, plain = (
        EnderRegressor(25, pool_size=size, random_state=0).fit(X[:800], y[:800])
        for size in (None, 0)
    )
    assert len(pooled.rules_) == len({rule.concept for rule in pooled.rules_}) == 25
    assert pooled.score(X[800:], y[800:]) > plain.score(X[800:], y[800:]) + 0.01


@pytest.mark.parametrize(
    "options", [{"technique": "newton"}, {"learning_rate": 0.3}, {"n_tries": 2}]
)
def test_whoever_sets_the_boosting_gets_no_pool(options):
    default, plain = (
        EnderClassifier(4, pool_size=size, random_state=0, **options).fit(*noisy()).rules_
        for size in (None, 0)
    )
    assert default == plain


@pytest.mark.parametrize(
    "options", [{"technique": "newton"}, {"loss": "sigmoid"}, {"n_tries": 2}, {"pool_size": -1}]
)
def test_a_pool_that_cannot_be_had_is_refused(options):
    with pytest.raises(fca.InputError, match="pool_size"):
        EnderClassifier(**{"pool_size": 50} | options).fit(*noisy(20))


def test_each_stage_is_the_closest_that_its_rules_come_to_the_model():
    X, y = make_friedman1(300, random_state=0)
    model = EnderRegressor(8, random_state=0).fit(X, y)
    stages = list(model.staged_predict(X))
    assert len(stages) == 8 and np.array_equal(stages[-1], model.predict(X))
    for count, stage in enumerate(stages, 1):
        matrix = np.column_stack([np.ones(300), *(rule.covers(X) for rule in model.rules_[:count])])
        np.testing.assert_allclose(
            stage, matrix @ np.linalg.lstsq(matrix, stages[-1])[0], atol=0.01
        )


@pytest.mark.parametrize("loss", ["logit", "exponential"])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_stages_of_classes_are_calibrated_and_improve(loss, n_classes):
    X, y = noisy(600)
    y = y + (X[:, 2] > 1) * (n_classes - 2)
    stages = list(EnderClassifier(10, loss=loss, random_state=0).fit(X, y).staged_predict_proba(X))
    losses = [log_loss(y, stage) for stage in stages]
    assert (np.diff(losses) < 0.002).all() and losses[-1] < losses[0] - 0.05
    assert stages[0].mean(axis=0) == pytest.approx(stages[-1].mean(axis=0), abs=0.02)


def test_early_stopping_keeps_the_best_stage():
    X, y = noisy()
    model = EnderClassifier(early_stopping=True, n_iter_no_change=3, random_state=0).fit(X, y)
    assert (
        0 < len(model.rules_) == model.validation_loss_.argmin() == len(model.validation_loss_) - 4
    )


@pytest.mark.parametrize("kind", [EnderClassifier, EnderRegressor])
def test_the_limits_bind_and_weights_count_as_repeats(kind):
    X, y = noisy(150)
    X = pd.DataFrame(X.round(1)).set_axis(list("abc"), axis=1).assign(kind=list("pqrst") * 30)
    model = kind(12, max_conditions=2, min_support=0.2, random_state=0).fit(X, y)
    assert max(len(rule.conditions) for rule in model.rules_) == 2
    assert min(rule.support for rule in model.rules_) >= 30
    weights = np.random.default_rng(0).integers(0, 4, 150)
    rows = X.index.repeat(weights)[::-1]
    one = kind(12, random_state=0).fit(X, y, weights)
    other = kind(12, random_state=0).fit(X.loc[rows], y[rows])
    assert [rule.conditions for rule in one.rules_] == [rule.conditions for rule in other.rules_]
    assert one.intercept_ == pytest.approx(other.intercept_)


def test_few_premises_get_the_shares_of_their_classes():
    X, y = [["a"]] * 1000 + [["b"]] * 1000, [0] * 800 + [1] * 800 + [0] * 400
    shares = EnderClassifier(random_state=0).fit(X, y).predict_proba([["a"], ["b"]])
    assert shares[:, 1] == pytest.approx([0.2, 0.6], abs=0.005)


def test_the_unit_of_the_target_changes_nothing():
    X, y = make_friedman1(100, random_state=0)
    usual, *others = (
        EnderRegressor(8, random_state=0).fit(X, y * unit + shift).predict(X)
        for unit, shift in ((1, 0), (1e-20, 0), (1e20, 0), (1, 1e9))
    )
    np.testing.assert_allclose([others[0] * 1e20, others[1] / 1e20], [usual] * 2, rtol=1e-6)
    np.testing.assert_allclose(others[2] - 1e9, usual, atol=0.01)


@pytest.mark.parametrize("options", [{}, {"learning_rate": 1}, {"loss": "sigmoid"}])
def test_a_set_of_labels_is_one_condition(options):
    X = pd.DataFrame({"purpose": ["car", "tv", "house", "study", "boat", "shop"] * 40})
    y = X["purpose"].isin(["car", "tv"])
    model = EnderClassifier(1, subsample=1, **options).fit(X, y)
    assert model.rules_[0].conditions in (["purpose in {car, tv}"], ["purpose not in {car, tv}"])


@pytest.mark.filterwarnings("ignore:.*identif")
def test_thousands_of_labels_are_used_and_an_identifier_is_not():
    chance = np.random.default_rng(0)
    shops, effects = chance.integers(0, 1000, 20_000), chance.normal(0, 1.5, 1000)
    y = chance.logistic(size=20_000) < effects[shops]
    X = pd.DataFrame({"shop": shops, "id": range(20_000)}).astype(str)
    model = EnderClassifier(10, pool_size=30, random_state=0).fit(X[:15_000], y[:15_000])
    auc = roc_auc_score(y[15_000:], model.decision_function(X[15_000:]))
    assert auc > roc_auc_score(y, effects[shops]) - 0.05
    assert all(text.startswith("shop") for rule in model.rules_ for text in rule.conditions)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [EnderClassifier, EnderRegressor])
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
def test_degenerate_data_gives_finite_scores(kind, column, y, weights):
    X = np.array([column], float).T
    model = kind(3, pool_size=20, random_state=0).fit(X, y, weights)
    for _ in range(2):
        assert np.isfinite(getattr(model, "decision_function", model.predict)(X)).all()
        assert np.array_equal(list(model.staged_predict(X))[-1], model.predict(X))
        model.refit(X, y, weights)


@pytest.mark.parametrize("known", [[1, 2], [1, 2, 3, 4, 5, 6], ["a", "b", "c"]])
def test_a_gap_that_matters_is_among_the_reasons(known):
    X = pd.DataFrame({"income": [*known, None, None] * 5})
    y = X["income"].isna()
    model = EnderClassifier(1, random_state=0).fit(X, y)
    assert model.score(X, y) == 1
    assert [list(rule.conditions) for rule in model.explain(X)[-1]] == [["income is missing"]]
