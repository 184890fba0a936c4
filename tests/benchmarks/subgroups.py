"""The exact top ten subgroups beside pysubgroup's quickest algorithm, on the same conditions."""

import math
import signal
import statistics
import warnings

import pandas as pd
import pysubgroup as ps
from harness import parser, print_header, print_row, timed

import fca

JOBS = [
    ("credit-g.csv", "class", "bad", "wracc"),
    ("credit-g.csv", "class", "bad", "binomial"),
    ("mushroom.csv", "class", None, "wracc"),
    ("vote.csv", "class", "democrat", "binomial"),
    ("adult.csv.gz", "class", ">50K", "wracc"),
    ("adult.csv.gz", "class", ">50K", "binomial"),
    ("concrete.csv", "class", "", "mean_shift"),
]


def labelled(frame, target):
    """Every column as labels, numbers by quintile, so that both programs have the same conditions."""
    columns = {}
    for name, column in frame.drop(columns=target).items():
        if column.dtype.kind in "if" and column.nunique() > 5:
            column = pd.qcut(column, 5, labels=False, duplicates="drop")
        columns[name] = column.astype(object).where(column.notna(), "?").map(str).astype(object)
    return pd.DataFrame(columns).assign(**{target: frame[target]})


def within(seconds, function):
    def give_up(*_):
        raise TimeoutError

    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return timed(function, 2, 1)
    except TimeoutError:
        return None, math.inf
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def theirs(frame, target, label, measure, depth):
    """The top quality, the time and the name of the quickest exact algorithm."""
    if label:
        goal = ps.BinaryTarget(target, label)
        quality = ps.WRAccQF if measure == "wracc" else ps.SimpleBinomialQF
        algorithms = [ps.Apriori(), ps.DFS(ps.BitSetRepresentation), ps.BestFirstSearch()]
    else:
        goal, quality = ps.NumericTarget(target), lambda: ps.StandardQFNumeric(1)
        algorithms = [ps.Apriori(), ps.DFS(ps.BitSetRepresentation), ps.DFSNumeric()]

    def run(algorithm):
        selectors = ps.create_selectors(frame, ignore=[target])
        task = ps.SubgroupDiscoveryTask(frame, goal, selectors, quality(), 10, depth)
        return algorithm.execute(task).results[0][0]

    best = None, 60, "none in 60 s"
    for algorithm in algorithms:
        top, seconds = within(2 * best[1], lambda algorithm=algorithm: run(algorithm))
        if seconds < best[1]:
            best = top, seconds, type(algorithm).__name__
    return best


def main():
    data, ratios = parser(__doc__).parse_args().data, []
    warnings.simplefilter("ignore")
    fca.subgroups({"x": [1, 2, 3], "y": [0, 1, 1]}, "y")
    print_header("Data", "Measure", "Depth", "Ours, s", "pysubgroup, s", "Its quickest", "Ratio")
    for file, target, label, measure in JOBS:
        frame = labelled(pd.read_csv(data / "uci" / file), target)
        label = frame[target][0] if label is None else label or None
        for depth in (3, 4):
            options = {"max_conditions": depth, "measure": measure, "label": label, "exact": True}
            found, ours = timed(lambda f=frame, t=target, o=options: fca.subgroups(f, t, **o))
            top, seconds, name = theirs(frame, target, label, measure, depth)
            assert math.isclose(found[0].quality, top, rel_tol=1e-9), (found[0].quality, top)
            ratios.append(seconds / ours)
            times = f"{ours:.3f}", f"{seconds:.3f}"
            print_row(file.split(".")[0], measure, depth, *times, name, f"{ratios[-1]:.1f}")
    print(f"Geometric mean: {statistics.geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
