"""Sets, intervals, categories, their products and their projections."""

from math import inf, nan

import numpy as np
import pandas as pd
import pytest

import fca
from patterns import (
    ANY,
    Categories,
    Discretize,
    Interval,
    Intervals,
    MaxSize,
    MaxWidth,
    PatternError,
    PatternLimitError,
    Product,
    Projected,
    Restrict,
    Sequences,
    Sets,
)
from patterns.core.hooks import conditions_of, describe_all

TABLE = Product({"size": Intervals(), "colour": Categories()})


@pytest.mark.parametrize(
    ("structure", "a", "b", "met", "texts"),
    [
        (Sets(), ["b", 2, "a"], np.array(["a", "b"]), {"a", "b"}, ["x has a", "x has b"]),
        (Intervals(), np.float64(1), (2, 2.5), (1, 2.5), ["x >= 1", "x <= 2.5"]),
        (Intervals(), (None, 3), 1, (-inf, 3), ["x <= 3"]),
        (Intervals(), 2, 2.0, (2, 2), ["x = 2"]),
        (Categories(), "NA", "NA", "NA", ["x = NA"]),
        (Categories(), "1", 1, ANY, []),
        (TABLE, [1, "red"], {"colour": "red", "size": nan}, None, ["x.colour = red"]),
        (Projected(Intervals(), MaxWidth(1)), 1, 2, (1, 2), ["x >= 1", "x <= 2"]),
        (Projected(Intervals(), MaxWidth(1)), 1, 2.5, (-inf, inf), []),
        (Projected(Intervals(), Discretize([3, 1])), 1, 2, (1, 3), ["x >= 1", "x <= 3"]),
        (Projected(Sets(), Restrict("ac")), "abc", "ab", {"a"}, ["x has a"]),
    ],
)
def test_meets_and_their_labels(structure, a, b, met, texts):
    pattern = structure.meet(structure.describe(a), structure.describe(b))
    assert pattern == ({"size": (-inf, inf), "colour": "red"} if met is None else met)
    assert conditions_of(structure, pattern, "x") == texts


@pytest.mark.parametrize("missing", [None, nan, np.float32(nan), pd.NA, pd.NaT])
@pytest.mark.parametrize("structure", [Sets(), Intervals(), Categories(), Sequences()])
def test_every_kind_of_missing_value_is_the_top(structure, missing):
    assert structure.describe(missing) == structure.top


def test_thresholds_give_the_lattice_of_their_scale():
    context = fca.PatternContext(
        [1, 2, 3, 4], Projected(Intervals(), Discretize([1.5, 3.5])), "1234"
    )
    extents = {"".join(concept.extent) for concept in fca.Lattice(context)}
    assert extents == {"1234", "123", "234", "23", "1", "4", ""}


def test_a_table_describes_alike_in_every_form():
    rows = [[1.0, "red"], [nan, None]]
    frame = pd.DataFrame(rows, columns=["size", "colour"])[["colour", "size"]]
    expected = [TABLE.describe(row) for row in rows]
    assert expected[0] == {"size": Interval(1, 1), "colour": "red"}
    for table in (rows, frame, frame.to_dict("records"), np.array(rows, object)):
        assert describe_all(TABLE, table) == expected


def test_a_limit_keeps_its_type_and_names_its_column():
    with pytest.raises(PatternLimitError, match=r"column 'log'.*lower max_length"):
        Product({"log": Sequences(max_fragments=2)}).describe(["abc"])


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: Sets().describe(3), "iterable of hashable items"),
        (lambda: Sets().describe([[1]]), "iterable of hashable items"),
        (lambda: Intervals().describe("3"), "needs a number"),
        (lambda: Intervals().describe((1, 2, 3)), "needs a number"),
        (lambda: Intervals().describe((2, 1)), "ends before it starts"),
        (lambda: Categories().describe(["a"]), "hashable label"),
        (lambda: Product([Sets()]), "needs a mapping"),
        (lambda: Product({"x": Sets}), "is a class"),
        (lambda: TABLE.describe([1]), "has 1 cells, not 2"),
        (lambda: TABLE.describe({"size": 1}), "'colour' is missing"),
        (lambda: TABLE.describe(["big", "red"]), "column 'size': Intervals needs a number"),
        (lambda: fca.PatternContext([[1, "red"]], TABLE).extent({"z": 1}), "no column 'z'"),
        (lambda: Projected(Sets(), 3), "a projection is a function"),
        (lambda: Discretize(["a"]), "list of numbers"),
        (lambda: Discretize([nan]), "list of numbers"),
        (lambda: Discretize({"z": [1]})(TABLE.top), "no column"),
        (lambda: Discretize([1])(frozenset()), "projects an interval"),
        (lambda: MaxWidth(-1), "at least 0"),
        (lambda: MaxSize(-1), "at least 0"),
        (lambda: MaxSize(1)(frozenset()), "sequence and graph patterns"),
    ],
)
def test_bad_input(action, message):
    with pytest.raises(PatternError, match=message):
        action()
