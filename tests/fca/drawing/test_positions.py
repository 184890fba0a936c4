import numpy as np
import pytest

import fca
from fca.drawing.positions import arranged

VERSION_1 = """{"format": "fca-positions", "version": 1, "nodes": [
 {"intent": ["b", "a"], "x": 0, "y": 0}, {"intent": ["b"], "x": 30.5, "y": 50},
 {"intent": [], "x": 0, "y": 100}, {"intent": ["a"], "x": -40, "y": 60}]}"""
SQUARE = fca.Lattice(fca.Context.from_sets(["a", "a", "b"]))


def shape(points):
    return (points - points[0]) / np.ptp(points[:, 1])


def test_version_1_is_read(tmp_path):
    (tmp_path / "p.json").write_text(VERSION_1)
    expected = [[0, 100], [-40, 60], [30.5, 50], [0, 0]]
    assert fca.load_positions(SQUARE, tmp_path / "p.json").tolist() == expected


def test_saved_positions_survive_another_order_and_a_higher_support(instruments, tmp_path):
    points, context = fca.layout(instruments), instruments.context
    fca.save_positions(instruments, points, tmp_path / "p.json")
    by_intent = {frozenset(c.intent): p for c, p in zip(instruments, points.tolist(), strict=True)}
    turned = fca.Context(context.to_numpy()[::-1, ::-1], None, context.attributes[::-1])
    for other in (fca.Lattice(turned), fca.Lattice(turned, 3)):
        loaded = fca.load_positions(other, tmp_path / "p.json")
        assert loaded.tolist() == [by_intent[frozenset(concept.intent)] for concept in other]


@pytest.mark.parametrize("unit", [1e-3, 1, 1e4])
def test_given_positions_keep_their_shape_in_any_unit(instruments, faults, unit):
    points = unit * fca.layout(instruments, "additive")
    assert shape(fca.draw(instruments, positions=points).positions) == pytest.approx(shape(points))
    assert faults(instruments, positions=points) == set()


def test_a_lattice_brings_its_own_positions_unless_a_method_is_named(instruments):
    automatic = fca.draw(instruments).positions
    instruments.positions = fca.layout(instruments, "layered")
    assert shape(fca.draw(instruments).positions) == pytest.approx(shape(instruments.positions))
    assert fca.draw(instruments, method="auto").positions.tolist() == automatic.tolist()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a file of saved positions"),
        ("[1]", "not a file of saved positions"),
        ("[" * 100_000, "not a file of saved positions"),
        (VERSION_1.replace('"x"', '"u"'), "there is no 'x'"),
        (VERSION_1.replace('"version": 1', '"version": 2'), "version 2"),
        (VERSION_1.replace('["b"]', '["c"]'), "no position for"),
        (VERSION_1.replace("100", "55"), "must lie higher"),
        (VERSION_1.replace("100", "NaN"), "finite"),
        (VERSION_1.replace('-40, "y": 60', '30.5, "y": 50'), "same position"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    (tmp_path / "p.json").write_text(content)
    with pytest.raises(fca.InputError, match=message):
        fca.draw(SQUARE, positions=tmp_path / "p.json")


def conexp_file(path, figures):
    """A .cex of SQUARE's context, with nodes given as (attribute identifiers, x, y)."""
    fca.write(SQUARE.context, path)
    nodes = "".join(
        f'<LineDiagramFigure Type="Concept"><FigureCooords><Point2D x="{x}" y="{y}" />'
        "</FigureCooords><Intent>"
        + "".join(f'<HasAttribute AttributeIdentifier="{one}" />' for one in intent)
        + "</Intent></LineDiagramFigure>"
        for intent, x, y in figures
    )
    diagram = f"<LineDiagram><ConceptFigures>{nodes}</ConceptFigures></LineDiagram>"
    lattices = f"<Lattices><Lattice>{diagram}</Lattice></Lattices>"
    path.write_text(path.read_text().replace("<Lattices />", lattices))
    return path


FIGURES = [("01", 5, 120), ("1", -30, 70), ("", 0, 0), ("0", 44.5, 50)]


def test_a_diagram_of_conexp_comes_along(tmp_path):
    path = conexp_file(tmp_path / "a.cex", FIGURES)
    lattice = fca.Lattice(fca.read(path))
    assert fca.load_positions(lattice, path).tolist() == [
        [0, 0],
        [44.5, -50],
        [-30, -70],
        [5, -120],
    ]
    assert arranged(lattice, path).tolist() == fca.load_positions(lattice, path).tolist()


@pytest.mark.parametrize(
    ("figures", "message"),
    [
        ([], "no arranged diagram"),
        (FIGURES[1:], "no position for"),
        ([("7", 0, 0)], "damaged"),
        ([("", "left", 0)], "damaged"),
    ],
)
def test_a_diagram_of_conexp_that_does_not_suit(tmp_path, figures, message):
    path = conexp_file(tmp_path / "a.cex", figures)
    with pytest.raises(fca.InputError, match=message):
        fca.load_positions(fca.read(path), path)
    assert arranged(fca.Lattice(fca.read(path)), path) is None


@pytest.mark.parametrize("name", ["conexp-clj_ForumRomanum.cex", "conexp_docTest.cex"])
def test_diagrams_that_conexp_saved(shared, name):
    path = shared / "data" / "formats" / name
    lattice = fca.Lattice(fca.read(path))
    drawn = fca.draw(lattice, positions=path).positions
    assert shape(drawn) == pytest.approx(shape(fca.load_positions(lattice, path)))
