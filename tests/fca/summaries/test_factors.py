import csv
import json
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import fca
from fca.summaries.factoring import board, covering
from tests.reference import grecond as naive


def random_tables(count):
    for seed in range(count):
        draw = np.random.default_rng(seed)
        table = draw.random(draw.integers(1, 16, 2)) < draw.choice([0.2, 0.5, 0.8])
        table[0, 0] = True
        yield table


@pytest.fixture(params=["dense", "sparse", "transposed"])
def form(request, monkeypatch):
    if request.param == "sparse":
        monkeypatch.setattr(board, "MAX_DENSE_CELLS", 0)
    if request.param == "transposed":
        monkeypatch.setattr(covering, "MAX_SEARCHED_COLUMNS", 0)
    return request.param


def product(found):
    return found.object_matrix.to_numpy() @ found.attribute_matrix.to_numpy()


@pytest.mark.parametrize("coverage", [0.6, 0.9, 1])
def test_few_true_concepts_cover_the_share(coverage, form):
    for table in random_tables(8 if form == "sparse" else 25):
        context = fca.Context(table)
        found = fca.factors(context, coverage)
        assert all(context.concept(concept.intent) == concept for concept in found)
        assert not (product(found) & ~table).any()
        assert product(found).sum() / table.sum() == found.coverage[-1] >= coverage - 1e-12
        assert (np.diff(found.coverage, 2, prepend=0) <= 1e-12).all()
        assert len(found) <= min(table.shape)
        if form != "transposed":
            assert len(found) <= naive.needed(naive.grecond(table), coverage)


def test_k_factors_cover_no_less_than_greconds():
    for table in random_tables(25):
        found = fca.factors(table, k=3)
        assert len(found) <= 3
        assert found.coverage[-1] >= naive.grecond(table)[:3][-1] - 1e-12


def test_planted_roles_are_found():
    draw = np.random.default_rng(0)
    roles = draw.random((8, 60)) < 0.2
    found = fca.factors((draw.random((300, 8)) < 0.2) @ roles)
    assert sorted(found.attribute_matrix.to_numpy().tolist()) == sorted(roles.tolist())


def test_a_table_of_numbers_and_labels():
    frame = pd.DataFrame({"age": range(20, 60), "home": ["rent"] * 10 + ["own"] * 30})
    found = fca.factors(frame)
    assert "home = rent" in found.crosses.attributes
    assert (product(found) == found.crosses.to_numpy()).all()
    assert found.to_frame()["new_crosses"].sum() == found.crosses.to_numpy().sum()
    assert found.plot(Figure().subplots()).lines[0].get_ydata()[-1] == 1
    assert set(found) <= set(found.lattice())


def test_chains_rank_the_objects(form):
    for table in random_tables(10):
        context = fca.Context(table)
        found, covered = fca.ordinal_factors(context, 3), np.zeros_like(table)
        for place, (chain, steps) in enumerate(zip(found, found.steps, strict=True)):
            assert all(lower < upper for upper, lower in pairwise(chain))
            assert all(context.concept(concept.intent) == concept for concept in chain)
            for row, rank in enumerate(found.ranks[:, place]):
                covered[row, list(sum(steps[:rank], ()))] = True
            assert covered.sum() / table.sum() == pytest.approx(found.coverage[place])
        assert not (covered & ~table).any()


def test_an_interordinal_scale_is_two_chains():
    found = fca.ordinal_factors({"$x$": range(6)}, 5, bins=None)
    assert (len(found), found.coverage[-1]) == (2, 1)
    ax = found.plot(Figure().subplots())
    labels = [*ax.get_xticklabels(), *ax.get_yticklabels()]
    assert {label.get_text() for label in labels} >= {"$x$ >= 3", "$x$ <= 3"}
    assert not any(label.get_parse_math() for label in labels)


def test_refusals(monkeypatch):
    for table, options, message in [
        ([[0, 0]], {}, "no crosses"),
        (pd.DataFrame(), {}, "no crosses"),
        ([[1]], {"coverage": 90}, "share above 0"),
        ([[1]], {"k": 0}, "whole number"),
    ]:
        with pytest.raises(fca.InputError, match=message):
            fca.factors(table, **options)
    monkeypatch.setattr(board, "MAX_COLUMN_PAIRS", 8)
    with pytest.raises(fca.LimitError, match="fewer columns"):
        fca.factors(np.ones((3, 3), bool))


def test_public_contexts(shared):
    with open(shared / "expected" / "factors.csv") as file:
        for row in list(csv.DictReader(file))[:4]:
            context = fca.read(shared / "data" / row["file"])
            assert len(fca.factors(context, 0.9)) <= int(row["ninety_percent"])
            assert len(fca.factors(context)) <= min(int(row["all"]), *context.shape)


def test_the_command(command, tmp_path):
    (tmp_path / "t.csv").write_text("name,a,b,c\nAnn,x,x,\nBo,x,x,x\nCy,,,x\n")
    done = command("fca", "factors", "t.csv", "--plot", "p.png", "--draw", "d.svg")
    assert done.stdout.splitlines() == ["66.7%  2  {a, b}", "100.0%  2  {c}"]
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    steps = json.loads(command("fca", "factors", "t.csv", "--ordinal", "-k1", "--json").stdout)
    assert [step["adds"] for step in steps] == [["a", "b"], ["c"]]
