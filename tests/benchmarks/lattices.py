"""Lattice with all edges: beside mondher and concepts, and from 30,000 to a million concepts."""

import resource
import subprocess
import sys
from functools import partial

import mining_jobs as jobs
import numpy as np
from harness import parser, print_header, print_row, timed

import fca


def measure(data, source):
    context = jobs.context(data, source)
    jobs.load_kernels()
    size, seconds = timed(lambda: (len(lattice := fca.Lattice(context)), len(lattice.edges)), 5)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    cells = f"{size[0]:,}", f"{size[1]:,}", f"{seconds:.3f}", f"{seconds / size[1] * 1e9:.0f}"
    print_row(jobs.name(source), *cells, peak)


def beside_finding(data):
    """What the edges add on large sparse data."""
    print_header("Data", "Support", "Concepts", "Edges", "Seconds", "Times `find_concepts`")
    jobs.load_kernels()
    for source, support in SPARSE:
        context = jobs.context(data, source)
        found, bare = timed(partial(fca.find_concepts, context, min_support=support), 5)
        lattice, seconds = timed(partial(with_edges, context, support), 5)
        assert 0 <= len(lattice) - len(found) <= 1  # the lattice has a bottom
        sizes = f"{len(found):,}", f"{len(lattice.edges):,}"
        print_row(jobs.name(source), support, *sizes, f"{seconds:.3f}", f"{seconds / bare:.1f}")


def with_edges(context, support):
    lattice = fca.Lattice(context, min_support=support)
    assert len(lattice.edges)
    return lattice


def beside_peers():
    import concepts
    import mondher

    table = np.random.default_rng(0).random((200, 40)) < 0.3
    names = [f"g{g}" for g in range(200)], [f"m{m}" for m in range(40)]
    jobs.load_kernels()
    ours, seconds = timed(lambda: fca.Lattice(fca.Context(table, *names)))
    peer = concepts.Context(*names, table.tolist())
    theirs, peer_seconds = timed(lambda: peer.lattice, 1)
    extents = [concept.extent for concept in ours]
    assert {(extents[upper], extents[lower]) for upper, lower in ours.edges} == {
        (upper.extent, lower.extent) for upper in theirs for lower in upper.lower_neighbors
    }
    print_header("Program", "Seconds", "Ratio")
    print_row("ours", f"{seconds:.3f}", 1)
    print_row("concepts", f"{peer_seconds:.1f}", round(peer_seconds / seconds))
    parsed = mondher.parse_context(peer.tostring("cxt").encode())
    # mondher finds the edges only when it draws, with a line for each.
    picture, peer_seconds = timed(lambda: mondher.compute_lattice(parsed, "fcbo").svg(), 1)
    assert picture.count("<line") == len(ours.edges)
    print_row("mondher", f"{peer_seconds:.1f}", round(peer_seconds / seconds))


SOURCES = [(200, 40, 0.3), (100, 60, 0.5), (3000, 60, 0.2), "mushroom.dat"]
SPARSE = [("retail.dat.gz", 50), ("retail.dat.gz", 20), ("T10I4D100K.dat.gz", 50)]

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--peers", action="store_true", help="time the other programs")
    arguments.add_argument("--only", type=int, help="measure one source, in this process")
    options = arguments.parse_args()
    if options.peers:
        beside_peers()
    elif options.only is not None:
        measure(options.data, SOURCES[options.only])
    else:
        print_header(
            "Data", "Concepts", "Edges", "Seconds", "ns an edge", "Peak of the process, MB"
        )
        for only in range(len(SOURCES)):
            subprocess.run([sys.executable, *sys.argv, "--only", str(only)], check=True)
        print()
        beside_finding(options.data)
