import datetime
import decimal
import pickle

import numpy as np
import pandas
import pytest

import fca
from patterns import Categories, Dates, Intervals, Ordered, PatternError, Sets

FRAME = pandas.DataFrame(
    {
        "count": pandas.array([1, None, 3], "Int64"),
        "price": [decimal.Decimal("1.5"), None, 2],
        "code": ["1", "2", None],
        "tame": [True, None, False],
        "coat": pandas.Categorical(["fur", "down", None]),
        "size": pandas.Categorical(["S", None, "L"], ["S", "M", "L"], ordered=True),
        "seen": pandas.to_datetime(["2024-01-31", None, "2024-03-01"]),
        "born": [datetime.date(2020, 1, 1), None, datetime.date(2019, 1, 1)],
        "tags": [{"a", "b"}, None, ["b"]],
    },
    index=["hen", "dog", "cow"],
)


def test_each_type_of_column_gets_its_structure():
    assert list(fca.table_structure(FRAME).columns.values()) == [
        *[Intervals()] * 2,
        *[Categories()] * 3,
        Ordered(["S", "M", "L"]),
        *[Dates()] * 2,
        Sets(),
    ]


def test_a_missing_cell_meets_no_condition():
    context = fca.from_table(FRAME)
    assert context.conditions(context.intent(["dog"])) == ["code = 2", "coat = down"]
    assert context.extent({"size": ("S", "M"), "seen": ("2024-01-01", None)}) == ("hen",)
    assert pickle.loads(pickle.dumps(context)) == context


def test_kinds_overrule():
    kinds = {"a": "label", "b": [3, 2], "c": "skip", "d": Sets()}
    structure = fca.table_structure({"a": [1], "b": [2], "c": [3], "d": ["xy"]}, kinds)
    assert structure.columns == {"a": Categories(), "b": Ordered([3, 2]), "d": Sets()}


def test_arrays_and_rows():
    assert fca.from_table(np.array([[1, 2], [3, 4]])) == fca.from_table([[1, 2], [3, 4]])
    assert fca.count_concepts(fca.from_table(pandas.DataFrame(index=["g", "h"]))) == 1


@pytest.mark.parametrize(
    ("table", "kinds", "message"),
    [
        ("table.csv", None, "not a table"),
        (pandas.DataFrame([[1, 2]], columns=["a", "a"]), None, "'a' occurs twice"),
        ({"a": [1]}, {"b": "label"}, "no column 'b'"),
        ({"a": [1]}, {"a": "numbr"}, "no kind"),
        ({"a": ["x"]}, {"a": "number"}, "column 'a'.*needs a number"),
    ],
)
def test_bad_input(table, kinds, message):
    with pytest.raises((fca.InputError, PatternError), match=message):
        fca.from_table(table, kinds)
