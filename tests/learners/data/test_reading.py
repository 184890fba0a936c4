from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import fca
import learners
from learners import ConceptForestClassifier
from patterns import Sets

Y = ["low"] * 6 + ["high"] * 6
STEPS = [*range(6), *range(10, 16)]
LEVELS = pd.CategoricalDtype(["S", "M", "L"], ordered=True)


def fit(X, y=Y, **parameters):
    return ConceptForestClassifier(n_descents=30, random_state=0, **parameters).fit(X, y)


@pytest.mark.parametrize(
    ("column", "condition"),
    [
        (pd.array(STEPS, "Int64"), "c <= 8"),
        (np.float32(STEPS) / 10, "c <= 0.8"),
        (pd.Series(STEPS, dtype=object), "c <= 8"),
        ([-np.inf, *STEPS[1:-1], np.inf], "c <= 8"),
        (pd.to_datetime(STEPS, unit="D"), "c <= 1970-01-06"),
        (pd.Series(["S"] * 3 + ["M"] * 3 + ["L"] * 6, dtype=LEVELS), "c <= M"),
        ([Decimal(step) / 10 for step in STEPS], "c <= 0.8"),
        (pd.to_timedelta(STEPS, unit="D"), "c <= 5 days"),
        (pd.period_range("2020-01", periods=12, freq="M"), "c <= 2020-06-01"),
        (pd.cut(STEPS, [-1, 2, 8, 20]), "c <= (2, 8]"),
        ([2**60 + step for step in STEPS], f"c <= {2**60 + 5}"),
        ([">=200"] * 6 + ["<0"] * 6, 'c = ">=200"'),
        (pd.Categorical([7] * 6 + [9] * 6), "c = 7"),
        (pd.array([True] * 6 + [False] * 6, "boolean"), "c = True"),
        (["007"] * 6 + ["7"] * 6, "c = 007"),
        (["NA"] * 6 + [3] * 6, "c = NA"),
        ([{"a", "b"}] * 6 + [{"b", "c"}] * 6, "c has a"),
    ],
)
def test_each_kind_of_column_is_learnt_from_and_saved(column, condition, tmp_path):
    X = pd.DataFrame({"c": column, "empty": None, "same": 1.5})
    learners.save(fit(X), tmp_path / "model.json")
    model = learners.load(tmp_path / "model.json")
    assert model.predict(X).tolist() == Y
    assert [condition] in [rule.conditions for rule in model.rules_]
    assert model.explain(X.assign(c=None))[0][0].is_default


def test_a_list_of_mixed_rows_keeps_its_numbers():
    model = fit([[step, "same"] for step in STEPS])
    assert model.predict([[2.5, "same"], [99, "new"]]).tolist() == ["low", "high"]


def test_a_frames_index_names_the_objects():
    model = fit(pd.DataFrame({"c": STEPS}, index=list("abcdefghijkl")))
    assert model.context_.extent({"c": (-np.inf, 8)}) == tuple("abcdef")
    assert fit(pd.DataFrame({"c": STEPS}, index=[0] * 12)).context_.objects == tuple(range(12))


def test_a_column_of_identifiers_does_no_harm():
    X = pd.DataFrame({"id": [f"row {n}" for n in range(3000)], "c": np.arange(3000) % 2})
    with pytest.warns(UserWarning, match="'id' looks like an identifier"):
        assert fit(X, X["c"]).score(X.assign(id="new"), X["c"]) == 1


@pytest.mark.parametrize(
    ("name", "make", "is_identifier"),
    [
        ("row", lambda chance: chance.permutation(150)[:100], True),
        ("customerId", lambda chance: chance.integers(10**9, size=100), True),
        ("income", lambda chance: chance.integers(10**6, size=100), False),
        ("paid", lambda chance: chance.integers(10**6, size=100), False),
        ("shop_id", lambda chance: chance.integers(20, size=100), False),
    ],
)
def test_serial_numbers_are_warned_of_and_amounts_are_not(name, make, is_identifier, recwarn):
    fit(pd.DataFrame({name: make(np.random.default_rng(0)), "c": [0, 5] * 50}), [0, 1] * 50)
    assert any("identifier" in str(note.message) for note in recwarn) == is_identifier


def test_a_sparse_matrix_too_large_for_a_table_is_learnt_as_sets():
    X = scipy.sparse.csr_array((np.ones(12), (range(12), [3] * 6 + [9] * 6)), (12, 10**8))
    with pytest.raises(fca.LimitError, match=r"structure=patterns.Sets\(\)"):
        fit(X)
    assert fit(X, structure=Sets()).predict(X).tolist() == Y


def test_refitting_forgets_the_old_rules():
    model = fit(pd.DataFrame({"old": STEPS}))
    assert "old" in str(model.rules_[0])
    assert "x0" in str(model.fit(np.c_[STEPS], Y).rules_[0])
    assert not hasattr(model, "feature_names_in_")


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (
            pd.DataFrame([[1, 2, 3]], columns=list("aba")),
            [0],
            "'a' occurs twice: as column 1 and as column 3",
        ),
        ([[1], [2]], [0], "X has 2 rows, but y has 1"),
        ([[1, 2], [3]], [0, 1], "rows differ in length"),
        ([{1}, {2}], [0, 1], "structure="),
        ([[1], [2]], [0.5, 1], "continuous"),
        ([[1], [2]], ["a", np.nan], "missing in 1 of 2 rows, first in row 2"),
        (pd.DataFrame({"a": []}), [], "no rows"),
        (pd.DataFrame(index=[0, 1]), [0, 1], "no columns"),
    ],
)
def test_bad_input_is_named(X, y, cause):
    with pytest.raises(fca.InputError, match=cause):
        fit(X, y)
