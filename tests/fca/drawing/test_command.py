import re
import subprocess
import sys

import pytest

import fca
from tests.reference.drawing import Picture


def named_support(message):
    return int(re.search(r"--min-support (\d+)", str(message))[1])


@pytest.fixture
def drawn(command, tmp_path):
    def draw(*arguments, note=""):
        done = command("fca", "draw", *arguments, "-o", "out.svg")
        assert (done.returncode, done.stdout) == (0, "")
        assert note in done.stderr if note else not done.stderr
        return Picture((tmp_path / "out.svg").read_text(encoding="utf-8"))

    return draw


def test_a_small_drawing_loads_nothing_heavy(instruments_file, instruments, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "fca", "draw", instruments_file]
    done = subprocess.run([*command, "-o", tmp_path / "a.svg"], capture_output=True, text=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"numba", "scipy", "matplotlib", "pandas", "graphviz", "numpy.random"}
    assert (tmp_path / "a.svg").read_text() == fca.draw(instruments).to_svg()


@pytest.mark.parametrize("limit", [1, 5, 17])
def test_the_named_support_is_the_least_that_fits(instruments, limit):
    context = instruments.context
    for source in (context, instruments):
        with pytest.raises(fca.LimitError) as raised:
            fca.draw(source, max_concepts=limit)
        support = named_support(raised.value)
        assert fca.count_concepts(context, support) <= limit
        assert fca.count_concepts(context, support - 1) > limit


def test_a_billion_concepts_are_refused_with_a_support_that_draws(
    command, drawn, boolean, tmp_path
):
    fca.write(boolean(30), tmp_path / "n.cxt")
    done = command("fca", "draw", "n.cxt", "-o", "out.svg", "--min-support", 1)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("fca: there are more than 3,000 concepts")
    assert not (tmp_path / "out.svg").exists()
    crowded = drawn("n.cxt", "--min-support", named_support(done.stderr), note="--overview 25")
    assert len(crowded.discs) == 466
    size = re.search(r"--overview (\d+)", done.stderr)[1]
    assert 1 < len(drawn("n.cxt", "--min-support", 1, "--overview", size).discs) <= 25


def test_the_aoc_poset_needs_no_lattice(drawn, boolean, tmp_path):
    fca.write(boolean(30), tmp_path / "n.cxt")
    assert len(drawn("n.cxt", "--aoc", "--effort", "0.1").discs) == 60


def test_a_saved_lattice_keeps_its_positions_when_it_is_cut(drawn, instruments, tmp_path):
    instruments.positions = [[place, -place] for place in range(len(instruments))]
    fca.write(instruments, tmp_path / "saved.json")
    centres = [centre for centre, _ in drawn("saved.json", "--min-support", 3).discs]
    assert len(centres) == fca.count_concepts(instruments.context, 3)
    assert centres == sorted(centres)


def test_a_column_becomes_pies(drawn, tmp_path):
    (tmp_path / "t.csv").write_text("name,flies,kind\nbat,X,mammal\nowl,X,bird\ncat,,mammal\n")
    picture = drawn("t.csv", "--classes", "kind", "--highlight", "flies", "--labels", "counts")
    assert picture.legend() == ["kind", "bird", "mammal"]
    assert [picture.label(place) for place in (0, 1)] == [([], ["3"]), (["flies"], ["2"])]
    assert picture.rims[0] != picture.rims[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "a.jpg"], ".svg, .html"),
        (["-o", "missing/a.svg"], "missing/a.svg"),
        (["-o", "a.svg", "--positions", "none.json"], "none.json"),
        (["-o", "a.svg", "--highlight", "tuba"], "tuba"),
        (["-o", "a.svg", "--classes", "family"], "family"),
    ],
)
def test_bad_input_gets_one_message(command, instruments_file, tmp_path, arguments, message):
    done = command("fca", "draw", instruments_file, *arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
    assert not list(tmp_path.iterdir())
