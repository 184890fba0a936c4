"""Two threads beside one, on jobs of over a second, with equal results in equal order.

The last column is what the machine allows: two whole one-thread jobs at once, beside one.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import mining_jobs as jobs
import numpy as np
from harness import parser, print_header, print_row, timed

import fca


def summary(result):
    if isinstance(result, int):
        return result
    edges = np.asarray(getattr(result, "edges", [])).tobytes()
    return result.supports.tobytes(), result[:: len(result) // 500], edges


def twice_at_once(job):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: job(n_jobs=1), range(2)))


def main():
    data = parser(__doc__).parse_args().data
    jobs.load_kernels()
    find = partial(fca.find_concepts, max_concepts=10**8)
    wine = np.loadtxt(data / "uci" / "wine.csv", delimiter=",", skiprows=1, usecols=range(4))
    print_header("Job", "One thread, s", "Two, s", "Ratio", "Machine")
    for name, search, source, min_support in [
        ("count", fca.count_concepts, "chess.dat", 500),
        ("count", fca.count_concepts, "connect.dat.gz", 4000),
        ("count", fca.count_concepts, (40000, 400, 0.04), 2),
        ("count", fca.count_concepts, (150, 70, 0.5), 1),
        ("count", fca.count_concepts, None, 140),
        ("find", find, (150, 70, 0.5), 1),
        ("Lattice", fca.Lattice, (100, 60, 0.5), 0),
    ]:
        context = jobs.context(data, source) if source else jobs.interval_context(wine)
        job = partial(search, context, min_support)
        one, alone = timed(partial(job, n_jobs=1), enough=6)
        two, together = timed(partial(job, n_jobs=2), enough=6)
        assert summary(one) == summary(two)
        del one, two
        machine = 2 * alone / timed(partial(twice_at_once, job), 2)[1]
        title = (
            f"{name}: {jobs.name(source) if source else 'wine, 4 intervals'}, support {min_support}"
        )
        print_row(title, *(f"{x:.2f}" for x in (alone, together, alone / together, machine)))


if __name__ == "__main__":
    main()
