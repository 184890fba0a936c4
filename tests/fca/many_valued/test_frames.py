"""Frames of other libraries, and columns of the rarer types."""

import json
from datetime import date, time, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import fca
import patterns

COLUMNS = {
    "count": [2**60 + 1, None, 2**60],
    "price": [Decimal("10.50"), Decimal("9.25"), None],
    "wait": [timedelta(hours=10), None, timedelta(days=2)],
    "day": [date(2024, 1, 2), None, date(2023, 1, 2)],
    "coat": ["fur", None, "down"],
    "tame": [True, None, False],
    "tags": [["a", "b"], None, ["b"]],
}
KINDS = ["number", "number", "duration", "date", "label", "cross", "set"]
MAKERS = {
    "polars": pl.DataFrame,
    "lazy polars": pl.LazyFrame,
    "arrow": pa.table,
    "arrow batch": pa.record_batch,
    "pandas on arrow": lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_any_frame_is_read_by_name(make):
    assert fca.column_kinds(make(COLUMNS)) == dict(zip(COLUMNS, KINDS, strict=True))
    context = fca.from_table(make(COLUMNS))
    assert context.conditions(context.intent([0, 2])) == [
        f"count >= {2**60}",
        f"count <= {2**60 + 1}",
        "wait >= 10:00:00",
        "wait <= 2 days",
        "day >= 2023-01-02",
        "day <= 2024-01-02",
        "tags has b",
    ]
    assert context.extent({"price": (10, 11)}) == (0,)
    assert fca.PatternContext(make(dict(reversed(COLUMNS.items()))), context.structure) == context
    crosses = fca.Context(make({"b": [True, False], "a": [1, 1]}))
    assert crosses == fca.Context([[1, 1], [0, 1]], None, ["b", "a"])


def test_levels_and_an_index_come_along():
    sizes = pd.DataFrame({"size": pd.Categorical(["L", "S"], ["S", "L"], True)}, ["g", "h"])
    enum = pl.DataFrame({"size": ["L", "S"]}, {"size": pl.Enum(["S", "L"])})
    table = pa.Table.from_pandas(sizes)
    for frame in enum, table, table.to_pandas(types_mapper=pd.ArrowDtype):
        assert fca.column_kinds(frame) == {"size": ["S", "L"]}
    assert fca.from_table(table) == fca.from_table(sizes)


def test_a_name_twice_in_arrow():
    with pytest.raises(fca.InputError, match="'a' occurs twice: as column 1 and as column 2"):
        fca.from_table(pa.table([[1], [2]], names=["a", "a"]))


def test_rarer_columns_are_ordered_and_saved(tmp_path):
    frame = pd.DataFrame(
        {
            "wait": pd.to_timedelta([30, 100, None], "s"),
            "month": pd.period_range("2024-09", periods=3, freq="M"),
            "age": pd.cut([5, 30, 200], [0, 9, 100, np.inf]),
        }
    )
    context = fca.from_table(frame)
    assert context.conditions(context.intent([0, 1])) == [
        *["wait >= 0:00:30", "wait <= 0:01:40", "month >= 2024-09-01", "month <= 2024-10-01"],
        *["age >= (0.0, 9.0]", "age <= (9.0, 100.0]"],
    ]
    fca.write(context, tmp_path / "a.json")
    assert fca.read(tmp_path / "a.json") == context


@pytest.mark.parametrize(
    "value",
    [
        *[Decimal("1.10"), time(8, 30), pd.Timedelta(-1.5, "s"), np.timedelta64(90, "m")],
        *[pd.Period("2024Q3"), pd.Period("2024-01-03", "W"), pd.Interval(0, 1, "left")],
        pd.Interval(pd.Timestamp("2024"), pd.Timestamp("2025")),
    ],
    ids=repr,
)
def test_rarer_values_are_saved(value):
    assert patterns.from_data(json.loads(json.dumps(patterns.to_data(value)))) == value


@pytest.mark.parametrize(
    "rows",
    [
        {7: ["tea", None, np.nan, "jam"], 8: "tea", 9: None},
        pd.Series([("tea", pd.NA, "jam"), "tea", np.nan], [7, 8, 9]),
        pd.DataFrame([["tea", "jam"], ["tea", None], [None, None]], [7, 8, 9]),
    ],
)
def test_sets_with_gaps_and_lone_strings(rows):
    expected = fca.Context([[1, 1], [0, 1], [0, 0]], [7, 8, 9], ["jam", "tea"])
    assert fca.Context.from_sets(rows) == expected


def test_a_string_is_one_attribute_except_in_shorthand():
    assert fca.Context.from_sets({1: "tea"}).attributes == ("tea",)
    assert fca.Context.from_sets(pl.Series(["gin", "tea"])).attributes == ("gin", "tea")
    assert fca.Context.from_sets(["ab", "ac"]).attributes == ("a", "b", "c")
    assert fca.Context.from_sets(["BA"], "ABC").intent([0]) == ("A", "B")
    assert fca.Context.from_sets(["gin"], ["gin"]).intent([0]) == ("gin",)
    assert fca.Context.from_sets([[2.5, np.nan, 1.5, 0.5]]).attributes == (0.5, 1.5, 2.5)


@pytest.mark.parametrize(
    "words",
    [
        ["gin"],
        ["gin", "hops", "chips"],
        ["gin", "tv"],
        ["ox", ""],
        ["AT", "DE", "NO"],
        ["pdf", "png", "jpg"],
        ["tea", "eat"],
    ],
)
def test_words_whose_letters_are_in_order_stay_whole(words):
    found = fca.Context.from_sets(dict(enumerate(words)))
    assert set(found.attributes) == set(words) - {""}


@pytest.mark.parametrize(
    "rows",
    [
        ["ac"],
        ["ab", "ae"],
        ["fs", "fh"],
        ["x", "xyz", ""],
        ["acik", "bdeh"],
        ["ab", "xy"],
        ["ba", "ca", "cb"],
    ],
)
def test_shorthand_is_split_unless_it_is_a_column_of_a_frame(rows):
    assert set(fca.Context.from_sets(rows).attributes) == set("".join(rows))
    assert set(fca.Context.from_sets(pd.Series(rows)).attributes) == set(rows) - {""}
