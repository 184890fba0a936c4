"""`fca draw` with no flag on whole tables, planted segments, and redrawing after an edit."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from harness import parser, print_header, print_row, timed
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

import fca

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.reference.drawing import Picture
from tests.reference.planted import likeness, planted

FONT, SETTER = FontProperties(family="DejaVu Sans", size=12), TextToPath()


def width_of(text):
    return SETTER.get_text_width_height_descent(text, FONT, ismath=False)[0]


def pictures(data):
    print_header("file", "concepts", "width", "height", "faults")
    for path in sorted([*(data / "uci").iterdir(), *(data / "fimi").iterdir()]):
        picture = Picture(fca.draw(fca.overview(fca.read(path))).to_svg())
        faults = ", ".join(picture.faults(width_of)) or "none"
        print_row(path.name, len(picture.discs), int(picture.width), int(picture.height), faults)


def times(data):
    def seconds(*arguments):
        command = [sys.executable, "-m", "fca", *arguments]
        return timed(partial(subprocess.run, command, check=True, capture_output=True), 3, 6)[1]

    print_header("file", "fca info, s", "to SVG, s", "ratio", "to PNG, s", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        for path in (data / "uci" / "adult.csv.gz", data / "fimi" / "retail.dat.gz"):
            info = seconds("info", path)
            drawn = [seconds("draw", path, "-o", f"{folder}/x.{kind}") for kind in ("svg", "png")]
            cells = [f"{x:.2f}" for ours in drawn for x in (ours, ours / info)]
            print_row(path.name, f"{info:.2f}", *cells)


def segments(_):
    print_header("columns", "segments", "found", "median likeness", "least likeness")
    for kinds in (["label"], ["label", "number"], ["number"]):
        best = []
        for seed in range(200, 206):
            table, wanted = planted(seed, kinds, overlapping=seed % 2)
            found = fca.overview(fca.from_table(table))
            best += [max(likeness(rows, concept.rows) for concept in found) for rows in wanted]
        figures = f"{np.median(best):.2f}", f"{min(best):.2f}"
        print_row(" and ".join(kinds), len(best), sum(x >= 0.7 for x in best), *figures)


def edits(_):
    print_header("concepts", "afresh, s", "like the earlier, s")
    for seed in range(3):
        table = np.random.default_rng(seed).random((20, 11)) < 0.42
        before = fca.draw(fca.Context(table))
        table[3, 4] ^= True
        after = fca.Context(table)
        fresh, like = (timed(partial(fca.draw, after, like=old))[1] for old in (None, before))
        print_row(fca.count_concepts(after), f"{fresh:.2f}", f"{like:.3f}")


def main():
    parts = {part.__name__: part for part in (pictures, times, segments, edits)}
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=parts)
    given = arguments.parse_args()
    for name in [given.only] if given.only else parts:
        parts[name](given.data)


if __name__ == "__main__":
    main()
