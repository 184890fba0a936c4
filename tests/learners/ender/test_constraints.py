import numpy as np
import pandas as pd
import pytest

import fca
import learners
from learners import EnderClassifier, EnderRegressor
from patterns import Intervals, MaxWidth, Product, Projected

WAYS = [
    (EnderClassifier, {"pool_size": 40}),
    (EnderClassifier, {"pool_size": 40, "loss": "exponential", "early_stopping": True}),
    (EnderClassifier, {"pool_size": 0, "n_tries": 1}),
    (EnderClassifier, {"loss": "sigmoid", "n_tries": 1}),
    (EnderClassifier, {"technique": "newton", "n_tries": 1}),
    (EnderClassifier, {"technique": "simultaneous", "loss": "exponential", "n_tries": 1}),
    (EnderClassifier, {"technique": "constant_step", "loss": "sigmoid", "n_tries": 1}),
    (EnderRegressor, {"pool_size": 40}),
    (EnderRegressor, {"loss": "absolute", "n_tries": 1}),
    (EnderRegressor, {"technique": "gradient_descent", "n_tries": 1}),
]
DIRECTIONS = {"up": 1, "down": -1, "flag": 1}
LINE = [-np.inf, -1e300, *np.linspace(-3, 3, 61), 1e300, np.inf]


def table(seed, size=200):
    """A target that waves along each column, with gaps and labels."""
    chance = np.random.default_rng(seed)
    X = pd.DataFrame(chance.normal(size=(size, 3)).round(1), columns=["up", "down", "free"])
    X["flag"], X["kind"] = chance.random(size) < 0.5, chance.choice(list("abcde"), size)
    signal = np.sin(3 * X["up"]) + X["up"] * X["free"] + np.cos(3 * X["down"]) - X["down"]
    signal += X["flag"] * np.where(X["kind"] < "c", 2, -2) + chance.normal(size=size) / 2
    X.loc[::7, "up"] = np.nan
    return X, (signal > 0).astype(int)


def scores(model, X):
    return getattr(model, "decision_function", model.predict)(X)


def least_rise(score, column, direction):
    """The least rise along one column, from the lowest number to the highest, in other rows."""
    rows = table(99, 15)[0]
    grid = rows.loc[rows.index.repeat(len(LINE))].assign(**{column: LINE * len(rows)})
    return (direction * np.diff(np.reshape(score(grid), (-1, len(LINE))))).min()


def columns_of(rule):
    return {text.split()[0] for text in rule.conditions}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("kind", "options"), WAYS, ids=str)
def test_the_score_and_its_stages_are_monotone_for_any_input(kind, options, seed):
    model = kind(12, monotonic_cst=DIRECTIONS, random_state=seed, **options).fit(*table(seed))
    staged = getattr(model, "staged_decision_function", model.staged_predict)
    assert any(columns_of(rule) & set(DIRECTIONS) for rule in model.rules_)
    for column, direction in DIRECTIONS.items():
        assert least_rise(lambda X: list(staged(X)), column, direction) >= 0


def test_without_the_constraint_the_same_check_fails():
    model = EnderClassifier(12, pool_size=40, random_state=0).fit(*table(0))
    assert least_rise(model.decision_function, "up", 1) < 0


def test_a_refit_keeps_the_constraints_whatever_the_targets_ask():
    X, y = table(0)
    model = EnderClassifier(12, monotonic_cst=DIRECTIONS, exclude=["kind"], random_state=0)
    model.fit(X, y).refit(X, 1 - y, rules=[*model.rules_, "up >= 0.33", "down <= 0 and free >= 0"])
    for column, direction in DIRECTIONS.items():
        assert least_rise(model.decision_function, column, direction) >= 0
    with pytest.raises(fca.InputError, match="no response keeps to monotonic_cst"):
        model.refit(X, y, rules=["up >= 0 and up <= 1"])
    with pytest.raises(fca.InputError, match="forbids the rule kind = a"):
        model.refit(X, y, rules=["kind = a"])


def test_a_list_or_positions_say_the_same_as_names():
    X, y = table(0)
    found = [
        EnderClassifier(6, pool_size=20, monotonic_cst=given, random_state=0).fit(X, y).rules_
        for given in (DIRECTIONS, [1, -1, 0, 1, 0], np.array([1, -1, 0, 1, 0]), {0: 1, 1: -1, 3: 1})
    ]
    assert all(rules == found[0] for rules in found)


def test_ranks_dates_and_windows_have_an_order_too():
    ranks = pd.Categorical(list("lmh") * 20, list("lmh"), ordered=True)
    days = pd.to_datetime(["2024-01-01", "2024-02-01", "2024-03-01"] * 20)
    windows = Product({"x": Projected(Intervals(), MaxWidth(1))})
    for column, structure in ((ranks, None), (days, None), ([1, 2, 3] * 20, windows)):
        X, y = pd.DataFrame({"x": column}), [0, 9, 5] * 20
        model = EnderRegressor(5, monotonic_cst={"x": 1}, structure=structure, random_state=0)
        assert (np.diff(model.fit(X, y).predict(X[:3])) >= 0).all()


@pytest.mark.parametrize(("kind", "options"), WAYS[::2], ids=str)
@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        ({"exclude": ["down", "kind"]}, lambda used: not used & {"down", "kind"}),
        ({"exclude": [("flag", "kind"), (0, 2)]}, lambda used: not {"flag", "kind"} <= used),
        ({"interaction_cst": "no_interactions"}, lambda used: len(used) == 1),
        ({"interaction_cst": "pairwise"}, lambda used: len(used) <= 2),
        (
            {"interaction_cst": [{"up", "kind"}]},
            lambda used: used <= {"up", "kind"} or used <= {"down", "free", "flag"},
        ),
    ],
)
def test_no_rule_uses_or_combines_what_it_may_not(kind, options, constraint, holds):
    model = kind(12, random_state=0, **options, **constraint).fit(*table(0))
    assert len(model.rules_) > 3 and all(holds(columns_of(rule)) for rule in model.rules_)


@pytest.mark.parametrize("search", ["greedy", "exact"])
def test_an_excluded_column_has_no_influence(search):
    X, y = table(0)
    model = EnderClassifier(4, exclude="kind", search=search, max_conditions=1, random_state=0)
    first = list(map(str, model.fit(X, y).rules_))
    assert list(map(str, model.fit(X.assign(kind=y.astype(str)), y).rules_)) == first


def test_a_model_without_data_refits_under_the_constraints_on_its_columns(tmp_path):
    X, y = table(0)
    options = {"monotonic_cst": [0, -1, 0, 0, 0], "exclude": [0], "random_state": 0}
    learners.save(EnderClassifier(8, **options).fit(X, y), tmp_path / "m.json", data=False)
    model = learners.load(tmp_path / "m.json").refit(X.drop(columns="up"), 1 - y)
    assert least_rise(model.decision_function, "down", -1) >= 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"monotonic_cst": {"UP": 1}}, "names 'UP', but the columns are"),
        ({"monotonic_cst": {"up": 2}}, "not 1, 0 or -1"),
        ({"monotonic_cst": [1, 0]}, "2 entries, but there are 5"),
        ({"monotonic_cst": "up"}, "must be a list"),
        ({"monotonic_cst": {"kind": 1}}, "'kind', whose values have no order"),
        ({"monotonic_cst": {"up": 1}, "search": "exact"}, "use search='greedy'"),
        ({"exclude": ["age"]}, "exclude names 'age'"),
        ({"exclude": [()]}, "no columns"),
        ({"interaction_cst": "pairs"}, "interaction_cst must be a list"),
        ({"interaction_cst": [[0, 9]]}, "interaction_cst names 9"),
    ],
)
def test_bad_constraints_are_named(options, message):
    with pytest.raises(fca.InputError, match=message):
        EnderClassifier(2, **options).fit(*table(0, 40))


def test_three_classes_have_no_direction():
    with pytest.raises(fca.InputError, match="two classes"):
        EnderClassifier(monotonic_cst={"up": 1}).fit(table(0, 30)[0], [0, 1, 2] * 10)
