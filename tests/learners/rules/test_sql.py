import json
import sqlite3
from copy import copy
from dataclasses import replace

import duckdb
import numpy as np
import pandas as pd
import pytest
import sqlglot
from sklearn.exceptions import NotFittedError

import fca
from learners import EnderClassifier, EnderRegressor
from patterns import Categories, Intervals, Product, Sequences, Sets, Taxonomy
from tests.learners.rules.tables import NAMES, awkward_table, fitted, scores

TABLE = 'my "loans".2024'
DIALECTS = ["sqlite", "duckdb"]


def queried(scorer, X, dialect, **options):
    query = scorer.to_sql(TABLE, dialect, **options)
    if dialect == "duckdb":
        with duckdb.connect(config={"threads": 1}) as database:
            return database.register(TABLE, X).execute(query).df()
    database = sqlite3.connect(":memory:")
    X = X.assign(t=X["t"].map(json.dumps, "ignore")) if "t" in X else X
    X.to_sql(TABLE, database, index=False)
    return pd.read_sql(query, database)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_the_query_gives_the_scores(n_classes, dialect):
    model, (X, _) = fitted(n_classes), awkward_table(seed=1)
    X.loc[:20, NAMES[1]] = "never seen"
    found = queried(model, X, dialect)
    names = [f"score_{label}" for label in model.classes_] if n_classes > 2 else ["score"]
    assert list(found) == names
    np.testing.assert_allclose(found.squeeze(), scores(model, X), atol=1e-12)


def test_the_models_test_every_kind_of_condition():
    text = " ".join(str(rule) for n in (0, 2, 3) for rule in fitted(n).rules_)
    kinds = [" = ", " <= ", " >= ", " has ", " lacks ", " in {", " is missing", " is known"]
    assert [word for word in [*NAMES, *kinds] if word not in text] == []


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_cell_on_a_threshold_falls_as_in_the_model(dialect):
    X = pd.DataFrame({"x": np.float32([0.1, 0.3, 0.7, 1e-7]), "n": 2**60 + np.arange(4)})
    for name in X:
        model = EnderRegressor(9, subsample=1, structure=Product({name: Intervals()}))
        model.fit(X, [0, 5, 1, 9])
        assert model.rules_
        np.testing.assert_allclose(queried(model, X, dialect)["score"], model.predict(X))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_given_structure_is_written_too(dialect):
    tree = Taxonomy({"cat": "mammal", "dog": "mammal", "owl": "bird", "hen": "bird"})
    X = pd.DataFrame({"pet": ["cat", "dog", "mammal", "owl", "hen", None], "n": [1, 2, 3] * 2})
    structure = Product({"pet": tree, "n": Categories()})
    model = EnderRegressor(6, subsample=1, structure=structure).fit(X, [5, 5, 7, 0, 0, 2])
    assert "pet is mammal" in str(model.rules_)
    np.testing.assert_allclose(queried(model, X, dialect)["score"], model.predict(X))


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("labels", [[0.0, 1.5, 3.0], [1, 2, None], [True, False, None]])
def test_labels_that_are_no_text(labels, dialect):
    X = pd.DataFrame({"x": pd.Categorical(labels)})
    model = EnderRegressor(4, subsample=1).fit(X, [0, 3, 9])
    np.testing.assert_allclose(queried(model, X, dialect)["score"], model.predict(X))


def test_durations_are_intervals():
    X = pd.DataFrame({"wait": pd.to_timedelta([-1, 0.5, 3, 50, 9000, None], "min")})
    model = EnderRegressor(6, subsample=1).fit(X, [0, 1, 4, 9, 2, 6])
    np.testing.assert_allclose(queried(model, X, "duckdb")["score"], model.predict(X))
    with pytest.raises(fca.InputError, match=r"'wait'.* sqlite"):
        model.to_sql("waits", "sqlite")


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("n_rules", [0, 1100])
def test_any_number_of_rules(n_rules, dialect):
    X = pd.DataFrame({"x": [1, 2, 3, 4]})
    model = copy(EnderRegressor(1, subsample=1).fit(X, [0, 0, 1, 1]))
    model.rules_ = [replace(model.rules_[0], response=step / 7) for step in range(n_rules)]
    np.testing.assert_allclose(queried(model, X, dialect)["score"], model.predict(X))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_scorecard_gives_its_totals_and_a_key_is_kept(dialect):
    card, (X, _) = fitted(2).scorecard(), awkward_table(50)
    found = queried(card, X.assign(key=range(50)), dialect, keep="key")
    assert found.to_dict("list") == {"key": list(range(50)), "score": card.score(X).tolist()}


def test_an_absent_column_is_an_error_in_sqlite():
    with pytest.raises(pd.errors.DatabaseError, match="no such column"):
        queried(fitted(2), awkward_table(5)[0].drop(columns=NAMES[0]), "sqlite")


@pytest.mark.parametrize("dialect", ["postgres", "mysql", "bigquery", "snowflake", "spark"])
def test_other_dialects_get_one_select(dialect):
    X, number = awkward_table(100)
    model = EnderRegressor(10, random_state=0).fit(X[NAMES[:5]], number)
    [query] = sqlglot.parse(model.to_sql("loans", dialect, schema="risk"), dialect)
    assert query.named_selects == ["score"] and query.find(sqlglot.exp.Table).db == "risk"


def test_what_cannot_be_written_is_refused():
    words, y = ["ab", "abc", "c", "cb"], [1, 1, 0, 0]
    in_table = EnderClassifier(1, subsample=1, structure=Product({"word": Sequences(2)}))
    with pytest.raises(fca.InputError, match=r"'word' holds .*Sequences"):
        in_table.fit([[word] for word in words], y).to_sql("words")
    with pytest.raises(fca.InputError, match="only a model of a table"):
        EnderClassifier(1, subsample=1, structure=Sets()).fit(words, y).to_sql("words")
    with pytest.raises(fca.InputError, match=r"duckdb.*not 'excel'"):
        fitted(2).to_sql("loans", "excel")
    with pytest.raises(fca.InputError, match="'score' cannot be kept"):
        fitted(2).to_sql("loans", keep=["Score"])
    with pytest.raises(NotFittedError):
        EnderClassifier().to_sql("loans")
