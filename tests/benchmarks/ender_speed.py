"""The time to fit 100 rules beside boosted trees, and how the cost grows with the rows."""

import time
import tracemalloc

import numpy as np
from ender_rivals import is_number, read, regression_sets
from harness import parser, print_header, print_row
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from threadpoolctl import threadpool_limits

from learners import EnderClassifier, EnderRegressor


def seconds(model, X, y, repeats=3):
    """The least processor time of some fits."""
    times = []
    for _ in range(repeats):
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
    data = parser(__doc__).parse_args().data
    print_header("Set", "Rows", "ENDER, s", "Boosted trees, s", "Ratio")
    for name in ("adult", "credit-g", "spambase", "vehicle", *regression_sets(data)):
        X, y, _ = read(data, name)
        kinds = (EnderClassifier, HistGradientBoostingClassifier)
        if is_number(y):
            kinds = (EnderRegressor, HistGradientBoostingRegressor)
        own, rival = (seconds(kind(random_state=0), X, y) for kind in kinds)
        print_row(name, f"{len(y):,}", f"{own:.2f}", f"{rival:.2f}", f"{own / rival:.1f}")
    ender, (X, y, _) = EnderClassifier(random_state=0), read(data, "adult")
    print()
    print_header("Rows", "Seconds", "Times the last", "Peak MB", "Times the last")
    last = None
    for size in (len(y) // 10, len(y), len(y) * 10):
        rows = np.random.default_rng(0).permutation(max(size, len(y)))[:size] % len(y)
        table = X.iloc[rows].reset_index(drop=True)
        cost = np.array(
            [seconds(ender, table, y[rows], 1), peak_bytes(ender, table, y[rows]) / 1e6]
        )
        growth = ["", ""] if last is None else [f"{ratio:.1f}" for ratio in cost / last]
        print_row(f"{size:,}", f"{cost[0]:.2f}", growth[0], f"{cost[1]:.0f}", growth[1])
        last = cost


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
