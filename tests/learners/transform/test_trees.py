import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.ensemble import (
    BaggingClassifier,
    ExtraTreesRegressor,
    GradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.tree import DecisionTreeClassifier

import fca
from learners import tree_concepts

COLUMNS = {
    "decimals": lambda chance: chance.random((40, 3)).round(1),
    "values on thresholds": lambda chance: chance.integers(-4, 5, (40, 3)),
    "values that float32 merges": lambda chance: 2.0**24 + chance.integers(0, 12, (40, 3)),
    "values within float32's rounding": lambda chance: 100 + chance.integers(0, 40, (40, 3)) * 2e-6,
}
MODELS = [
    DecisionTreeClassifier(random_state=0),
    RandomForestClassifier(3, random_state=0),
    ExtraTreesRegressor(2, random_state=0),
    GradientBoostingClassifier(n_estimators=2, random_state=0),
]


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
@pytest.mark.parametrize("kind", COLUMNS)
def test_each_node_is_the_concept_of_the_rows_that_reach_it(kind, model):
    chance = np.random.default_rng(0)
    X, y = COLUMNS[kind](chance), chance.integers(2, size=40)
    nodes = tree_concepts(model.fit(X, y), X)
    trees = np.ravel(getattr(model, "estimators_", [model]))
    assert len(nodes) == sum(tree.tree_.node_count for tree in trees) > len(trees)
    for tree, concepts in zip(trees, nodes.trees, strict=True):
        for visits, concept in zip(tree.decision_path(X).toarray().T, concepts, strict=True):
            assert list(nodes.context.extent(concept.intent)) == np.flatnonzero(visits).tolist()


def test_the_tree_is_drawn_inside_its_lattice(tmp_path):
    X, y = load_iris(return_X_y=True, as_frame=True)
    nodes = tree_concepts(DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y), X)
    assert nodes.projection.thresholds["petal width (cm)"] == (0.8, 1.75)
    assert isinstance(nodes.lattice(), fca.Lattice) and set(nodes) < set(nodes.lattice())
    assert set(nodes.lattice(max_concepts=3)) == set(nodes)
    nodes.draw(tmp_path / "tree.svg")
    assert "petal width (cm) &lt;= 0.8" in (tmp_path / "tree.svg").read_text()


def test_what_has_no_concepts_is_refused():
    X, y = np.array([[1.0], [2.0], [np.nan], [4.0]]), [0, 0, 1, 1]
    with pytest.raises(fca.InputError, match="'x0' has missing cells"):
        tree_concepts(DecisionTreeClassifier().fit(X, y), X)
    with pytest.raises(fca.InputError, match="2 columns"):
        tree_concepts(DecisionTreeClassifier().fit(X, y), np.ones((4, 2)))
    with pytest.raises(fca.InputError, match="BaggingClassifier is not"):
        tree_concepts(BaggingClassifier().fit(X, y), X)


def test_a_split_that_is_no_threshold_is_refused_for_what_it_is():
    X, y = np.array([[0.0], [1], [2], [0]]), [0, 1, 0, 0]
    tree = DecisionTreeClassifier(max_depth=1).fit(X, y)
    for threshold, cause in (np.nan, "by category"), (-np.inf, "by category"), (np.inf, "whether"):
        tree.tree_.threshold[0] = threshold
        with pytest.raises(fca.InputError, match=cause):
            tree_concepts(tree, X)
    tree.is_categorical_ = np.array([True])
    with pytest.raises(fca.InputError, match=r"categorical features.*one-hot"):
        tree_concepts(tree, X)
    one_hot = np.eye(3)[[0, 1, 2, 0]]
    assert len(tree_concepts(DecisionTreeClassifier().fit(one_hot, y), one_hot)) == 3
