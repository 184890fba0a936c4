from itertools import chain

import numpy as np
import pandas as pd
import pytest

import fca
from tests.reference.drawing import Picture

PAGE = 1000


@pytest.fixture(scope="module")
def table():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({f"measure {at}": random.normal(50, 15, 3100).round() for at in range(3)})
    frame["housing"] = np.where(
        frame["measure 0"] < 40, "rent", random.choice(["own", "free"], 3100)
    )
    frame["purpose"] = random.choice(["radio or television", "new car", "business"], 3100)
    frame["class"] = np.where(frame["measure 1"] + random.normal(0, 9, 3100) > 60, "bad", "good")
    return frame


@pytest.fixture
def drawn(command, table, tmp_path):
    table.to_csv(tmp_path / "t.csv", index=False)

    def draw(*arguments):
        done = command("fca", "draw", "t.csv", *arguments, "-o", "t.svg")
        assert done.returncode == 0, done.stderr
        return Picture((tmp_path / "t.svg").read_text(encoding="utf-8")), done.stderr

    return draw


@pytest.mark.parametrize("k", [1, 2, 10, 25, 50])
def test_an_overview_fits_a_page_and_nothing_overlaps(table, faults, k):
    found = fca.overview(fca.from_table(table), k)
    picture = Picture(fca.draw(found).to_svg())
    assert faults(found) == set()
    assert picture.width <= PAGE
    for place, concept in enumerate(found):
        *conditions, size = chain(*picture.label(place))
        assert ", ".join(conditions) == ", ".join(found.definitions[concept])
        assert f"{concept.support:,}" in size
    assert found.caption in " ".join(picture.legend())


@pytest.mark.parametrize("name", ["uci/credit-g.csv", "uci/vote.csv", "fimi/chess.dat"])
def test_real_tables_fit_a_page(shared, faults, name):
    found = fca.overview(fca.read(shared / "data" / name))
    assert faults(found) == set()
    assert Picture(fca.draw(found).to_svg()).width <= PAGE


def test_with_no_flag_the_overview_is_drawn_and_the_advice_works(drawn):
    picture, note = drawn()
    assert "overview" in note
    assert "more than 3,000" in " ".join(picture.legend())
    assert 15 <= len(picture.discs) <= 25
    assert "--top 25 --bins 4" in note
    best, _ = drawn("--top", 25, "--bins", 4)
    assert len(best.discs) == 25


def test_classes_choose_the_overview(drawn):
    picture, _ = drawn("--classes", "class")
    assert any(text.startswith("measure 1 >=") for text in picture.texts)
    assert picture.legend()[:3] == ["class", "bad", "good"]


def test_a_neighbourhood_marks_its_concept(drawn, table):
    picture, _ = drawn("--columns", "housing,purpose", "--around", "housing = rent")
    assert len(picture.discs) == 5
    assert [rim == picture.rims[0] for rim in picture.rims] == [True, False, True, True, True]
    assert picture.label(1)[0][0] == "housing = rent"


def test_nest_is_given_twice(drawn):
    assert len(drawn("--nest", "housing, class", "--nest", "purpose")[0].nodes) == 13


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--nest", "housing"], "twice"),
        (["--by", "support"], "needs --top"),
        (["--aoc", "--overview", 5], "--aoc or --overview"),
        (["--aoc"], "--overview 25 in the place of --aoc"),
    ],
)
def test_refusals(command, drawn, flags, message):
    done = command("fca", "draw", "t.csv", *flags, "-o", "t.svg")
    assert done.returncode == 2
    assert message in done.stderr


def test_python_takes_what_the_command_takes(instruments):
    iceberg = fca.Lattice(instruments.context, 3)
    for source in (instruments, instruments.context):
        assert len(fca.draw(source, min_support=3).positions) == len(iceberg)
    name = instruments.context.objects[0]
    having = [concept for concept in instruments if name in concept.extent]
    by_name = fca.draw(instruments, highlight=[name]).to_svg()
    assert by_name == fca.draw(instruments, highlight=having).to_svg()
    with pytest.raises(fca.InputError, match="'Frog'"):
        fca.draw(instruments, highlight="Frog")


def test_formulas_are_set_only_when_asked():
    context = fca.Context([[1]], ["a_b"], ["$x_1$"])
    assert "$x_1$" not in fca.draw(context).to_tikz()
    assert all(text in fca.draw(context, math=True).to_tikz() for text in ("{$x_1$}", r"a\_b"))
