"""Functional dependencies beside Desbordante's HyFD, which needs an environment of its own.

Where the two differ, Desbordante's FDep, which compares all pairs of rows, decides.
"""

import json
import statistics
import subprocess

import pandas as pd
from harness import parser, print_header, print_row, timed

import fca

FILES = "credit-a.csv", "lymph.csv", "adult.csv.gz", "credit-g.csv", "mushroom.csv"
PEER = """
import desbordante, json, pandas, sys, time
frame, times = pandas.read_csv(sys.argv[1], dtype=str, keep_default_na=False), []
while len(times) < 3 and sum(times) < 3:
    start = time.perf_counter()
    algorithm = getattr(desbordante.fd.algorithms, sys.argv[2])()
    algorithm.load_data(table=frame)
    algorithm.execute()
    times.append(time.perf_counter() - start)
print(json.dumps([[found.to_name_tuple() for found in algorithm.get_fds()], min(times)]))
"""


def theirs(python, path, algorithm):
    found, seconds = json.loads(subprocess.check_output([python, "-c", PEER, path, algorithm]))
    return {(frozenset(premise), conclusion) for premise, conclusion in found}, seconds


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--python", required=True, help="a Python with desbordante and pandas")
    given, ratios = arguments.parse_args(), []
    print_header("Data", "Dependencies", "Ours, s", "HyFD, s", "Time over HyFD's", "Equal to")
    for file in FILES:
        path = given.data / "uci" / file
        frame = pd.read_csv(path, dtype=str, keep_default_na=False)
        found, ours = timed(lambda frame=frame: fca.functional_dependencies(frame))
        found = {(frozenset(premise), conclusion) for premise, [conclusion] in found}
        hyfd, seconds = theirs(given.python, path, "HyFD")
        assert found == hyfd or found == theirs(given.python, path, "FDep")[0]
        judge = "HyFD" if found == hyfd else f"FDep (HyFD gives {len(hyfd):,})"
        ratios.append(ours / seconds)
        times = f"{ours:.2f}", f"{seconds:.2f}", f"{ratios[-1]:.2f}"
        print_row(file.split(".")[0], f"{len(found):,}", *times, judge)
    print(f"Geometric mean: {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
