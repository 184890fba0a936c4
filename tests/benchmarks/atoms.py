"""What atoms bring: counting concepts by `meet` alone and by atoms, and the time of a refusal."""

import time
from collections import Counter
from functools import partial
from types import SimpleNamespace

import harness
import networkx as nx

import fca
from patterns import Graphs, PatternLimitError, Sequences


class Bags:
    """The type of the guide "Define your own pattern type"."""

    def describe(self, items):
        return tuple(sorted(Counter(items).items()))

    def meet(self, a, b):
        return tuple(sorted((Counter(dict(a)) & Counter(dict(b))).items()))

    def atoms(self, descriptions, min_support):
        return [(pair,) for pair in sorted({pair for bag in descriptions for pair in bag})]


def compare(title, values, structure):
    bare = SimpleNamespace(describe=structure.describe, meet=structure.meet)
    (expected, slow), (count, fast) = (
        harness.timed(partial(fca.count_concepts, fca.PatternContext(values, given)))
        for given in (bare, structure)
    )
    assert count == expected
    harness.print_row(title, f"{count:,}", f"{slow:.2f}", f"{fast:.3f}", f"{slow / fast:.0f}×")


def refusal(title, structure, value):
    start = time.perf_counter()
    try:
        structure.describe(value)
    except PatternLimitError:
        harness.print_row(title, f"{time.perf_counter() - start:.2f}")
    else:
        raise AssertionError(f"{title} was not refused")


def main():
    folder = harness.parser(__doc__).parse_args().data / "structured"
    molecules, _ = fca.read_tu(folder / "MUTAG")
    logs, _ = fca.read_spmf(folder / "sequences" / "skating.data")
    bags = [[item for step in log for item in step] for log in logs]
    harness.print_header("Context", "Concepts", "By meet (s)", "By atoms (s)", "Ratio")
    compare("60 of skating, `Bags()`", bags[:60], Bags())
    compare("40 of skating, `Sequences(2)`", logs[:40], Sequences(2))
    compare("MUTAG, `Graphs(5)`", molecules, Graphs(5))
    print()
    harness.print_header("Refused", "Seconds")
    refusal("a complete graph of 100 nodes, `Graphs()`", Graphs(), nx.complete_graph(100))
    refusal("10,000 distinct items, `Sequences()`", Sequences(), range(10_000))


if __name__ == "__main__":
    main()
