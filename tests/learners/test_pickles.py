import copy
import lzma
import pickle
import pickletools
import subprocess
import sys
import threading
from decimal import Decimal
from importlib import import_module
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import fca
import learners
from patterns.core.moved import MOVED
from tests.learners.pickle_cases import DATA, MODELS, TABLE, Mine, Y, answers

SAMPLES = Path(__file__).parent / "samples"


def sample(form):
    return pickle.loads(lzma.decompress((SAMPLES / f"{form}.pickle.xz").read_bytes()))


@pytest.mark.parametrize("form", ["attributes", "version-1"])
def test_earlier_pickles_answer_the_same(form):
    for name, (pickled, (texts, numbers)) in sample(form).items():
        loaded = pickle.loads(pickled)
        for thing in (loaded, pickle.loads(pickle.dumps(loaded)), copy.deepcopy(loaded)):
            found = answers(name, thing)
            assert found[0] == texts, name
            np.testing.assert_allclose(found[1], numbers, err_msg=name)


@pytest.mark.parametrize("name", ["forest table", "binary-lattice table"])
def test_an_earlier_pickle_loads_with_nothing_imported(name):
    code = "import pickle, sys; pickle.load(sys.stdin.buffer)"
    subprocess.run([sys.executable, "-c", code], input=sample("attributes")[name][0], check=True)


def test_each_moved_module_is_found():
    assert all(import_module(old) is import_module(new) for old, new in MOVED.items())


@pytest.mark.parametrize("kind", ["table", "sets", "sequences", "graphs"])
@pytest.mark.parametrize("name", MODELS)
def test_a_pickle_names_no_submodule(name, kind):
    X, structure = DATA[kind]
    model = clone(MODELS[name]).set_params(structure=structure)
    for pickled in (pickle.dumps(model, 2), pickle.dumps(model.fit(X, Y), 2)):
        named = {text for code, text, _ in pickletools.genops(pickled) if code.name == "GLOBAL"}
        ours = {text for text in named if text.startswith(("learners", "fca", "patterns"))}
        assert ours == {f"learners {type(model).__name__}"}


def test_what_json_cannot_hold_is_kept(tmp_path):
    moments = [pd.Timestamp(1), pd.Timestamp(2), "never"]
    X = pd.DataFrame({"when": moments * 4, "price": [Decimal(1), "free"] * 6})
    model = learners.EnderClassifier(np.int64(3), random_state=np.random.RandomState(0)).fit(X, Y)
    model.note_, model.itself = {1}, model
    joblib.dump(model, tmp_path / "model")
    loaded = joblib.load(tmp_path / "model", mmap_mode="r")
    assert vars(loaded).keys() == vars(model).keys()
    assert loaded.itself is loaded and loaded.note_ == {1} and type(loaded.n_rules) is np.int64
    assert loaded.random_state.rand() == model.random_state.rand()
    assert loaded.context_ == model.context_
    assert np.array_equal(loaded.predict_proba(X), model.predict_proba(X))


class Locked(Mine):
    def __getstate__(self):
        state = super().__getstate__()
        del state["lock"]
        return state


def test_a_subclass_may_edit_its_state():
    model = Locked(3).fit(TABLE, Y)
    model.lock = threading.Lock()
    loaded = pickle.loads(pickle.dumps(model))
    assert (type(loaded), loaded.few, loaded.rules_) == (Locked, 3, model.rules_)


def test_a_pickle_of_a_later_release_is_refused():
    state = learners.EnderClassifier().__getstate__()
    state["_learners_state"]["version"] += 1
    with pytest.raises(fca.InputError, match="upgrade fca-toolkit"):
        learners.EnderClassifier().__setstate__(state)
