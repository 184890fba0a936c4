"""Memory over 100 million concepts, the cost of ten times the rows, and start-up time."""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc

import mining_jobs as jobs
import numpy as np
from harness import parser, print_header, print_row, timed

import fca

CONSTANT_MEMORY = """
import fca, numpy, resource, time
context = fca.Context(~numpy.eye({size}, dtype=bool))
start = time.perf_counter()
count = {expression}
assert count == 2 ** {size}
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
print(f"| {name} | {{count:,}} | {{time.perf_counter() - start:.1f}} | {{peak}} |")
"""


def constant_memory():
    print_header("Function", "Concepts", "Seconds", "Peak of the process, MB")
    for name, expression in [
        ("count_concepts", "fca.count_concepts(context)"),
        ("iter_concepts", "sum(1 for _ in fca.iter_concepts(context))"),
    ]:
        for size in (20, 27):
            code = CONSTANT_MEMORY.format(name=name, expression=expression, size=size)
            subprocess.run([sys.executable, "-c", code], check=True)


def cost(rows, share):
    def count():
        return fca.count_concepts(fca.Context.from_sets(rows), share, n_jobs=1)

    concepts, seconds = timed(count)
    tracemalloc.start()
    count()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.array([concepts, seconds, peak])


def more_rows(data):
    print_header("Data", "Rows", "Share", "Concepts, ratio", "Time, ratio", "Memory, ratio")
    cases = [
        (source, rows := jobs.transactions(data, source), rows * 10, share)
        for source, share in [("chess.dat", 0.4), ("T10I4D100K.dat.gz", 0.0005)]
    ]
    for source, share in [((200_000, 40, 0.3), 0.005), ((500_000, 200, 0.05), 0.001)]:
        rows = jobs.transactions(data, source)
        cases.append((source, rows[: len(rows) // 10], rows, share))
    for source, few, many, share in cases:
        ratios = (f"{ratio:.1f}" for ratio in cost(many, share) / cost(few, share))
        print_row(jobs.name(source), f"{len(few):,} to {len(many):,}", share, *ratios)


def start_up(data):
    print_header("Command", "First run, s", "Later, s")
    lattice = "import fca, numpy; fca.Lattice(fca.Context(~numpy.eye(14, dtype=bool)))"
    for name, arguments in [
        ("`import numba`, for comparison", ["-c", "import numba"]),
        ("`fca count` on mushroom", ["-m", "fca", "count", data / "fimi" / "mushroom.dat"]),
        (
            "`fca count` on iris",
            ["-m", "fca", "count", data / "uci/iris.csv", "--min-support", "99"],
        ),
        ("a `Lattice` of 16,384 concepts", ["-c", lattice]),
    ]:
        with tempfile.TemporaryDirectory() as cache:
            times, environment = [], {**os.environ, "NUMBA_CACHE_DIR": cache}
            for _ in range(4):
                start = time.perf_counter()
                command = [sys.executable, *arguments]
                subprocess.run(command, env=environment, check=True, capture_output=True)
                times.append(time.perf_counter() - start)
        print_row(name, f"{times[0]:.1f}", f"{min(times[1:]):.2f}")


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("part", choices=["memory", "rows", "start"])
    options = arguments.parse_args()
    if options.part == "memory":
        constant_memory()
    else:
        jobs.load_kernels()
        {"rows": more_rows, "start": start_up}[options.part](options.data)
