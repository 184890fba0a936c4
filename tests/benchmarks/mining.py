"""count_concepts beside the better of PyFIM's eclat and fpgrowth, on one thread.

Both start from the same list of transactions. Needs the package pyfim.
"""

import statistics
from functools import partial

import fim
import mining_jobs as jobs
import numpy as np
from harness import parser, print_header, print_row, timed

import fca


def pyfim_count(algorithm, rows, min_support):
    counts = algorithm(rows, target="c", supp=-min_support, zmin=0, report="#")
    return 1 + int(sum(counts.values()))  # it leaves out the top concept


def compare(name, rows, min_support, make_context):
    count, seconds = timed(lambda: fca.count_concepts(make_context(), min_support, n_jobs=1))
    found, finding = timed(lambda: fca.find_concepts(make_context(), min_support, n_jobs=1))
    peers = [timed(partial(pyfim_count, a, rows, min_support)) for a in (fim.eclat, fim.fpgrowth)]
    assert {count, len(found)} == {peer_count for peer_count, _ in peers}
    peer = min(time for _, time in peers)
    times = f"{seconds:.3f}", f"{peer:.3f}", f"{peer / seconds:.1f}", f"{finding / seconds:.2f}"
    print_row(name, min_support, f"{count:,}", *times)
    return peer / seconds


def plot(ratios, path):
    import matplotlib.pyplot as plt

    figure, axes = plt.subplots(figsize=(6.5, 0.8 + 0.26 * len(ratios)), layout="constrained")
    axes.bar_label(axes.barh(list(ratios), ratios.values(), color="#3b6ea5"), fmt="%.1f", padding=3)
    axes.axvline(1, color="black", linewidth=1)
    axes.set(xlabel="times as fast as the better of PyFIM's eclat and fpgrowth")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--jobs", choices=["standard", "further", "iris"], default="standard")
    arguments.add_argument("--plot", help="a picture file for the ratios")
    options = arguments.parse_args()
    jobs.load_kernels()
    print_header("Data", "Support", "Concepts", "Ours, s", "PyFIM, s", "Ratio", "Find / count")
    if options.jobs == "iris":
        values = jobs.iris(options.data)
        scale = [column[:, None] >= np.unique(column)[1:] for column in [*values.T, *-values.T]]
        rows = [row.nonzero()[0].tolist() for row in np.hstack(scale)]
        compare("iris, intervals", rows, 1, partial(jobs.interval_context, values))
        return
    ratios = {}
    for source, min_support in jobs.STANDARD if options.jobs == "standard" else jobs.FURTHER:
        name, rows = jobs.name(source), jobs.transactions(options.data, source)
        ratio = compare(name, rows, min_support, partial(fca.Context.from_sets, rows))
        ratios[f"{name}, support {min_support}"] = ratio
    print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(ratios.values()):.1f}")
    if options.plot:
        plot(ratios, options.plot)


if __name__ == "__main__":
    main()
