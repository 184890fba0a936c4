import json
import random
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import fca
from fca.summaries.segments import searching
from fca.summaries.segments.measures import Quality
from patterns import Graphs, Sequences


def noise(seed, size, width=6):
    draw = np.random.default_rng(seed)
    labels = {f"c{at}": draw.choice(list("abc"), size) for at in range(width)}
    return pd.DataFrame(labels | {"x": draw.normal(50, 15, size).round()}), draw


def brute_force(frame, values, measure, depth):
    """The quality of each distinct extent of at most `depth` conditions, the best first."""
    single = [(frame[name] == cell).to_numpy() for name in frame for cell in set(frame[name])]
    qualities = {}
    for size in range(1, depth + 1):
        for parts in combinations(single, size):
            if (rows := np.all(parts, axis=0)).any():
                shift, share = values[rows].mean() - values.mean(), rows.mean()
                factor = {"binomial": share**0.5, "wracc": share, "mean_shift": rows.sum()}
                qualities[rows.tobytes()] = shift * factor[measure]
    return sorted(qualities.values(), reverse=True)


@pytest.mark.parametrize("measure", ["binomial", "wracc", "mean_shift"])
@pytest.mark.parametrize("is_number", [False, True])
def test_the_exact_top_is_that_of_brute_force(measure, is_number):
    for seed in range(4):
        frame, draw = noise(seed, 70, 4)
        values = draw.exponential(size=70) if is_number else draw.random(70) < 0.3
        frame, lower = frame.drop(columns="x"), seed == 3
        found = fca.subgroups(
            frame, values, 6, measure=measure, exact=True, min_support=1, lower=lower
        )
        expected = brute_force(frame, values * (-1.0 if lower else 1.0), measure, 3)[:6]
        assert [item.quality for item in found] == pytest.approx(expected)
        for item in found:
            assert found.context.concept(item.conditions) == item.concept
            assert item.lift == pytest.approx(values[item.concept.rows].mean() / values.mean())


@pytest.mark.parametrize("is_number", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_three_planted_subgroups_are_among_the_top_five(seed, is_number):
    frame, draw = noise(seed, 4000)
    planted = [
        (frame.c0 == "a") & (frame.c1 == "b"),
        (frame.c2 == "c") & (frame.x >= 60),
        (frame.c3 == "a") & (frame.c4 == "a") & (frame.c5 == "b"),
    ]
    inside = np.any(planted, axis=0)
    values = draw.normal(2 * inside) if is_number else draw.random(4000) < 0.1 + 0.6 * inside
    found = fca.subgroups(frame, values, 5)
    extents = [set(item.concept.rows) for item in found]
    for rows in (set(np.flatnonzero(flags)) for flags in planted):
        assert max(len(rows & extent) / len(rows | extent) for extent in extents) > 0.85
    assert all(len(a & b) <= len(a | b) / 2 for a, b in combinations(extents, 2))
    assert found[2].p_value <= 0.01


def test_noise_is_seldom_significant():
    hits = 0
    for seed in range(60):
        frame, draw = noise(seed, 150, 3)
        found = fca.subgroups(frame, draw.random(150) < 0.3, 1, max_conditions=2)
        hits += found[0].p_value < 0.05
    assert hits <= 6


@pytest.mark.parametrize("measure", ["binomial", "wracc"])
def test_the_bound_on_a_chance_holds(measure):
    values = np.array([0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 9.0])
    quality = Quality(measure, values)
    for size in range(1, 12):
        reached = np.array([quality.of(list(rows)) for rows in combinations(range(12), size)])
        for value in np.unique(reached[reached > 0]):
            assert (reached >= value).mean() <= quality.chance(value, 1) < 1


def test_classes_and_gaps():
    frame = pd.DataFrame({"x": range(90), "kind": np.repeat(list("abc"), 30)})
    frame.loc[[0, 1], "kind"] = None
    found = fca.subgroups(frame, "kind", 3, bins=None)
    assert sorted((item.label, item.size, item.rate) for item in found) == [
        ("a", 28, 1),
        ("b", 30, 1),
        ("c", 30, 1),
    ]
    assert fca.subgroups(frame, "kind", 1, label="c")[0].conditions == ["x >= 60"]
    assert found.to_frame().columns.tolist()[:4] == ["conditions", "size", "label", "rate"]
    assert "kind = b: 100%" in fca.draw(found.lattice()).to_svg()


def test_an_attribute_as_the_target():
    baskets = fca.Context.from_sets([["tea", "jam"]] * 20 + [["tea"], ["egg"]] * 20)
    [best] = fca.subgroups(baskets, "jam")
    assert (best.conditions, best.rate, best.lift) == (["tea"], 0.5, 1.5)


def test_sequences_and_graphs():
    draw = random.Random(0)
    words = ["".join(draw.choices("abcd", k=8)) for _ in range(200)]
    context = fca.PatternContext(words, Sequences(3, contiguous=True))
    has = ["ab" in word for word in words]
    assert fca.subgroups(context, has)[0].concept.rows == np.flatnonzero(has).tolist()
    graphs = [nx.cycle_graph(3 + at % 3) for at in range(30)]
    best = fca.subgroups(fca.PatternContext(graphs, Graphs(3)), [len(g) == 3 for g in graphs])[0]
    assert best.concept.rows == list(range(0, 30, 3))


def test_refusals(monkeypatch):
    frame = pd.DataFrame({"x": [1, 2, 3], "same": 7, "gone": None, "far": [1, 2, np.inf]})
    for table, target, options, message in [
        (frame, "same", {}, "always 7"),
        (frame, "gone", {}, "missing in every row"),
        (frame, "far", {}, "infinite"),
        (frame, "y", {}, "no column 'y'; there are x, same"),
        (frame[:0], "x", {}, "no rows"),
        (frame[["x"]], "x", {}, "no column but"),
        (frame, [0, 1], {}, "2 values for 3"),
        (frame, "x", {"label": 5}, "never 5"),
        (frame, "x", {"measure": "best"}, "binomial"),
    ]:
        with pytest.raises(fca.InputError, match=message):
            fca.subgroups(table, target, **options)
    monkeypatch.setattr(searching, "MAX_WORK", 50_000)
    table, draw = noise(0, 200)
    values = draw.random(200) < 0.5
    with pytest.raises(fca.LimitError, match="max_conditions=2"):
        fca.subgroups(table, values)
    assert len(fca.subgroups(table, values, max_conditions=2)) == 10


def test_the_command(command, tmp_path):
    frame = pd.DataFrame({"age": range(20, 100), "town": ["a", "b"] * 40})
    frame.assign(spent=(frame.age < 40) * 10 + frame.age % 3).to_csv(
        tmp_path / "t.csv", index=False
    )
    arguments = "subgroups", "t.csv", "--target", "spent", "--columns", "age", "--bins", 4
    [best] = json.loads(command("fca", *arguments, "-k1", "--json", "--draw", "s.svg").stdout)
    assert (best["conditions"], best["size"]) == (["age <= 40"], 21)
    assert best["p_value"] < 0.05
    assert "mean spent" in (tmp_path / "s.svg").read_text()
