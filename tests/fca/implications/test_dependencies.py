import json
import random

import numpy as np
import pandas as pd
import pytest

import fca
from fca.implications.dependencies import experts
from patterns import Partitions
from tests.reference import dependencies as naive

TOWNS = pd.DataFrame(
    {"zip": [1, 1, 1, 2, 2, 3], "town": list("aaxbbb"), "n": range(6)}, index=list("pqrstu")
)


def random_rows(seed):
    draw = random.Random(seed)
    sizes = [draw.choice([1, 2, 2, 3, 5, 20]) for _ in range(draw.randint(1, 7))]
    cell = lambda size: None if draw.random() < 0.1 else draw.randrange(size)  # noqa: E731
    return [[cell(size) for size in sizes] for _ in range(draw.randint(1, 40))]


def assert_as_brute_force(found, rows, allowed=0, most=9):
    expected = {
        (premise, (conclusion,))
        for conclusion in range(len(rows[0]))
        for premise in naive.minimal_premises(rows, conclusion, allowed, most)
    }
    assert sorted(map(tuple, found)) == sorted(expected)
    assert sorted(found.keys) == sorted(naive.minimal_premises(rows, None, allowed, most))


@pytest.mark.parametrize(("allowed", "most"), [(0, 9), (0, 2), (2, 9), (1, 1)])
def test_against_brute_force(allowed, most, monkeypatch):
    monkeypatch.setattr(experts, "SAMPLED_ROWS", 3)
    for seed in range(40):
        rows = random_rows(seed)
        found = fca.functional_dependencies(rows, max_premise=most, max_violations=allowed)
        assert_as_brute_force(found, rows, allowed, most)
        counts = [naive.to_remove(rows, premise, then[0]) for premise, then in found]
        assert [len(found.violations(item)) for item in found] == counts
        assert found.to_frame()["violations"].tolist() == counts


def test_missing_cells_that_differ_in_a_frame_and_in_a_context():
    for seed in range(20):
        rows = random_rows(seed)
        distinct = [[object() if cell is None else cell for cell in row] for row in rows]
        for table in (rows, fca.from_table(rows)):
            assert_as_brute_force(fca.functional_dependencies(table, missing_equal=False), distinct)


def test_hashes_that_collide_change_nothing(monkeypatch):
    fresh = experts.ExactExpert._new_hashes
    monkeypatch.setattr(experts.ExactExpert, "_new_hashes", lambda self: fresh(self) & 63)
    monkeypatch.setattr(experts, "SAMPLED_ROWS", 2)
    for seed in range(20):
        rows = random_rows(seed)[:10]
        assert_as_brute_force(fca.functional_dependencies(rows), rows)


def test_more_columns_than_a_word_has_bits():
    rows = np.random.default_rng(0).integers(0, 3, (9, 70)).tolist()
    assert_as_brute_force(fca.functional_dependencies(rows, max_premise=1), rows, most=1)


def test_the_closures_are_the_extents_of_the_partitions():
    rows = random_rows(5)
    found = fca.functional_dependencies(rows)
    columns = fca.PatternContext(list(zip(*rows, strict=True)), Partitions())
    assert len(found) > 3
    for concept in fca.Lattice(columns, 1):
        assert found.closure(concept.extent) == concept.extent
    assert {concept.extent for concept in found.lattice(100)} == {
        found.closure(premise) for premise, _ in found
    }


def test_near_dependencies_name_their_rows(tmp_path):
    found = fca.functional_dependencies(TOWNS, max_violations=0.2)
    assert "zip -> town  (but for 1 row)" in str(found).splitlines()
    assert found.violations("zip -> town") == ("r",)
    for name in ("d.txt", "d.json"):
        found.save(tmp_path / name)
        assert fca.ImplicationSet.load(tmp_path / name) == found[:]


def test_refusals():
    for table, options, message in [
        (TOWNS[:0], {}, "no rows"),
        (TOWNS[[]], {}, "no columns"),
        (TOWNS, {"max_violations": 1.0}, "share below 1"),
        (TOWNS, {"max_premise": -1}, "whole number"),
        ({"a": [{}, {}]}, {}, "cannot be compared"),
    ]:
        with pytest.raises(fca.InputError, match=message):
            fca.functional_dependencies(table, **options)
    with pytest.raises(fca.LimitError, match="fewer columns"):
        fca.functional_dependencies(fca.Context.from_sets([[n] for n in range(10_001)]))
    wide = np.random.default_rng(0).integers(0, 2, (30, 14))
    with pytest.raises(fca.LimitError, match="Lower max_premise"):
        fca.functional_dependencies(wide, max_dependencies=50)
    assert len(fca.functional_dependencies(wide, max_premise=3, max_dependencies=50)) <= 50


# Desbordante's FDep gives these. Its HyFD gives 16,479 for credit-g, of which some do not hold,
# and 3,589 for mushroom.
PUBLIC = {"iris": 4, "breast-w": 19, "credit-a": 1099, "lymph": 2730, "credit-g": 15013}


@pytest.mark.parametrize("name", PUBLIC)
def test_public_tables(shared, name):
    frame = pd.read_csv(shared / "data" / "uci" / f"{name}.csv", dtype=str, keep_default_na=False)
    assert len(fca.functional_dependencies(frame)) == PUBLIC[name]


def test_the_command(command, tmp_path):
    TOWNS.rename_axis("name").to_csv(tmp_path / "t.csv")
    done = command("fca", "dependencies", "t.csv", "--draw", "d.svg")
    assert done.stdout.splitlines() == ["n -> zip", "n -> town", "# key: n"]
    assert "town" in (tmp_path / "d.svg").read_text()
    data = json.loads(
        command("fca", "dependencies", "t.csv", "--max-violations=1", "--json").stdout
    )
    near = {"premise": ["zip"], "conclusion": ["town"], "support": None, "violations": ["r"]}
    assert near in data["implications"]


def test_a_fuzzy_context_has_the_dependencies_of_its_table():
    table = {"a": [0, 0.5, 1, 1], "b": [1, 0, 0.5, 0.5], "c": [0, 0, 0, 1]}
    found = fca.functional_dependencies(fca.FuzzyContext(table))
    assert str(found) == "b -> a\na -> b"
