"""Write gallery.md and draw its pictures: `python docs/make_gallery.py`."""

import shlex
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parent

# The name of the picture, its heading, what it shows, and the arguments of `fca draw`.
PICTURES = [
    (
        "instruments",
        "The default",
        "Each attribute is written once, above its node, and each object once, below its node.",
        "examples/instruments.csv",
    ),
    (
        "additive",
        "An additive layout",
        "Each attribute has one vector, so three independent attributes make a cube.",
        "examples/lights.csv --layout additive",
    ),
    (
        "layered",
        "A layered layout, with a highlight",
        "The nodes in red are the concepts that have the piano.",
        "examples/instruments.csv --layout layered --highlight piano",
    ),
    (
        "patterns",
        "A table of numbers",
        "A pattern concept shows the conditions that none of its parents has.",
        "examples/tents.csv",
    ),
    (
        "shares",
        "Class shares",
        "An iceberg, without a bottom. The column `verdict` is left out and fills the nodes.",
        "examples/pizzas.csv --min-support 3 --classes verdict --size support --labels counts",
    ),
    (
        "stability",
        "Colour by an index",
        "The darker a concept, the less it depends on any one object.",
        "examples/quadrilaterals.csv --color stability",
    ),
    (
        "aoc",
        "The AOC-poset",
        "Only the concepts that bring an object or an attribute.",
        "examples/instruments.csv --aoc",
    ),
    (
        "credit-overview",
        "An overview",
        "The lattice of 4,000 loans is too large, so a few telling concepts are drawn.",
        "examples/credit.csv",
    ),
    (
        "credit-nested",
        "A nested line diagram",
        "Ranges of income within each kind of housing, with the shares of the outcomes.",
        "examples/credit.csv --nest housing --nest income --classes outcome",
    ),
]


def main():
    page = ["# Gallery\n\n`python docs/make_gallery.py` writes this page and draws its pictures."]
    for name, heading, caption, arguments in PICTURES:
        picture = f"images/{name}.svg"
        command = [sys.executable, "-m", "fca", "draw", *shlex.split(arguments), "-o", picture]
        subprocess.run(command, cwd=DOCS, check=True)
        page += [
            f"## {heading}\n\n{caption}",
            f"```console\n$ fca draw {arguments} -o {name}.svg\n```",
            f"![{heading}]({picture})",
        ]
    (DOCS / "gallery.md").write_text("\n\n".join(page) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
