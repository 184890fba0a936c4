import numpy as np
import pytest

import learners
from learners import CoLiBRiClassifier, ConceptForestClassifier
from tests.learners.conformance import mixed_table

MAKERS = [
    lambda: CoLiBRiClassifier(3),
    lambda: ConceptForestClassifier(n_descents=9, random_state=0),
]


@pytest.mark.parametrize("make", MAKERS)
def test_a_weight_is_a_number_of_repeats(make, tmp_path):
    X, y = mixed_table(40)
    X, y[::5] = X[["size", "count"]].fillna(0), "rest"
    weights = np.random.default_rng(0).integers(4, size=40)
    learners.save(make().fit(X, y, sample_weight=weights), tmp_path / "model.json")
    weighted = learners.load(tmp_path / "model.json")
    repeated = make().fit(X.loc[X.index.repeat(weights)], y.repeat(weights))
    np.testing.assert_allclose(weighted.predict_proba(X), repeated.predict_proba(X))
    for rule in weighted.rules_[:10]:
        rows = np.flatnonzero(rule.covers(X) & (weights > 0))
        assert rule.concept.extent == tuple(rows) and rule.support == len(rows)
        share = np.average(y[rows] == rule.label, weights=weights[rows])
        assert rule.shares[rule.label] == pytest.approx(share)


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("dropped", ["big", "rest"])
def test_a_class_without_weight_is_never_predicted(make, dropped):
    X, y = mixed_table(40)
    model = make().fit(X, y, sample_weight=(y != dropped) * np.linspace(0.1, 2, 40))
    assert model.predict_proba(X).shape == (40, 3)
    assert (model.predict(X) == y)[y != dropped].mean() > 0.8 and dropped not in model.predict(X)
    assert model.explain(X[:1])[0][0].shares[dropped] == 0
