from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import fca
import learners
from learners.rules.report.lines import lines
from learners.rules.report.trial import Trial
from patterns import Sets
from tests.learners.conformance import mixed_table
from tests.learners.rules.tables import awkward_table, fitted


class Page(HTMLParser):
    """The text of a report, its tags, and the cells of its table of rules."""

    def __init__(self, model, X, y, folder):
        super().__init__()
        self.text, self.tags, self.links, self.rules, self.row = "", set(), [], [], None
        learners.report(model, X, y, folder / "report.html")
        self.feed((folder / "report.html").read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]
        if dict(attributes).get("id", "").startswith("rule-"):
            self.rules.append(row := [])
            self.row = row

    def handle_endtag(self, tag):
        self.row = None if tag == "tr" else self.row

    def handle_data(self, data):
        self.text += data
        if self.row is not None:
            self.row.append(data)


def test_each_rule_has_its_held_out_figures(tmp_path):
    def table(seed):
        X, classes = mixed_table(200, seed)
        X = X[["size", "colour"]].rename(columns={"size": "<script>$x$ 大"})
        return X, np.where(classes == "rest", "<em>no", "yes & {{ 1 }}")

    model, (X, y) = learners.EnderClassifier(5, random_state=0).fit(*table(0)), table(1)
    page = Page(model, X, y, tmp_path)
    expected = []
    for rule in model.rules_:
        covered = rule.covers(X)
        figures = [f"{covered.mean():.1%}", str(covered.sum())]
        rate = f"{np.mean(y[covered] == rule.label):.1%}"
        expected.append([" and ".join(rule.conditions), rule.label, *figures, rate])
    assert sorted(row[1:3] + row[5:8] for row in page.rules) == sorted(expected)
    assert f"{roc_auc_score(y, model.decision_function(X)):.3f}" in page.text
    assert "held-out rows" in page.text and not page.tags & {"script", "em", "link", "img"}
    assert all(link.startswith("#") for link in page.links)


@pytest.mark.parametrize("n_classes", [0, 3])
def test_any_columns_and_no_training_rows(n_classes, tmp_path):
    learners.save(fitted(n_classes), tmp_path / "m.json", data=False)
    model, (X, _) = learners.load(tmp_path / "m.json"), awkward_table()
    page = Page(model, X, model.predict(X), tmp_path)
    assert len(page.rules) == len(model.rules_) and "was fitted on" in page.text


def test_voting_rules_of_rows_that_are_no_table(tmp_path):
    baskets, y = [{"tea"}, {"tea", "jam"}, {"jam"}, {"bun"}], [1, 1, 0, 0]
    model = learners.CoLiBRiClassifier(1, structure=Sets()).fit(baskets, y)
    page = Page(model, baskets[:2], y[:2], tmp_path)
    assert [row[1:3] for row in page.rules] == [["tea", "1"]] and "ROC curve" not in page.text


def test_a_strip_shows_where_a_condition_holds():
    X = pd.DataFrame({"x": [None] * 20 + list(range(80))[::-1]}, dtype=float)
    y = X["x"].fillna(0)
    model = learners.EnderRegressor(1).fit(X, y).refit(X, y, rules=["x >= 40", "x is missing"])
    strips = {line.rule.conditions[0]: line.strips for line in lines(Trial.of(model, X, y))}
    assert strips == {"x >= 40": {"x": [(40, 40)]}, "x is missing": {"x": [(80, 20)]}}


def test_bad_input_writes_nothing(tmp_path):
    X, y = mixed_table(30)
    model, path = learners.EnderClassifier(2).fit(X, y), tmp_path / "report.html"
    for arguments, cause in [
        ((model, X, ["other"] * 30), "class 'other'"),
        ((model, X, y[:5]), "y has 5"),
        ((model, X[:0], y[:0]), "no rows"),
        ((learners.ConceptFeatures(2).fit(X, y), X, y), "ConceptFeatures"),
    ]:
        with pytest.raises(fca.InputError, match=cause):
            learners.report(*arguments, path)
    assert not path.exists()
