import subprocess

import pytest

import fca
from patterns import Sketch
from tests.reference.drawing import SVG, Picture


class Boxes:
    def describe(self, point):
        return (*point, *point)

    def meet(self, a, b):
        return (*map(min, a[:2], b[:2]), *map(max, a[2:], b[2:]))

    def sketch(self, box):
        left, bottom, right, top = box
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        return Sketch(areas=[corners], dashed=[corners[::2]], dots=[(left, top, "$%")])


@pytest.fixture
def boxes():
    return fca.Lattice(fca.PatternContext({"a": (0, 0), "b": (4, 1), "c": (1, 2)}, Boxes()))


def test_sketches_share_one_scale_and_replace_the_conditions(boxes):
    picture = Picture(fca.draw(boxes).to_svg())
    widths = {}
    for concept, node in zip(boxes, picture.nodes, strict=True):
        if concept.support:
            corners = node.findall(f".//{SVG}polygon")[-1].get("points").split()
            xs = [float(corner.split(",")[0]) for corner in corners]
            widths[concept.intent[2] - concept.intent[0]] = max(xs) - min(xs)
    assert widths == pytest.approx({side: side * widths[4] / 4 for side in (0, 1, 3, 4)}, abs=0.2)
    assert set(picture.texts) == {"a", "b", "c", "$%"}
    assert "polygon" not in fca.draw(boxes, labels="reduced").to_svg()


def test_every_output_takes_sketches(boxes, tmp_path, program):
    diagram = fca.draw(boxes)
    for name in ("s.tex", "s.dot", "drawn.pdf"):
        diagram.save(tmp_path / name)
    quietly = {"cwd": tmp_path, "check": True, "capture_output": True, "text": True}
    subprocess.run([program("pdflatex"), "-halt-on-error", "s.tex"], **quietly)
    shown = [[program("pdftotext"), name, "-"] for name in ("s.pdf", "drawn.pdf")]
    for command in (*shown, [program("dot"), "-Tsvg", "s.dot"]):
        assert subprocess.run(command, **quietly).stdout.count("$%") == len(boxes) - 1


@pytest.mark.parametrize("given", ["<svg/>", Sketch(dots=[1, 2]), Sketch(lines=[[(0, 1e999)]])])
def test_a_wrong_sketch_names_its_method(boxes, monkeypatch, given):
    monkeypatch.setattr(Boxes, "sketch", lambda *_: given)
    with pytest.raises(fca.InputError, match=r"Boxes\.sketch"):
        fca.draw(boxes)
