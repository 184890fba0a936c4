"""The exact top ten subgroups beside pysubgroup's quickest algorithm, on the same conditions."""

import contextlib
import io
import math
import signal
import statistics
import warnings

import pandas as pd
import pysubgroup as ps
from harness import parser, print_header, print_row, timed

import fca

# Numbers are either labels, by quintile, or bounds at the thresholds that `subgroups` chooses.
JOBS = [
    ("credit-g.csv", "labels", "bad", "wracc"),
    ("credit-g.csv", "labels", "bad", "binomial"),
    ("mushroom.csv", "labels", "p", "wracc"),
    ("vote.csv", "labels", "democrat", "binomial"),
    ("adult.csv.gz", "labels", ">50K", "wracc"),
    ("adult.csv.gz", "labels", ">50K", "binomial"),
    ("concrete.csv", "labels", None, "mean_shift"),
    ("credit-g.csv", "bounds", "bad", "wracc"),
    ("adult.csv.gz", "bounds", ">50K", "wracc"),
    ("concrete.csv", "bounds", None, "mean_shift"),
]
TARGET = "class"


def prepared(frame, numbers):
    """A table without gaps. For the peer, labels are Python objects."""
    columns = {}
    for name, column in frame.drop(columns=TARGET).items():
        if column.dtype.kind in "if" and numbers == "bounds":
            columns[name] = column
            continue
        if column.dtype.kind in "if" and column.nunique() > 5:
            column = pd.qcut(column, 5, labels=False, duplicates="drop")
        columns[name] = column.astype(object).where(column.notna(), "?").map(str).astype(object)
    return pd.DataFrame(columns).assign(**{TARGET: frame[TARGET]})


def selectors_of(context):
    """Our conditions as the peer's. It gets them for nothing."""
    table = fca.AtomTable(context, compact=True)
    for atom in range(len(table)):
        name = list(context.structure.columns)[table.column(atom)]
        part = table.pattern(atom)[name]
        if isinstance(part, str):
            yield ps.EqualitySelector(name, part)
        else:
            yield ps.IntervalSelector(name, part.low, math.nextafter(part.high, math.inf))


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


def theirs(frame, selectors, label, measure, depth):
    """The top quality, the time and the name of the quickest exact algorithm."""
    if label:
        goal = ps.BinaryTarget(TARGET, label)
        quality = ps.WRAccQF if measure == "wracc" else ps.SimpleBinomialQF
        algorithms = [ps.Apriori(), ps.DFS(ps.BitSetRepresentation), ps.BestFirstSearch()]
    else:
        goal, quality = ps.NumericTarget(TARGET), lambda: ps.StandardQFNumeric(1)
        algorithms = [ps.Apriori(), ps.DFS(ps.BitSetRepresentation), ps.DFSNumeric()]

    def run(algorithm):
        task = ps.SubgroupDiscoveryTask(frame, goal, selectors, quality(), 10, depth)
        return algorithm.execute(task).results[0][0]

    best = None, 60, "none in 60 s"
    for algorithm in algorithms:
        top, seconds = within(1.2 * best[1], lambda algorithm=algorithm: run(algorithm))
        if seconds < best[1]:
            best = top, seconds, type(algorithm).__name__
    return best


def main():
    data, ratios = parser(__doc__).parse_args().data, []
    warnings.simplefilter("ignore")
    fca.subgroups({"x": [1, 2, 3], "y": [0, 1, 1]}, "y")
    print_header(
        "Data", "Numbers", "Measure", "Depth", "Ours, s", "pysubgroup, s", "Its quickest", "Ratio"
    )
    for file, numbers, label, measure in JOBS:
        frame = prepared(pd.read_csv(data / "uci" / file), numbers)
        for depth in (3, 4):
            options = {"max_conditions": depth, "measure": measure, "label": label, "exact": True}
            found, ours = timed(lambda f=frame, o=options: fca.subgroups(f, TARGET, **o))
            selectors = list(selectors_of(found.context))
            with contextlib.redirect_stdout(io.StringIO()):
                top, seconds, name = theirs(frame, selectors, label, measure, depth)
            assert math.isclose(found[0].quality, top, rel_tol=1e-9), (found[0].quality, top)
            ratios.append(seconds / ours)
            times = f"{ours:.3f}", f"{seconds:.3f}"
            print_row(
                file.split(".")[0], numbers, measure, depth, *times, name, f"{ratios[-1]:.1f}"
            )
    print(f"Geometric mean: {statistics.geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
