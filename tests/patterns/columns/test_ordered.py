from datetime import date, datetime, timedelta, timezone

import numpy as np
import pandas
import pytest

from patterns import Dates, Ordered, PatternError, check_structure, from_data, to_data

SIZES = Ordered(["S", "M", "L"])


@pytest.mark.parametrize(
    ("structure", "values"),
    [(SIZES, ["L", "S", None, "M"]), (Dates(), [date(1815, 1, 2), None, "2024-01-01 10:00"])],
)
def test_laws_and_saving(structure, values):
    check_structure(structure, values)
    assert from_data(to_data(structure)) == structure


def test_every_form_of_a_moment_is_one_number():
    forms = [
        date(1970, 1, 2),
        "1970-01-02",
        np.datetime64("1970-01-02"),
        pandas.Timestamp("1970-01-02"),
        datetime(1970, 1, 2, 1, tzinfo=timezone(timedelta(hours=1))),
    ]
    assert set(map(Dates().to_number, forms)) == {86400}


def test_levels_that_are_numbers_are_not_taken_for_ranks():
    marks = Ordered([5, 1, 0])
    assert marks.describe(0) == (2, 2)
    assert marks.subsumes((5, 1), marks.describe(1))
    assert not marks.subsumes((5, 1), marks.describe(0))


def test_a_bound_between_levels_names_both():
    assert SIZES.to_text(0.5) == "(S | M)"


@pytest.mark.parametrize(
    "call",
    [
        lambda: Ordered("SML"),
        lambda: Ordered({"S", "M"}),
        lambda: Ordered(["S", "S"]),
        lambda: SIZES.describe("XL"),
        lambda: Dates().describe(5),
        lambda: Dates().describe("01/02/2024"),
    ],
)
def test_bad_input(call):
    with pytest.raises(PatternError):
        call()
