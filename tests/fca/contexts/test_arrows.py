import shutil
import subprocess

import numpy as np
import pytest

import fca


def test_arrows_follow_their_definition():
    def down(table):
        rows = [set(np.flatnonzero(row)) for row in table]
        return [
            [m not in g and all(m in h for h in rows if g < h) for m in range(table.shape[1])]
            for g in rows
        ]

    for seed in range(200):
        rng = np.random.default_rng(seed)
        table = rng.random(rng.integers(0, 8, 2)) < rng.random()
        arrows = fca.Context(table).arrows()
        assert arrows.down.tolist() == down(table)
        assert arrows.up.T.tolist() == down(table.T)
        assert np.array_equal(arrows.to_frame() == "↕", arrows.double)
        assert np.array_equal(arrows.to_frame() == "×", table)


def test_print_shows_the_corner_and_to_text_all():
    context = fca.Context([[1, 0], [0, 1]], ["日本", "a\nb"], ["wide", "m"])
    assert str(context) == "      wide  m\n日本  ×\na b         ×"
    large = fca.Context(np.ones((70, 50), bool))
    assert str(large).count("×") == 60 * 40
    assert str(large).endswith("…\nContext: 70 objects, 50 attributes")
    assert large.to_text().count("×") == 70 * 50
    assert str(fca.from_table({"mass": [1.5, None]})) == "   mass\n0  1.5\n1"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex")
def test_latex_compiles_and_keeps_text_as_text(tmp_path):
    names = ["[a]", "*50%_x", "$x_1$ & y"]
    arrows = fca.Context([[1, 0, 0], [1, 1, 0], [0, 0, 1]], names, names).arrows()
    assert r"\$x\_1\$" in arrows.to_latex()
    assert r"$x_1$\ \&\ y" in arrows.to_latex(math=True)
    tables = arrows.to_latex() + arrows.to_latex(math=True)
    tables += fca.from_table({"a#": [(1), None], "b": ["<b>", "^"]}).to_latex()
    (tmp_path / "t.tex").write_text(
        r"\documentclass{article}\usepackage{graphicx}\begin{document}" + tables + r"\end{document}"
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout
