import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris

import fca
import learners
from learners import MDLDiscretizer
from learners.data.thresholds import between, quantile_cuts
from patterns import Projected
from tests.learners.conformance import failed_checks, mixed_table
from tests.reference import learners as naive


def test_scikit_learn_checks():
    assert not failed_checks(MDLDiscretizer())


@pytest.mark.parametrize("seed", range(12))
def test_the_cuts_are_fayyad_and_iranis(seed):
    chance = np.random.default_rng(seed)
    y = chance.integers(2 + seed % 3, size=80)
    values = (y + chance.normal(0, 0.15 + seed / 20, 80)).round(1)
    [cuts] = MDLDiscretizer().fit(values[:, None], y).thresholds_.values()
    assert [values[values < cut].max() for cut in cuts] == naive.mdl_splits(list(values), list(y))
    assert not set(cuts) & set(values)


def test_the_projection_applies_to_a_tables_context():
    X, y = load_iris(return_X_y=True, as_frame=True)
    discretizer = MDLDiscretizer().fit(X, y)
    assert discretizer.thresholds_["petal length (cm)"] == (2.5, 4.75)
    whole = Projected(fca.from_table(X).structure, discretizer.projection_)
    contexts = (fca.PatternContext(X, structure) for structure in (whole, discretizer.structure_))
    first, second = ({concept.extent for concept in fca.Lattice(c)} for c in contexts)
    assert first == second and len(first) > 10


def test_other_columns_and_missing_cells_pass_through(tmp_path):
    X, y = mixed_table()
    learners.save(MDLDiscretizer().fit(X, y), tmp_path / "cuts.json")
    binned = learners.load(tmp_path / "cuts.json").transform(X)
    pd.testing.assert_frame_equal(binned[["colour", "ripe"]], X[["colour", "ripe"]])
    pd.testing.assert_series_equal(
        binned["size"], (X["size"] > 6).where(X["size"].notna()).astype(float)
    )


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=2))
def test_a_cut_lies_in_its_gap(pair):
    low, high = sorted(pair)
    if np.nextafter(low, np.inf) < high:
        assert low <= between(low, high) <= high
        assert low < between(low, high) < high or high - low < 1e-300


def test_a_column_of_mostly_zeros_is_cut_among_its_other_values():
    cuts = quantile_cuts(np.concatenate([np.zeros(10_000), np.arange(1.0, 101)]), 20)
    assert cuts[0] == 0.5 and len(cuts) >= 10
