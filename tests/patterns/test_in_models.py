"""Sequences, graphs and taxonomies go through the learners as any other structure does."""

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import learners
from patterns import Graphs, Sequences, subsumes
from tests.pattern_cases import CASES, values_of

NAMES = ["counted runs", "itemset subsequences", "graphs", "taxonomy", "taxonomy sets", "product"]
MODELS = {
    "colibri": lambda structure: learners.CoLiBRiClassifier(structure=structure),
    "forest": lambda structure: learners.ConceptForestClassifier(
        n_descents=20, structure=structure, random_state=0
    ),
    "ender": lambda structure: learners.EnderClassifier(10, structure=structure, random_state=0),
}


@pytest.mark.parametrize("model_name", MODELS)
@pytest.mark.parametrize("name", NAMES)
def test_a_pattern_is_learned_and_the_model_is_saved(name, model_name, tmp_path):
    structure, values = CASES[name][0], values_of(name, 40)
    described = [structure.describe(value) for value in values]
    pairs = [structure.meet(a, b) for a in described[:8] for b in described[:8]]
    flags = np.array([[subsumes(structure, p, d) for d in described] for p in pairs])
    y = flags[np.argmin(abs(flags.mean(axis=1) - 0.5))]
    model = MODELS[model_name](structure).fit(values, y)
    assert roc_auc_score(y, model.predict_proba(values)[:, 1]) > 0.85
    for rule in model.rules_[:10]:
        assert list(model.context_.extent(rule.intent)) == list(np.flatnonzero(rule.covers(values)))
    learners.save(model, tmp_path / "model.json")
    loaded, new = learners.load(tmp_path / "model.json"), values_of(name, 10, seed=1)
    assert np.array_equal(loaded.predict_proba(new), model.predict_proba(new))
    assert list(map(str, loaded.rules_)) == list(map(str, model.rules_))


def path(labels):
    graph = nx.path_graph(len(labels))
    nx.set_node_attributes(graph, dict(enumerate(labels)), "label")
    return graph


@pytest.mark.parametrize("model_name", MODELS)
@pytest.mark.parametrize(("structure", "make"), [(Sequences(), list), (Graphs(), path)])
def test_empty_values_and_unseen_labels(structure, make, model_name):
    values = list(map(make, ["ab", "abc", "cab", "", "c", "cc"] * 3))
    model = MODELS[model_name](structure).fit(values, [1, 1, 1, 0, 0, 0] * 3)
    empty, unseen, known, extended = model.predict_proba(list(map(make, ["", "z", "ab", "abz"])))
    assert np.array_equal(empty, unseen)
    assert np.array_equal(known, extended)
    assert known[1] > 0.5
