"""The canonical basis beside odis-python and mondher, on one thread, with equal results checked."""

import math
import tempfile
import time
from pathlib import Path

import mondher
import numpy as np
import odis
import pytest
from harness import parser, print_header, print_row, timed

import fca


def as_set(pairs):
    return {(frozenset(premise), frozenset([*premise, *then])) for premise, then in pairs}


def compare(height, width, folder, with_mondher):
    table = np.random.default_rng(0).random((height, width)) < 0.3
    names = [f"g{g}" for g in range(height)], [f"m{m}" for m in range(width)]
    path = folder / "random.cxt"
    fca.write(fca.Context(table, *names), path)
    fca.canonical_basis(fca.Context(table))
    basis, ours = timed(lambda: list(fca.canonical_basis(fca.Context(table, *names))), repeats=5)
    found, by_odis = timed(odis.FormalContext.from_file(str(path)).canonical_basis_optimised)
    assert as_set(basis) == as_set((item.premise, item.conclusion) for item in found)
    by_mondher = math.inf
    if with_mondher:
        parsed = mondher.parse_context(path.read_bytes())
        found, by_mondher = timed(lambda: mondher.compute_implications(parsed))
        assert as_set(basis) == as_set((item["premise"], item["conclusion"]) for item in found)
    times = [f"{t:.3g} s" if t < math.inf else "not run" for t in (ours, by_odis, by_mondher)]
    print_row(f"{height}×{width}", len(basis), *times, f"{min(by_odis, by_mondher) / ours:.0f}×")


def limits():
    """How long a basis that is too large takes to be refused."""
    print_header("Density of 200×80", "Seconds to the default limit")
    for density in (0.4, 0.5, 0.6, 0.7):
        context = fca.Context(np.random.default_rng(0).random((200, 80)) < density)
        start = time.process_time()
        with pytest.raises(fca.LimitError):
            fca.canonical_basis(context)
        print_row(density, f"{time.process_time() - start:.1f}")


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--slow", action="store_true", help="run mondher on 200×40, too")
    options = arguments.parse_args()
    print_header("Context", "Implications", "fca", "odis-python", "mondher", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        compare(100, 30, Path(folder), with_mondher=True)
        compare(200, 40, Path(folder), with_mondher=options.slow)
    mushroom = fca.read(options.data / "fimi/mushroom.dat")
    basis, seconds = timed(lambda: list(fca.canonical_basis(mushroom)))
    print_row("mushroom.dat", len(basis), f"{seconds:.3g} s", "not run", "not run", "")
    print()
    limits()


if __name__ == "__main__":
    main()
