import math
import subprocess
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import fca
from tests.reference.drawing import SVG, Picture


@pytest.fixture(scope="module")
def table():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "home": random.choice(["own", "rent", "<free>"], 200),
            "job": random.choice(["50%_x", "none"], 200),
            "age": random.integers(18, 80, 200),
            "paid": random.choice(["yes", "no"], 200),
        }
    )
    frame.loc[frame.home == "<free>", "job"] = "none"
    return frame


def insets(diagram):
    """For each circle: its centre and radius, and each inner node's offset, class and texts."""
    for node in Picture(diagram.to_svg()).nodes:
        x, y, radius = Picture.numbers(node.find(f"{SVG}circle"), "cx", "cy", "r")
        inner = node.findall(f"{SVG}g/{SVG}g")
        centres = np.array([Picture.numbers(g.find(f"{SVG}circle"), "cx", "cy") for g in inner])
        texts = [[text.text for text in g.iter(f"{SVG}text")] for g in inner]
        yield (x, y), radius, centres - (x, y), [g.get("class") for g in inner], texts


def test_many_values_stand_on_an_arc_and_are_named_from_left_to_right():
    months = [f"m{n:02}" for n in range(12) for _ in range(n + 1)]
    context = fca.from_table({"month": months * 2, "shop": ["a"] * 78 + ["b"] * 78})
    diagram = fca.draw(context, nest=["shop", "month"], min_support=1)
    _, _, offsets, _, texts = next(insets(diagram))
    assert [texts[1 + at] for at in offsets[1:, 0].argsort()] == [[str(n)] for n in range(2, 26, 2)]
    assert np.ptp(offsets[1:, 1]) > np.ptp(offsets[:, 0]) / 5
    said = " ".join(Picture(diagram.to_svg()).legend())
    assert f"from left to right: month = {'; '.join(sorted(set(months)))}." in said


@pytest.mark.parametrize("seed", range(6))
def test_the_realised_nodes_are_the_concepts_of_both_parts(seed):
    crosses = np.random.default_rng(seed).random((9, 7)) < 0.55
    extents = {
        tuple(np.flatnonzero(crosses[:, list(columns)].all(axis=1)))
        for size in range(7)
        for columns in combinations(range(6), size)
    }
    diagram = fca.draw(fca.Context(crosses), nest=[[0, 1, 2], [3, 4, 5]], effort=0.3)
    realised = [
        (diagram.nesting.concept(outer, inner), texts[inner])
        for outer, (*_, classes, texts) in enumerate(insets(diagram))
        for inner, kind in enumerate(classes)
        if kind == "inner"
    ]
    assert sorted(tuple(concept.rows) for concept, _ in realised) == sorted(extents)
    assert all(texts == [str(concept.support)] for concept, texts in realised)


def test_inner_diagrams_are_alike_and_inside_circles_that_keep_apart(table):
    diagram = fca.draw(fca.from_table(table), nest=["home", ["job", "paid"]])
    circles = list(insets(diagram))
    for _, radius, offsets, *_ in circles:
        assert offsets == pytest.approx(circles[0][2], abs=0.02)
        assert np.hypot(*offsets.T).max() < radius - 6
    for (a, radius, *_), (b, *_) in combinations(circles, 2):
        assert math.dist(a, b) > 2 * radius


def test_a_node_that_an_implication_rules_out_is_faint(table):
    diagram = fca.draw(fca.from_table(table), nest=["home", "job"], classes=table.paid)
    outer = [concept.conditions for concept in diagram.nesting.outer]
    place = next(at for at, texts in enumerate(outer) if len(texts) == 1 and "free" in texts[0])
    *_, classes, texts = list(insets(diagram))[place]
    assert classes.count("inner") == 1
    assert texts[classes.index("inner")] == [str((table.home == "<free>").sum())]
    assert len(Picture(diagram.to_svg()).nodes[place].findall(f".//{SVG}path")) == 2


def test_named_objects_stand_once_each(instruments):
    names = instruments.context.attributes
    diagram = fca.draw(instruments, nest=[names[:3], names[3:]], max_names=None)
    written = [text for *_, texts in insets(diagram) for lines in texts for text in lines]
    assert sorted(written) == sorted(instruments.context.objects)
    assert set(names) <= set(Picture(diagram.to_svg()).texts)


def test_many_numbers_are_cut_into_ranges(table):
    picture = Picture(fca.draw(fca.from_table(table), nest=["age", "job"]).to_svg())
    assert len(picture.nodes) == 6
    assert "Cut into ranges: age." in picture.legend()


def test_a_scaled_column_is_named_as_a_whole(table):
    nesting = fca.draw(fca.scale(table[["home", "job"]]), nest=["home", "job"]).nesting
    assert (len(nesting.outer), len(nesting.inner)) == (5, 4)


def test_every_output_has_the_inner_diagrams(table, tmp_path, program):
    diagram = fca.draw(fca.from_table(table), nest=["home", "job"], classes=table.paid)
    count = str(((table.home == "own") & (table.job == "none")).sum())
    assert f">{count}<" in diagram.to_html()
    assert count in [text.get_text() for text in diagram.plot(Figure().subplots()).texts]
    for name in ("n.tex", "n.dot"):
        diagram.save(tmp_path / name)
    quietly = {"cwd": tmp_path, "check": True, "capture_output": True, "text": True}
    assert f">{count}<" in subprocess.run([program("dot"), "-Tsvg", "n.dot"], **quietly).stdout
    subprocess.run([program("pdflatex"), "-halt-on-error", "n.tex"], **quietly)
    assert count in subprocess.run([program("pdftotext"), "n.pdf", "-"], **quietly).stdout.split()


@pytest.mark.parametrize(
    ("nest", "message"),
    [
        ("home", "two parts"),
        (["home"], "two parts"),
        (["home", []], "at least"),
        (["home", "x"], "'x'"),
    ],
)
def test_bad_parts(table, nest, message):
    with pytest.raises(fca.InputError, match=message):
        fca.draw(fca.from_table(table), nest=nest)


def test_the_limit_counts_inner_nodes(table):
    with pytest.raises(fca.LimitError, match="5 × 4 = 20"):
        fca.draw(fca.from_table(table), nest=["home", "job"], max_concepts=19)
