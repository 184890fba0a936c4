"""The number of factors and the time, beside GreConD in numpy."""

import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
from harness import parser, print_header, print_row, timed

import fca

sys.path.append(str(Path(__file__).parents[1] / "reference"))

FILES = "livingbeings_en.cxt", "tealady.cxt", "seasoningplanner_de.cxt", "chess.dat", "mushroom.dat"
NOMINAL = (
    "audiology balance-scale breast-cancer car hayes-roth kr-vs-kp lymph nursery primary-tumor "
    "promoters solar-flare soybean spect-test tic-tac-toe vote"
)


def tables(data):
    for file in FILES:
        yield file.split(".")[0], fca.read(next(data.glob(f"*/{file}"))).to_numpy()
    for name in NOMINAL.split():
        frame = pd.read_csv(data / "uci" / f"{name}.csv", dtype=str, keep_default_na=False)
        yield name, pd.get_dummies(frame.replace("", np.nan)).to_numpy(bool)


def main():
    from grecond import grecond, needed

    data, totals = parser(__doc__).parse_args().data, np.zeros(4, int)
    print_header("Data", "Size", "90%", "GreConD", "100%", "GreConD", "Time over GreConD's")
    for name, table in tables(data):
        shares, theirs = timed(lambda table=table: grecond(table), enough=2)
        found, ours = timed(lambda table=table: fca.factors(fca.Context(table)), enough=2)
        assert (found.object_matrix.to_numpy() @ found.attribute_matrix.to_numpy() == table).all()
        counts = [len(fca.factors(table, 0.9)), needed(shares, 0.9), len(found), len(shares)]
        totals += counts
        print_row(name, "{}×{}".format(*table.shape), *counts, f"{ours / theirs:.2f}")
    print_row("total", "", *totals, "")
    retail = fca.read(data / "fimi" / "retail.dat.gz")
    found, seconds = timed(lambda: fca.factors(retail, 0.5), 1)
    tracemalloc.start()
    fca.factors(retail, k=20)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    print(f"retail at 50%: {len(found)} factors in {seconds:.1f} s; 20 of them take {peak:.0f} MB")


if __name__ == "__main__":
    main()
