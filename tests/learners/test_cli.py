import json
import sys

import pandas as pd
import pytest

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
        monkeypatch.setattr(sys, "argv", ["fca-learn", *line.split()])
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
