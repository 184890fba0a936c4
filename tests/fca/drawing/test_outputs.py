import json
import pickle
import subprocess
from xml.etree import ElementTree

import matplotlib.image
import pytest
from matplotlib.figure import Figure

import fca
from fca.drawing.outputs.tikz import to_document
from fca.drawing.scene import Scene, Text
from tests.reference.drawing import AWKWARD_NAMES, SVG, Picture

EXTENSIONS = ["svg", "html", "png", "pdf", "tex", "tikz", "dot", "gv"]


@pytest.fixture(scope="module")
def diagram(awkward):
    """Awkward names at the nodes and in the legend, with every kind of mark."""
    return fca.draw(awkward, classes=AWKWARD_NAMES, size="support", highlight=[0, 1])


@pytest.fixture(scope="module")
def texts(diagram):
    return sorted(Picture(diagram.to_svg()).texts)


def run(*command, cwd=None):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", cwd=cwd)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[-2000:]
    return done.stdout


def words_of_pdf(program, path):
    return run(program("pdftotext"), "-layout", path, "-").split()


def test_svg_has_the_names_as_typed(awkward, texts):
    assert {*awkward.context.objects, *awkward.context.attributes} <= set(texts)


def test_tikz_compiles_to_one_page_with_the_same_texts(diagram, texts, program, tmp_path):
    diagram.save(tmp_path / "a.tex")
    assert "(1 page" in run(program("pdflatex"), "-halt-on-error", "a.tex", cwd=tmp_path)
    assert sorted(words_of_pdf(program, tmp_path / "a.pdf")) == texts
    assert diagram.to_tikz() in (tmp_path / "a.tex").read_text()


def test_all_that_tex_accepts_compiles(program, tmp_path):
    def accepted(letter):
        try:
            to_document(Scene(10, 10, (), (), (Text(0, 0, letter, "legend"),)))
        except fca.InputError:
            return False
        return True

    blocks = [(32, 0x21C), (0x390, 0x3CA), (0x2010, 0x2040), (0x2190, 0x2195), (0x2200, 0x22A6)]
    letters = "".join(filter(accepted, (chr(c) for block in blocks for c in range(*block))))
    assert set("éßłα≤⊥") <= set(letters) and not accepted("猫")
    names = [letters[start : start + 20] for start in range(0, len(letters), 20)]
    lattice = fca.Context([[1] * len(names)], ["g"], names)
    fca.draw(lattice, tmp_path / "a.tex", max_names=None, color="support")
    run(program("pdflatex"), "-halt-on-error", "a.tex", cwd=tmp_path)


def test_dot_draws_the_same_graph_and_texts(awkward, diagram, texts, program, tmp_path):
    diagram.save(tmp_path / "a.dot")
    drawn = ElementTree.fromstring(run(program("dot"), "-Tsvg", tmp_path / "a.dot"))
    assert sorted(text.text for text in drawn.iter(f"{SVG}text")) == texts
    graph = json.loads(run(program("dot"), "-Tdot_json", tmp_path / "a.dot"))
    assert [(edge["tail"], edge["head"]) for edge in graph["edges"]] == list(awkward.edges)
    assert len(graph["objects"]) == len(awkward)
    assert diagram.to_graphviz().source == (tmp_path / "a.dot").read_text()


def test_pdf_has_the_same_texts(diagram, texts, program, tmp_path):
    diagram.save(tmp_path / "a.pdf")
    assert sorted(words_of_pdf(program, tmp_path / "a.pdf")) == texts


def test_png_has_each_node_where_the_svg_has_it(instruments, tmp_path):
    diagram = fca.draw(instruments, color="support")
    diagram.save(tmp_path / "a.png")
    pixels, picture = matplotlib.image.imread(tmp_path / "a.png"), Picture(diagram.to_svg())
    zoom = pixels.shape[1] / picture.width
    for ((x, y), _), fill in zip(picture.discs, picture.fills, strict=True):
        assert matplotlib.colors.to_hex(pixels[round(y * zoom), round(x * zoom)]) == fill


def test_an_axes_gets_plain_text(awkward):
    ax = Figure().subplots()
    fca.draw(awkward, ax)
    assert {text.get_text() for text in ax.texts} >= set(AWKWARD_NAMES)
    assert not any(text.get_parse_math() for text in ax.texts)
    assert len(ax.collections[0].get_segments()) == len(awkward.edges)


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_files_are_the_same_each_time_and_after_pickling(diagram, extension, tmp_path):
    first, second = tmp_path / f"a.{extension}", tmp_path / f"b.{extension.upper()}"
    diagram.save(first)
    pickle.loads(pickle.dumps(diagram)).save(second)
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize("size", [0, 1])
def test_the_smallest_orders_draw(instruments, size, extension, tmp_path):
    fca.draw(instruments.suborder(range(size)), tmp_path / f"a.{extension}", color="support")
    assert (tmp_path / f"a.{extension}").stat().st_size


def test_a_failure_leaves_the_old_file(tmp_path):
    (tmp_path / "a.tex").write_text("old")
    with pytest.raises(fca.InputError, match="猫"):
        fca.draw(fca.Context([[1]], ["猫"]), tmp_path / "a.tex")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_jupyter_shows_a_small_lattice_and_names_a_large_one(instruments, boolean):
    assert instruments._repr_mimebundle_()["image/svg+xml"] == fca.draw(instruments)._repr_svg_()
    assert list(fca.Lattice(boolean(10))._repr_mimebundle_()) == ["text/plain"]
