"""The time to fit 100 rules on adult beside boosted trees, and how the cost grows with the rows."""

import time
import tracemalloc

import numpy as np
import uci
from ender_rivals import with_categories
from harness import parser, print_header, print_row
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from learners import EnderClassifier


def seconds(model, X, y):
    """The least processor time of three fits."""
    times = []
    for _ in range(3):
        start = time.process_time()
        model.fit(X, y)
        times.append(time.process_time() - start)
    return min(times)


def peak_bytes(model, X, y):
    """The kernels allocate nothing, so Python sees it all."""
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main():
    X, y = uci.read_set(parser(__doc__).parse_args().data, "adult")
    ender = EnderClassifier(100, random_state=0)
    trees = HistGradientBoostingClassifier(early_stopping=False)
    categories, _ = with_categories(X, X[:0])
    codes = categories.apply(lambda cells: cells.cat.codes if cells.dtype == "category" else cells)
    print_header("Input", "ENDER, s", "Boosted trees, s", "Ratio")
    for name, table in (("categories", categories), ("an array of codes", codes.to_numpy(float))):
        own, rival = seconds(ender, table, y), seconds(trees, table, y)
        assert len(ender.rules_) == 100
        print_row(name, f"{own:.2f}", f"{rival:.2f}", f"{own / rival:.2f}")
    print()
    print_header("Rows", "Seconds", "Times the last", "Peak MB", "Times the last")
    last = None
    for size in (len(y) // 10, len(y), len(y) * 10):
        rows = np.random.default_rng(0).permutation(max(size, len(y)))[:size] % len(y)
        table = categories.iloc[rows].reset_index(drop=True)
        cost = np.array([seconds(ender, table, y[rows]), peak_bytes(ender, table, y[rows]) / 1e6])
        growth = ["", ""] if last is None else [f"{ratio:.1f}" for ratio in cost / last]
        print_row(f"{size:,}", f"{cost[0]:.2f}", growth[0], f"{cost[1]:.0f}", growth[1])
        last = cost


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
