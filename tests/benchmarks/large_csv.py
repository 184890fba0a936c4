"""Reading a CSV of 200,000 rows and 10 columns, beside pandas.read_csv on one thread."""

import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from harness import parser, print_header, print_row, timed

import fca

ROWS, ROUNDS = 200_000, 7


def tables(rng):
    def columns(count, stem, make):
        return {f"{stem}{at}": make() for at in range(count)}

    def labels():
        return rng.choice(["red", "green", "blue", "amber"], ROWS)

    def rounded(digits):
        return lambda: rng.normal(size=ROWS).round(digits)

    rest = columns(3, "n", lambda: rng.integers(0, 1000, ROWS)) | columns(3, "c", labels)
    yield "counts, labels, numbers of 2 decimals", columns(4, "x", rounded(2)) | rest
    yield "the same with 4 decimals", columns(4, "x", rounded(4)) | rest
    names = {"name": [f"g{row}" for row in range(ROWS)]}
    yield "the first, with a column of names", names | columns(3, "x", rounded(2)) | rest
    yield "labels", columns(10, "c", labels)
    yield "crosses as 0 and 1", columns(10, "a", lambda: rng.integers(0, 2, ROWS))
    yield "numbers that all differ", columns(10, "x", lambda: rng.normal(size=ROWS))


def compare(title, path, **same):
    readers = partial(pd.read_csv, **same), fca.read_table, fca.read
    times = []
    for _ in range(ROUNDS):  # in turns, so that a busy moment does not fall on one reader
        results, seconds = zip(*(timed(partial(read, path), 1) for read in readers), strict=True)
        times.append(seconds)
    (expected, frame, context), (theirs, as_frame, as_context) = results, np.min(times, axis=0)
    frame = frame.reset_index() if frame.index.name else frame
    pd.testing.assert_frame_equal(frame.astype(expected.dtypes), expected)
    assert len(context) == len(expected)
    print_row(title, f"{theirs:.3f}", f"{as_frame / theirs:.1f}", f"{as_context / theirs:.1f}")


def main():
    data = parser(__doc__).parse_args().data
    with suppress(KeyError):  # since 3.1, pandas reads a file on several threads
        pd.set_option("mode.max_threads", 1)
    print_header(
        "Table", "`pandas.read_csv`, seconds", "`fca.read_table`, times", "`fca.read`, times"
    )
    with tempfile.TemporaryDirectory() as folder:
        for title, columns in tables(np.random.default_rng(0)):
            pd.DataFrame(columns).to_csv(path := Path(folder, "table.csv"), index=False)
            compare(title, path)
    compare("adult.csv.gz", data / "uci/adult.csv.gz", na_values="?")


if __name__ == "__main__":
    main()
