import pickle
from functools import reduce

import numpy as np
import pandas as pd
import pytest

from patterns import (
    ANY,
    BOTTOM,
    Categories,
    Described,
    Discretize,
    Interval,
    Intervals,
    LabelSet,
    LabelSets,
    PatternError,
    Product,
    Projected,
    Sets,
    subsumes,
)
from patterns.core.hooks import subsumes_all

CUT = Projected(Intervals(), Discretize([0, 1, np.nextafter(1, 2), 2.5]))
TABLE = Product({"cut": CUT, "raw": Intervals(), "label": Categories(), "items": Sets()})
FRAME = pd.DataFrame(
    {
        "cut": [-np.inf, -0.0, 0.5, 1, np.nextafter(1, 2), 2, 2.5, 9, np.inf, np.nan],
        "raw": [3, 1, 3, 2**60, 2**60 + 1, 1, 3, 2, 2, 2],
        "label": ["a", None, "b", "a", np.nan, "NA", "b", "a", "a", "b"],
        "items": [["p"], ["p", "q"], None, [], ["q"]] * 2,
    }
)


@pytest.mark.parametrize("form", [lambda frame: frame, lambda frame: frame.to_numpy(object)])
def test_columns_describe_as_rows_do(form):
    expected = [TABLE.describe(row) for row in FRAME.to_dict("records")]
    rows = Described.describing(TABLE, form(FRAME))
    assert rows == expected == pickle.loads(pickle.dumps(rows))
    assert rows.take([7, 0, 7]) == [expected[7], expected[0], expected[7]]
    for chosen in ([0, 2], [3, 4], [1, 5, 9], [6]):
        common = rows.common(chosen)
        assert common == reduce(TABLE.meet, [expected[row] for row in chosen])
        assert rows.having(common).tolist() == [subsumes(TABLE, common, d) for d in expected]


def test_an_unknown_column_is_named():
    with pytest.raises(PatternError, match="no column 'size'"):
        Described.describing(TABLE, FRAME).having({"size": (0, 1)})


def test_the_most_specific_description_must_be_one_rows():
    both = Product({"a": Sets(), "b": Sets()})
    assert Described.describing(both, [["p", ""], ["", "q"]]).most_specific() is BOTTOM
    rows = Described.describing(both, [["p", ""], ["p", "q"]])
    assert rows.most_specific() == rows[1]


def test_all_pairs_are_tested_as_each_is():
    patterns = [ANY, Interval(1, 5), BOTTOM, Interval(2, 2)]
    expected = [[subsumes(Intervals(), a, b) for b in patterns] for a in patterns]
    assert subsumes_all(Intervals(), patterns, patterns).tolist() == expected


def test_label_sets_behave_as_the_sets_that_they_stand_for():
    def labels(pattern):
        if pattern is ANY:
            return {"a", "b", "other", None}
        return {"a", "b", "other"} - pattern.labels if pattern.excluded else set(pattern.labels)

    sets = LabelSets()
    patterns = [ANY, LabelSet(frozenset(), True)]
    patterns += [LabelSet(frozenset(s), flag) for s in ("a", "b", "ab") for flag in (False, True)]
    for a in patterns:
        for b in patterns:
            assert labels(sets.meet(a, b)) == labels(a) | labels(b)
            assert sets.subsumes(a, b) == (labels(a) >= labels(b))
