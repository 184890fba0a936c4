import json
import shlex
import sqlite3
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import learners
from learners.cli import main
from tests.learners.conformance import mixed_table


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run `fca-learn` in a folder that holds fruit.csv, and return (status, output, messages)."""
    X, y = mixed_table(60)
    X.assign(kind=y).to_csv(tmp_path / "fruit.csv", index=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("warnings.showwarning", print)

    def call(line):
        monkeypatch.setattr(sys, "argv", ["fca-learn", *shlex.split(line)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return call


@pytest.mark.parametrize("model", ["colibri", "forest --set n_descents=9", "ender --n-rules 8"])
def test_the_commands_agree_with_the_saved_model(run, model):
    assert run(f"fit fruit.csv --target kind --model {model} -o m.json")[0] == 0
    X, y = mixed_table(60)
    estimator = learners.load("m.json")
    assert estimator.score(X, y) > 0.8
    assert run("predict m.json fruit.csv")[1].split() == estimator.predict(X).tolist()
    assert run("rules m.json")[1].splitlines() == list(map(str, estimator.rules_))
    [row] = json.loads(run("explain m.json fruit.csv --row 3 --json")[1])
    assert [rule["text"] for rule in row["rules"]] == list(map(str, estimator.explain(X)[2]))
    assert row["rules"][0]["text"] in run("explain m.json fruit.csv --row 3")[1]
    scores = json.loads(run(f"evaluate fruit.csv --target kind --model {model} --json")[1])
    assert scores["accuracy"] > scores["baseline"] and len(scores["folds"]) == 5


def test_a_number_can_be_the_target(run):
    pd.DataFrame({"x": range(40), "y": [x / 4 for x in range(40)]}).to_csv("line.csv", index=False)
    assert "--regression" in run("fit line.csv --target y -o m.json")[2]
    assert float(run("evaluate line.csv --target y --regression")[1].split()[1]) > 0.9
    run("fit line.csv --target y --regression -o m.json")
    assert float(run("predict m.json line.csv")[1].split()[20]) == pytest.approx(5, abs=0.5)
    [row] = json.loads(run("explain m.json line.csv --row 9 --json")[1])
    responses = sum(rule["response"] for rule in row["rules"])
    assert row["prediction"] == pytest.approx(row["intercept"] + responses)


def test_new_rows_are_read_as_the_training_rows_were(run, tmp_path):
    (tmp_path / "old.csv").write_text("doors,kind\n" + "2,007\n4,=1+1\nmore,007\n" * 5)
    (tmp_path / "new.csv").write_text("note;doors\r\nfirst;4\r\nsecond;2\r\nthird;9\r\n", "utf-16")
    run("fit old.csv --target kind --model colibri -o m.json")
    assert run("predict m.json new.csv")[1].split() == ["=1+1", "007", "007"]
    assert "row 3 (third): 007\n  no rule covers the row" in run("explain m.json new.csv")[1]
    run("predict m.json new.csv --proba -o out.csv")
    assert "first,'=1+1,0.16" in (tmp_path / "out.csv").read_text()


def test_a_row_of_empty_cells_keeps_its_place(run):
    Path("new.csv").write_text("size,colour,ripe,count\n9,red,True,1\n,,,\n2,red,True,1\n")
    run("fit fruit.csv --target kind --n-rules 8 -o m.json")
    first, _, third = run("predict m.json new.csv")[1].split()
    assert (first, third) == ("big", "red")
    assert "row 3: red" in run("explain m.json new.csv")[1]
    assert "is missing" in run("reasons m.json new.csv --row 2")[1]


@pytest.mark.parametrize("target", ["kind", "ripe", "count --regression"])
def test_a_review_from_the_shell(run, target):
    assert run(f"fit fruit.csv --target {target} --n-rules 6 --no-data -o m.json")[0] == 0
    model, X = learners.load("m.json"), pd.read_csv("fruit.csv")
    assert len(model.context_) == 0
    assert run("report m.json fruit.csv -o r.html") == (0, "", "")
    assert "60 training rows" in Path("r.html").read_text("utf-8")
    X.to_sql("fruit", database := sqlite3.connect(":memory:"))
    scores = getattr(model, "decision_function", model.predict)(X)
    np.testing.assert_allclose(pd.read_sql(run("sql m.json fruit")[1], database).squeeze(), scores)
    run("contributions m.json fruit.csv -o c.csv")
    parts = model.contributions(X)
    np.testing.assert_allclose(pd.read_csv("c.csv").iloc[:, -parts.shape[1] :], parts)
    [row] = json.loads(run("reasons m.json fruit.csv --row 3 -n 2 --json --plot why.png")[1])
    assert row["reasons"] == model.reasons(X[2:3], 2).to_dict("records")
    assert Path("why.png").read_bytes().startswith(b"\x89PNG")


def test_a_model_from_python_gets_a_report_and_a_scorecard(run):
    X, y = mixed_table(60)
    model = learners.EnderClassifier(4, random_state=0).fit(X, (y == "big").astype(int))
    learners.save(model, "m.json")
    X.assign(is_big=(y == "big").astype(int), kind=y).to_csv("known.csv", index=False)
    assert "taken to be 'is_big'" in run("report m.json known.csv -o r.html")[2]
    X.assign(is_big=(y == "big").astype(int), also=[0, 1] * 30).to_csv("known.csv", index=False)
    assert "--target" in run("report m.json known.csv -o r.html")[2]
    assert run("report m.json known.csv --target is_big -o r.html")[0] == 0
    card = model.scorecard(0, double=40)
    assert run("scorecard m.json --label 0 --double 40")[1] == f"{card}\n"
    assert run("sql m.json t --scorecard --label 0 --double 40")[1] == card.to_sql("t") + "\n"


def test_constraints_and_weights_reach_the_learner(run):
    X, y = mixed_table(60)
    X = X.rename(columns={"count": "a,b"}).assign(big=y == "big", weight=[0, 1, 2] * 20)
    X.to_csv("big.csv", index=False)
    options = "--monotonic-cst size=1 --exclude a,b --exclude size,ripe --sample-weight weight"
    run(f"fit big.csv --target big --n-rules 3 {options} --interaction-cst size,colour -o m.json")
    model = learners.load("m.json")
    assert (model.monotonic_cst, model.exclude) == ({"size": 1}, ["a,b", ("size", "ripe")])
    assert model.interaction_cst == [("size", "colour")]
    y, weights = X.pop("big").astype(str), X.pop("weight")
    assert str(clone(model).fit(X, y, weights).rules_) == str(model.rules_)
    assert run(f"evaluate big.csv --target big --n-rules 3 --folds 2 {options}")[0] == 0


@pytest.mark.parametrize("flag", ["", "--no-data"])
def test_rules_are_dropped_and_added(run, flag):
    run(f"fit fruit.csv --target kind --n-rules 4 --exclude count {flag} -o m.json")
    _, *kept = (rule.conditions for rule in learners.load("m.json").rules_)
    assert run("refit m.json fruit.csv --drop 1 --add 'size >= 3.25' -o new.json")[0] == 0
    model = learners.load("new.json")
    assert [rule.conditions for rule in model.rules_] == [*kept, ["size >= 3.25"]]
    assert len(model.context_) == (0 if flag else 60)
    assert "no rule 5" in run("refit m.json fruit.csv --drop 5 -o new.json")[2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit fruit.csv --target sort -o m.json", "'sort'"),
        ("fit fruit.csv --target colour -o m.json", "'colour' is missing"),
        ("fit fruit.csv --target kind -o fruit.csv", "another name"),
        ("fit fruit.csv --target kind -o m.json --set depth=3", "no parameter 'depth'"),
        (
            "fit fruit.csv --target kind -o m.json --model forest --set random_state=x",
            "random_state",
        ),
        ("evaluate fruit.csv --target kind --n-rules 0", "n_rules"),
        ("evaluate fruit.csv --target kind --folds 50", "--folds"),
        ("evaluate fruit.csv --target kind --regression", "kind"),
        ("evaluate fruit.csv --target count --regression --model forest", "--model ender"),
        ("predict m.json few.csv", "'colour'"),
        ("predict m.json fruit.csv -o fruit.csv", "another name"),
        ("explain m.json fruit.csv --row 61", "no row 61"),
        ("predict fruit.csv m.json", "fruit.csv: this is not a model file"),
        ("fit fruit.csv --target kind -o absent/m.json", "absent"),
        ("fit fruit.csv --target kind -o m.json --model forest --no-data", "training rows"),
        ("fit fruit.csv --target kind -o m.json --monotonic-cst size", "COLUMN=1"),
        ("fit fruit.csv --target kind -o m.json --sample-weight w", "no column 'w'"),
        ("report m.json fruit.csv -o m.json", "another name"),
        ("report m.json fruit.csv --target colour -o r.html", "'colour'"),
        ("rules m.json --draw m.json", "another name"),
        ("reasons m.json fruit.csv --plot fruit.csv", "another name"),
        ("sql m.json fruit", "--model ender"),
        ("rules absent.json", "absent.json"),
    ],
)
def test_bad_input_gets_one_message(run, line, cause):
    run("fit fruit.csv --target kind --model colibri -o m.json")
    pd.read_csv("fruit.csv").drop(columns="colour").to_csv("few.csv", index=False)
    status, output, message = run(line)
    assert (status, output, message.count("\n")) == (2, "", 1)
    assert cause in message


def test_python_dash_m_runs_the_command(command):
    assert "evaluate" in command("learners", "--help").stdout
