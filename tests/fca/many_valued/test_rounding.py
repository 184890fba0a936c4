import numpy as np
import pandas as pd
import pytest

import fca
from fca.many_valued.rounding import rounded
from patterns import Intervals


def thresholds(context, name):
    return context.structure.columns[name].projection.thresholds


@pytest.fixture
def table():
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "share": random.uniform(0, 1, 400),
            "gain": np.where(random.random(400) < 0.9, 0, random.integers(114, 9000, 400)),
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 1461, 400), "D"),
            "doors": random.integers(2, 5, 400),
            "town": random.choice(["Oulu", "Pori"], 400),
            "gaps": np.where(random.random(400) < 0.5, np.nan, random.uniform(-200, 200, 400)),
        }
    )


def test_thresholds_are_round_and_near_the_quantiles(table):
    coarse = rounded(fca.from_table(table), 4)
    assert thresholds(coarse, "gaps") == (-100, 0, 100)
    shares = thresholds(coarse, "share")
    assert all(round(share, 1) == share for share in shares)
    assert np.allclose([(table.share <= t).mean() for t in shares], [0.25, 0.5, 0.75], atol=0.09)
    days = map(coarse.structure.columns["day"].structure.to_text, thresholds(coarse, "day"))
    assert list(days) == ["2021-01-01", "2022-01-01", "2023-01-01"]


def test_many_zeros_and_the_rest_are_both_concepts(table):
    coarse = rounded(fca.from_table(table[["gain"]]), 4)
    for flags in (table.gain == 0, table.gain > 0):
        assert coarse.concept_of_rows(flags).rows == np.flatnonzero(flags).tolist()


def test_it_is_the_projected_table_and_its_extents_are_the_originals(table):
    context = fca.from_table(table[:12])
    coarse = rounded(context, 3)
    assert coarse == fca.PatternContext(table[:12], coarse.structure)
    assert {c.mask for c in fca.Lattice(coarse)} < {c.mask for c in fca.Lattice(context)}


def test_the_rest_stays_as_it_is(table):
    context = fca.from_table(table)
    columns = rounded(context, 4, keep=["share"]).structure.columns
    assert all(columns[n] == context.structure.columns[n] for n in ("share", "doors", "town"))
    crosses = fca.Context([[1, 0], [1, 1]])
    assert rounded(crosses) is crosses
    once = rounded(context, 4)
    assert rounded(once, 4) is once
    assert len(fca.Lattice(rounded(fca.PatternContext(range(100), Intervals()), 2))) == 4
    with pytest.raises(fca.InputError, match="bins"):
        rounded(context, 1)
