import json
import pickle
from pathlib import Path

import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError

import fca
import learners
from learners import CoLiBRiClassifier
from patterns import Categories, Product
from tests.learners.conformance import Divisors, mixed_table
from tests.learners.rules.tables import awkward_table

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def saved(tmp_path):
    learners.save(CoLiBRiClassifier().fit(*mixed_table(30)), tmp_path / "model.json")
    return tmp_path / "model.json"


@pytest.mark.parametrize("name", ["colibri", "forest", "features"])
def test_files_of_version_1_load(name):
    model = learners.load(SAMPLES / f"{name}-1.json")
    assert "if size <= 4.5 then small (100%; 4 rows)" in map(str, model.rules_)
    if hasattr(model, "predict"):
        rows = pd.DataFrame({"size": [1, 8], "colour": ["red", "blue"]})
        assert model.predict(rows).tolist() == ["small", "large"]


@pytest.mark.parametrize("name", ["ender", "without-data"])
def test_files_of_version_2_load(name):
    model = learners.load(SAMPLES / f"{name}-2.json")
    expected = json.loads((SAMPLES / "scores-2.json").read_text())
    assert model.decision_function(awkward_table(20)[0]).tolist() == pytest.approx(expected)
    assert len(model.context_) == (0 if name == "without-data" else 60)


def test_a_model_of_version_1_gets_the_parameters_that_came_later():
    model = learners.load(SAMPLES.parent / "ender" / "version-1.json")
    assert model.monotonic_cst is None
    assert pickle.loads(pickle.dumps(model)).get_params() == model.get_params()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"red"', '"rod"', 1), "checksum"),
        (lambda text: text.replace('"version":2', '"version":3'), "version 3"),
        (lambda text: '{"objects": []}', "not a model file"),
    ],
)
def test_a_damaged_file_is_named(saved, damage, cause):
    saved.write_text(damage(saved.read_text()))
    with pytest.raises(fca.InputError, match=rf"model\.json: .*{cause}"):
        learners.load(saved)


def test_a_file_may_be_reformatted(saved):
    before = learners.load(saved).rules_
    text = json.dumps(json.loads(saved.read_text()), indent=2, sort_keys=True)
    saved.write_text(text, "utf-8-sig", newline="\r\n")
    assert learners.load(saved).rules_ == before


def test_a_users_own_structure_is_given_to_load(tmp_path):
    structure = Product({"number": Divisors(), "colour": Categories()})
    X = [[6, "red"], [9, None], [None, "red"], [10, "blue"]]
    model = CoLiBRiClassifier(structure=structure).fit(X, [1, 1, 0, 0])
    learners.save(model, tmp_path / "own.json")
    for wrong in (None, Divisors()):
        with pytest.raises(fca.InputError, match=r"pass that Product .* structure="):
            learners.load(tmp_path / "own.json", structure=wrong)
    assert learners.load(tmp_path / "own.json", structure=structure).rules_ == model.rules_


def test_a_failed_save_leaves_the_old_file(saved):
    before = saved.read_bytes()
    with pytest.raises(fca.InputError, match="criterion="):
        learners.save(CoLiBRiClassifier(criterion=max).fit(*mixed_table()), saved)
    with pytest.raises(NotFittedError):
        learners.save(CoLiBRiClassifier(), saved)
    with pytest.raises(fca.InputError, match="not a list"):
        learners.save([], saved)
    assert saved.read_bytes() == before
