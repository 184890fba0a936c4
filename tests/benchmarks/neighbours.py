"""Children, parents and the most stable concepts of tables whose lattices cannot be listed."""

import random
import statistics
import time

from harness import parser, print_header, print_row

import fca

FILES = ["uci/credit-g.csv", "uci/adult.csv.gz", "fimi/retail.dat.gz", "fimi/connect.dat.gz"]


def seconds(function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    return result, time.perf_counter() - start


def measure(path):
    """Times the top twice, and then 30 concepts on random ways down from it."""
    context, draw = fca.read(path), random.Random(0)
    top = concept = context.concept([])
    first, again = (seconds(context.children, top)[1] for _ in range(2))
    down, up = [], []
    for step in range(30):
        children, spent = seconds(context.children, concept)
        child = draw.choice(children[:20])
        parents, back = seconds(context.parents, child)
        assert concept in parents
        down.append(spent)
        up.append(back)
        concept = child if child.support > 1 and step % 6 < 5 else top
    stable = seconds(fca.stable_concepts, context, 25)[1]
    times = first, again, statistics.median(down), max(down), statistics.median(up), max(up), stable
    print_row(path.name, *(f"{spent:.3f}" for spent in times))


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    heads = "Top, first call", "Top, again", "Children, median", "Children, most"
    print_header("Data", *heads, "Parents, median", "Parents, most", "25 most stable")
    for name in FILES:
        measure(data / name)
