"""A type with only describe and meet, beside paspailleur and FCApy on the same patterns.

The peers use their built-in pattern types, and their CloseByOne.
"""

import mining_jobs as jobs
import numpy as np
from fcapy.algorithms.concept_construction import close_by_one
from fcapy.context import FormalContext
from fcapy.mvcontext import PS, MVContext
from harness import parser, print_header, print_row, timed
from paspailleur.algorithms.mine_equivalence_classes import iter_intents_via_ocbo
from paspailleur.pattern_structures import built_in_patterns as built_in

import fca


class Boxes:
    def describe(self, row):
        return tuple((value, value) for value in row)

    def meet(self, a, b):
        return tuple((min(x[0], y[0]), max(x[1], y[1])) for x, y in zip(a, b, strict=True))


class Items:
    def describe(self, row):
        return frozenset(row)

    def meet(self, a, b):
        return a & b


def compare(name, values, structure, patterns, fcapy_context):
    programs = [
        lambda: [c.rows for c in fca.find_concepts(fca.PatternContext(values, structure))],
        lambda: [list(extent.search(1)) for _, extent in iter_intents_via_ocbo(patterns)],
        lambda: [sorted(concept.extent_i) for concept in close_by_one(fcapy_context)],
    ]
    results, (ours, *peers) = zip(*map(timed, programs), strict=True)
    extents = {frozenset(tuple(rows) for rows in result if rows) for result in results}
    assert len(extents) == 1
    times = (f"{seconds:.3f}" for seconds in (ours, *peers))
    print_row(name, f"{len(results[0]):,}", *times, f"{min(peers) / ours:.1f}")


def compare_boxes(name, values):
    columns = [str(column) for column in range(values.shape[1])]

    class Box(built_in.CartesianPattern):
        DimensionTypes = dict.fromkeys(columns, built_in.ClosedIntervalPattern)

    rows = values.tolist()
    patterns = [Box({c: (v, v) for c, v in zip(columns, row, strict=True)}) for row in rows]
    table = MVContext(rows, dict.fromkeys(columns, PS.IntervalPS), attribute_names=columns)
    compare(name, rows, Boxes(), patterns, table)


def compare_items(rows, columns, density):
    table = np.random.default_rng(0).random((rows, columns)) < density
    sets = [row.nonzero()[0].tolist() for row in table]
    patterns = [built_in.ItemSetPattern(row) for row in sets]
    compare(f"sets, {rows}×{columns}", sets, Items(), patterns, FormalContext(table.tolist()))


if __name__ == "__main__":
    iris = jobs.iris(parser(__doc__).parse_args().data)
    print_header("Patterns", "Concepts", "Ours, s", "paspailleur, s", "FCApy, s", "Ratio")
    compare_boxes("intervals, iris 10×4", iris[::15])
    compare_boxes("intervals, iris 19×2", iris[::8, :2])
    compare_items(60, 20, 0.3)
    compare_items(25, 40, 0.3)
