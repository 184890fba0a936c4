import json
from datetime import date, datetime
from math import inf

import networkx as nx
import numpy as np
import pytest

from patterns import (
    ANY,
    BOTTOM,
    Graphs,
    Interval,
    PatternError,
    Sequences,
    Taxonomy,
    from_data,
    pattern_from_data,
    pattern_to_data,
    to_data,
)

VALUES = [None, True, 2**70, -inf, "007", (1, ("a",)), [1], frozenset([1, "1"]), {1: ANY}, BOTTOM]


@pytest.mark.parametrize("value", [*VALUES, date(2024, 2, 29), datetime.max, Interval(1, inf)])
def test_values_come_back_with_their_types(value):
    back = from_data(json.loads(json.dumps(to_data(value), allow_nan=False)))
    assert (back, type(back)) == (value, type(value))


def test_numpy_scalars_are_saved_as_python_values():
    assert json.dumps(to_data([np.int8(1), np.str_("a"), np.True_])) == '[1, "a", true]'


def test_an_unknown_class_is_refused():
    with pytest.raises(PatternError, match=r"complex cannot be saved: give .* encode and decode"):
        pattern_to_data(object(), 1j)


@pytest.mark.parametrize(
    "data", [{}, {"eval": "1"}, {"Sets": {"x": 1}}, {"set": [[]]}, {"date": 1}]
)
def test_damaged_data(data):
    with pytest.raises(PatternError, match="not a saved value"):
        from_data(data)


def test_the_saved_forms_of_the_first_release():
    runs = from_data({"Sequences": {"max_length": 2, "contiguous": True, "counts": True}})
    saved = [[["b"], 1], [["a"], 2], [["a", "b"], 1], [["b", "a"], 1]]
    assert pattern_from_data(runs, saved) == runs.describe("aba")
    graphs = from_data({"Graphs": {"max_edges": 2, "node_label": None}})
    saved = [[[[None, None, None], [[2, 1, None], [0, 1, None]], False], 1]]
    assert pattern_from_data(graphs, saved) == graphs.describe(nx.path_graph(3))
    assert from_data({"Taxonomy": {"parents": {"dict": [["a", "b"]]}}}) == Taxonomy({"a": "b"})


@pytest.mark.parametrize(
    ("structure", "data"),
    [
        (Sequences(), 3),
        (Sequences(), [[[], 1]]),
        (Sequences(), [[list(range(50)), 1]]),
        (Sequences(), [[["a"], 2]]),
        (Sequences(contiguous=True, counts=True), [[["a"], 10**12]]),
        (Graphs(), [[[["C", "C"], [], False], 1]]),
        (Graphs(), [[[["C", "C"], [[0, 5, None]], False], 1]]),
        (Graphs(), [[[[], [], False], 1]]),
        (Graphs(), [[[[["C"]], [], False], 1]]),
    ],
)
def test_damaged_patterns(structure, data):
    with pytest.raises(PatternError, match="not a saved pattern"):
        pattern_from_data(structure, data)
