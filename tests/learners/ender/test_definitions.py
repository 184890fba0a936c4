import math

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from sklearn.exceptions import ConvergenceWarning

from learners import EnderClassifier, EnderRegressor
from learners.ender.losses import Exponential, Rows
from learners.ender.techniques import ConstantStep, GradientDescent
from tests.reference import ender as naive

BETA = 0.4
EVERY_LOSS = ["gradient_descent", "gradient_boosting", "constant_step"]
CLASS_PAIRS = [
    (loss, name) for loss in ("exponential", "logit", "sigmoid") for name in EVERY_LOSS
] + [("exponential", "simultaneous"), ("exponential", "newton"), ("logit", "newton")]
NUMBER_PAIRS = [(loss, name) for loss in ("squared", "absolute") for name in EVERY_LOSS] + [
    ("squared", "newton")
]
CASES = [(*pair, n_classes) for pair in CLASS_PAIRS for n_classes in (2, 3)] + [
    (*pair, 0) for pair in NUMBER_PAIRS
]


def problem(n_classes, seed=0, size=36):
    """Rows with missing cells, random targets, and weights that leave no ties."""
    chance = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "a": chance.integers(2, 6, size).astype(float),
            "b": chance.integers(2, 5, size),
            "c": chance.choice(list("pqr"), size),
        }
    )
    X.loc[::9, "a"] = np.nan
    X.loc[4::10, "c"] = None
    y = chance.permutation(size) % n_classes if n_classes else chance.normal(size=size)
    return X, y, chance.uniform(1, 2, size)


def first_rounds(loss, technique, n_classes, seed=0, **options):
    """For some rounds: the naive round, and the rows and the response that the model chose."""
    X, y, weights = problem(n_classes, seed)
    kind = EnderClassifier if n_classes else EnderRegressor
    options |= {"technique": technique, "learning_rate": 0.7, "subsample": 1, "beta": BETA}
    model = kind(3, loss=loss, **options).fit(X, y, weights)
    extents = [np.ones(len(y), bool), *(rule.covers(X) for rule in model.rules_)]
    steps = zip(model._step_rules, model._step_responses, strict=True)
    scores = np.tile(next(steps)[1], (len(y), 1))
    assert model.rules_
    for rule, response in steps:
        rows = frozenset(np.flatnonzero(extents[rule]).tolist())
        yield naive.Round(loss, technique, y, scores, weights, BETA), rows, response / 0.7
        scores[extents[rule]] += response


@pytest.mark.parametrize("case", CASES, ids=str)
def test_each_round_has_the_greedy_premise_and_the_response_of_its_loss(case):
    candidates = naive.conditions(problem(case[2])[0])
    for expected, rows, response in first_rounds(*case):
        assert expected.best(rows) == pytest.approx(
            expected.best(expected.greedy(candidates)), 1e-5
        )
        assert response == pytest.approx(expected.response(rows), 1e-5)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_single_condition_is_the_best_one(case):
    candidates = [rows for rows in naive.conditions(problem(case[2], 1)[0]) if rows]
    expected, rows, _ = next(first_rounds(*case, seed=1, max_conditions=1))
    assert rows in candidates
    assert expected.best(rows) == pytest.approx(min(map(expected.best, candidates)), 1e-5)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_exact_search_takes_the_best_concept_and_never_loses_to_greedy(case):
    X = problem(case[2])[0]
    extents, candidates = naive.extents(X), naive.conditions(X)
    for expected, rows, _ in first_rounds(*case, search="exact"):
        assert expected.best(rows) == pytest.approx(min(map(expected.best, extents)), 1e-5)
        assert expected.best(rows) <= expected.best(expected.greedy(candidates)) + 1e-6


def test_exact_search_finds_what_no_single_condition_hints_at():
    X = pd.DataFrame({"a": list("ppqq") * 5, "b": list("pqpq") * 5})
    y = X["a"] == X["b"]
    assert not EnderClassifier(4, subsample=1).fit(X, y).rules_
    model = EnderClassifier(4, subsample=1, search="exact").fit(X, y)
    assert model.exact_ and model.score(X, y) == 1


def test_a_search_that_is_cut_short_says_so_and_is_as_good_as_greedy():
    X, y, _ = problem(2)
    with pytest.warns(ConvergenceWarning, match="max_nodes"):
        model = EnderClassifier(3, subsample=1, search="exact", max_nodes=1).fit(X, y)
    assert not model.exact_
    assert model.rules_ == EnderClassifier(3, subsample=1, pool_size=0).fit(X, y).rules_


@pytest.mark.parametrize(
    ("loss", "n_classes"),
    [
        ("logit", 2),
        ("logit", 3),
        ("exponential", 2),
        ("exponential", 3),
        ("squared", 0),
        ("absolute", 0),
    ],
)
def test_the_default_rule_minimises_the_loss(loss, n_classes):
    _, y, weights = problem(n_classes)
    model = (EnderClassifier if n_classes else EnderRegressor)(loss=loss)
    default = np.atleast_1d(model.fit(np.full((len(y), 1), 5), y, weights).intercept_)

    def total(scores):
        return weights @ [naive.LOSSES[loss](target, scores) for target in y]

    assert total(default) <= minimize(total, 0 * default, method="Nelder-Mead").fun + 1e-9


def weighed_premises(technique):
    """A technique's L(Φ) for a vote up, with W₋ and W₀, on some random premises."""
    chance = np.random.default_rng(0)
    labels, scores = chance.integers(0, 2, 30), chance.normal(size=30)
    weights = np.exp(-(2 * labels - 1) * scores)
    premises = chance.random((20, 30)) < 0.5
    terms = technique.terms(Rows(labels[:, None] * 1.0, scores[:, None], np.ones((30, 1))))
    measures = -technique.gains(premises @ terms)[:, 1]
    return measures, premises @ (weights * (labels == 0)), ~premises @ weights, weights.sum()


def test_gradient_descent_is_the_wrong_weight_and_half_the_uncovered():
    measures, wrong, uncovered, total = weighed_premises(GradientDescent(Exponential()))
    assert (measures + total) / 2 == pytest.approx(wrong + uncovered / 2)


@pytest.mark.parametrize("share", [0.05, 0.25, 0.45, 0.4999])
def test_a_constant_step_charges_a_share_for_the_uncovered_weight(share):
    beta = math.log((1 - share) / share)
    scale = math.exp(beta) - math.exp(-beta)
    assert share == pytest.approx((1 - math.exp(-beta)) / scale)
    measures, wrong, uncovered, total = weighed_premises(ConstantStep(Exponential(), beta))
    assert measures / scale + share * total == pytest.approx(wrong + share * uncovered)


def test_a_small_constant_step_grows_the_rules_of_gradient_descent():
    X, y, weights = problem(2)
    small, descent = (
        EnderClassifier(5, technique=name, beta=1e-5, subsample=1).fit(X, y, weights)
        for name in ("constant_step", "gradient_descent")
    )
    assert small.rules_ == descent.rules_


def test_a_premise_comes_from_a_sample_and_its_response_from_all_rows():
    X, y, _ = problem(0, size=80)
    premises = set()
    for seed in range(6):
        options = {"learning_rate": 0.25, "subsample": 0.3, "n_tries": 1, "random_state": seed}
        model = EnderRegressor(1, **options).fit(X, y)
        [rule] = model.rules_
        assert rule.response == pytest.approx(0.25 * (y[rule.covers(X)].mean() - y.mean()))
        premises.add(tuple(rule.conditions))
    assert len(premises) > 2
