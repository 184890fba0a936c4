"""Crossings of straight edges, beside Graphviz `dot` and the three layouts of `odis-python`."""

import random
import subprocess
from collections import Counter
from functools import partial

import numpy as np
import odis
from harness import parser, print_header, print_row, timed

import fca

ODIS = ("sugiyama", "dimdraw", "dimflux")
COLUMNS = ("layered", "auto", "dot", *ODIS)


def crossings(points, edges):
    points, (first, second) = np.asarray(points, float), np.asarray(edges).T
    along, to_node = points[second] - points[first], points[:, None] - points[first]
    sides = np.sign((along[:, 0] * to_node[..., 1] - along[:, 1] * to_node[..., 0]).round(7))
    straddles = sides[first] * sides[second] < 0
    return int((straddles & straddles.T).sum()) // 2


def by_dot(lattice):
    nodes = "".join(f"{place};" for place in range(len(lattice)))
    edges = "".join(f"{upper}->{lower};" for upper, lower in lattice.edges)
    source = f'digraph{{node[shape=circle,label="",width=0.2];{nodes}{edges}}}'
    lines = subprocess.check_output(["dot", "-Tplain"], input=source, text=True).splitlines()
    found = {int(w[1]): (w[2], w[3]) for w in map(str.split, lines) if w[0] == "node"}
    return [found[place] for place in range(len(lattice))]


def compare(lattice):
    """The crossings of each layout, and the seconds of ours and of dot's."""
    layered, ours = timed(partial(fca.layout, lattice, "layered"), 2, 1.5)
    dot, dots = timed(partial(by_dot, lattice), 2, 1.5)
    counts = [crossings(points, lattice.edges) for points in (layered, fca.layout(lattice), dot)]
    rows = enumerate(lattice.context.descriptions)
    peer = odis.FormalContext.from_dict({str(g): set(map(str, row)) for g, row in rows})
    for drawing in map(peer.draw, ODIS):
        assert (len(drawing.coordinates), len(drawing.edges)) == (len(lattice), len(lattice.edges))
        counts.append(crossings(drawing.coordinates, drawing.edges))
    return counts, ours, dots


def random_lattices(seed):
    dice = random.Random(seed)
    for size in (20, 24, 28, 34, 40, 50, 60, 75, 90, 120, 150, 185):
        while True:
            rows, columns, density = (
                dice.randint(6, 30),
                dice.randint(5, 14),
                dice.uniform(0.2, 0.6),
            )
            table = np.array(
                [[dice.random() < density for _ in range(columns)] for _ in range(rows)]
            )
            context = fca.Context(table[:, table.any(axis=0)])  # odis cannot hold an empty column
            if size <= fca.count_concepts(context) <= 1.08 * size:
                yield f"{rows}×{context.shape[1]}", fca.Lattice(context)
                break


def report(lattices):
    print_header("lattice", "concepts", *COLUMNS, "layered, s", "dot, s")
    totals = Counter()
    for name, lattice in lattices:
        counts, ours, dots = compare(lattice)
        totals.update(dict(zip(COLUMNS, counts, strict=True)))
        print_row(name, len(lattice), *counts, f"{ours:.2f}", f"{dots:.2f}")
    print_row("total", "", *(totals[column] for column in COLUMNS), "", "")
    print()


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--seed", type=int, default=1)
    options = arguments.parse_args()
    report(random_lattices(options.seed))
    paths = sorted((options.data / "contexts").glob("*.cxt"))
    report((path.stem, fca.Lattice(fca.read(path))) for path in paths)


if __name__ == "__main__":
    main()
