import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fca
from patterns import Categories, Intervals, Product, Sets, Taxonomy
from tests.reference import concepts as naive

SIZES = ["S", "M", "L"]
numbers = st.none() | st.integers(-3, 3) | st.sampled_from([0.5, 2.25, float("inf")])


def columns(context):
    return {name: list(context.extent([name])) for name in context.attributes}


def extents(context):
    return naive.extents_of_table(context.to_numpy()) - {frozenset()}


@given(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=7))
def test_the_interordinal_scale_has_the_extents_of_intervals(rows):
    structure = Product({"a": Intervals(), "b": Intervals()})
    scaled = fca.scale(fca.PatternContext(rows, structure), "interordinal")
    assert extents(scaled) == set(naive.concepts_of_values(rows, structure)) - {frozenset()}


@given(
    st.lists(
        st.tuples(
            numbers,
            st.sampled_from(["red", "blue", None]),
            st.sampled_from([True, False, None]),
            st.sets(st.sampled_from("abc")),
            st.sampled_from(["cat", "dog", "pet", "cow"]),
        ),
        min_size=1,
        max_size=6,
    )
)
def test_the_default_scales_keep_the_extents(rows):
    animals = Taxonomy({"cat": "pet", "dog": "pet", "pet": "animal", "cow": "animal"})
    parts = Intervals(), Categories(), Categories(), Sets(), animals
    structure = Product(dict(zip("vwxyz", parts, strict=True)))
    scaled = fca.scale(fca.PatternContext(rows, structure))
    assert extents(scaled) == set(naive.concepts_of_values(rows, structure)) - {frozenset()}


@pytest.mark.parametrize(
    ("scale", "expected"),
    [
        ("nominal", {"v = 1": [1], "v = 2": [3], "v = 10": [0]}),
        ("ordinal", {"v <= 1": [1], "v <= 2": [1, 3], "v <= 10": [0, 1, 3]}),
        ("reverse-ordinal", {"v >= 1": [0, 1, 3], "v >= 2": [0, 3], "v >= 10": [0]}),
        ("skip", {}),
        ("bins", {"v < 4": [1, 3], "4 <= v < 7": [], "v >= 7": [0]}),
        (fca.Bins([2]), {"v < 2": [1], "v >= 2": [0, 3]}),
        (fca.Bins(3, equal="count"), {"v < 2": [1], "2 <= v < 10": [3], "v >= 10": [0]}),
        (fca.Bins(1), {"v is known": [0, 1, 3]}),
        ({"even": lambda v: v % 2 == 0}, {"v: even": [0, 3]}),
        (fca.Context.from_sets({"1": "a", 2: "ab", 10: "", 4: "b"}), {"v: a": [1, 3], "v: b": [3]}),
    ],
)
def test_scales_of_numbers(scale, expected):
    assert columns(fca.scale({"v": [10, 1, None, 2]}, {"v": scale})) == expected


def test_scales_of_other_kinds():
    days = [datetime.date(2024, 1, 1), datetime.date(2024, 6, 1)]
    table = {"size": ["L", "S"], "day": days, "tame": [True, False], "sex": ["m", "f"]}
    context = fca.from_table({**table, "wild": [False, True]}, {"size": SIZES})
    scales = {"size": "ordinal", "day": fca.Bins(["2024-03-01"]), "wild": "plain"}
    assert columns(fca.scale(context, {**scales, "tame": "dichotomic", "sex": "dichotomic"})) == {
        "size <= S": [1],
        "size <= L": [0, 1],
        "day < 2024-03-01": [0],
        "day >= 2024-03-01": [1],
        "tame": [0],
        "not tame": [1],
        "sex = f": [1],
        "sex = m": [0],
        "wild": [1],
    }


@pytest.mark.parametrize(
    ("scales", "message"),
    [
        ("ordinal", "column 'v': it has no order"),
        ("dichotomic", "two values, not 3"),
        ("plain", "not true or false"),
        ("nominl", "is no scale"),
        ({"w": "nominal"}, "no column 'w'"),
        (fca.Context.from_sets({"S": "a"}), "no object for the value 'L'"),
    ],
)
def test_a_scale_that_does_not_suit(scales, message):
    with pytest.raises(fca.InputError, match=message):
        fca.scale({"v": SIZES}, scales)


def test_too_many_crosses(monkeypatch):
    monkeypatch.setattr("fca.contexts.operations.MAX_CROSSES", 1000)
    with pytest.raises(fca.LimitError, match="bins"):
        fca.scale({"v": range(100)})


def test_one_scale_for_all_columns_applies_where_it_suits():
    table = {"legs": [2, 4], "coat": ["down", "fur"], "age": [1, 3]}
    labels = ("coat = down", "coat = fur")
    assert fca.scale(table, fca.Bins(2)).attributes[:4] == ("legs < 3", "legs >= 3", *labels)
    scaled = fca.scale(table, {"legs": "skip"}, others="ordinal")
    assert scaled.attributes == (*labels, "age <= 1", "age <= 3")
    for wrong in (lambda: fca.scale(table, {"coat": "bins"}), lambda: fca.scale([["a"]], "bins")):
        with pytest.raises(fca.InputError, match="no order"):
            wrong()
