"""What rules can say beyond `=` and thresholds, in every learner."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import learners
from learners import CoLiBRiClassifier, ConceptFeatures, ConceptForestClassifier, EnderClassifier
from patterns import Graphs, Sequences, Sets

MAKERS = {
    "colibri": lambda **given: CoLiBRiClassifier(3, **given),
    "forest": lambda **given: ConceptForestClassifier(n_descents=20, random_state=0, **given),
    "ender": lambda **given: EnderClassifier(5, random_state=0, **given),
    "features": lambda **given: ConceptFeatures(3, diverse=False, **given),
}


def conditions(model):
    return {text for rule in model.rules_ for text in rule.conditions}


def loose_nodes(letters):
    graph = nx.Graph()
    graph.add_nodes_from((letter, {"label": letter}) for letter in letters)
    return graph


@pytest.mark.parametrize("name", MAKERS)
@pytest.mark.parametrize(
    ("structure", "make"), [(Sets(), set), (Sequences(1), str), (Graphs(1), loose_nodes)]
)
def test_a_rule_can_say_what_a_value_lacks(name, structure, make, tmp_path):
    words = ["abz", "az", "bz", "z", ""] * 12
    X, y = list(map(make, words)), ["a" in word and "b" not in word for word in words]
    learners.save(MAKERS[name](structure=structure).fit(X, y), tmp_path / "model.json")
    model = learners.load(tmp_path / "model.json", structure=structure)
    assert model.structure == structure
    rule = next(rule for rule in model.rules_ if sorted(rule.conditions) == ["a", "lacks b"])
    assert rule.covers([make("aq"), make("ab"), None]).tolist() == [True, False, False]


@pytest.mark.parametrize("name", ["colibri", "forest", "features"])
def test_a_rule_can_name_a_set_of_labels(name):
    X = pd.DataFrame({"purpose": ["car", "tv", "boat", "school", "roof"] * 30})
    model = MAKERS[name]().fit(X, X["purpose"].isin(["car", "tv"]))
    assert "purpose in {car, tv}" in conditions(model)
    assert all(sum("!=" in text for text in rule.conditions) < 2 for rule in model.rules_)


@pytest.mark.parametrize("name", ["colibri", "forest"])
def test_rare_labels_are_learnt_from_in_groups(name):
    chance = np.random.default_rng(0)
    shops = chance.integers(1000, size=9000)
    X = pd.DataFrame({"shop": shops.astype(str)})
    y = chance.random(9000) < 0.15 + 0.7 * (shops % 2)
    model = MAKERS[name]().fit(X[:8000], y[:8000])
    assert roc_auc_score(y[8000:], model.predict_proba(X[8000:])[:, 1]) > 0.8


def test_labels_that_say_nothing_are_not_grouped():
    chance = np.random.default_rng(0)
    X = pd.DataFrame({"shop": chance.integers(400, size=2000).astype(str)})
    model = MAKERS["forest"]().fit(X, chance.random(2000) < 0.5)
    assert {len(group) for group in model.context_.structure.columns["shop"].groups} == {1}


def test_plain_conditions_are_those_of_the_paper():
    X = pd.DataFrame({"p": ["car", "tv", "boat", None] * 20, "items": [{1}, {2}] * 40})
    model = CoLiBRiClassifier(conditions="plain").fit(X, X["p"].isin(["car", "tv"]))
    assert {text.split()[1] for text in conditions(model)} == {"=", "has"}
