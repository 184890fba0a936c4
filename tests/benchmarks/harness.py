"""What the benchmarks share. Each is a script: `python tests/benchmarks/NAME.py --data DIR`."""

import argparse
import time
from pathlib import Path


def parser(description):
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument(
        "--data", type=Path, required=True, help="the folder with contexts/, fimi/, uci/ and so on"
    )
    return arguments


def timed(function, repeats=3, enough=3.0):
    """The result and the best time of `repeats` calls, or fewer if they pass `enough` seconds."""
    times = []
    while len(times) < repeats and sum(times) < enough:
        start = time.perf_counter()
        result = function()
        times.append(time.perf_counter() - start)
    return result, min(times)


def print_row(*cells):
    """One row of a Markdown table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells):
    print_row(*cells)
    print_row(*["---"] * len(cells))
