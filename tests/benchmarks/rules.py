"""All association rules of one conclusion beside PyFIM's arules, from the same list of baskets."""

import fim
import mining_jobs as jobs
from harness import parser, print_header, print_row, timed

import fca

JOBS = [
    ("retail.dat.gz", 89, 0.5),
    ("retail.dat.gz", 18, 0.5),
    ("T10I4D100K.dat.gz", 100, 0.5),
    ("mushroom.dat", 1625, 0.8),
    ("chess.dat", 2400, 0.9),
]


def compare(name, rows, least, confidence):
    def ours():
        context = fca.Context.from_sets(rows)
        return fca.association_rules(context, least, confidence, all_rules=True, max_conclusion=1)

    def theirs():
        return fim.arules(rows, supp=-least, conf=100 * confidence, zmin=2, report="a", mode="o")

    (found, seconds), (expected, peer) = timed(ours), timed(theirs)
    assert {(*rule.conclusion, frozenset(rule.premise), rule.support) for rule in found} == {
        (head, frozenset(body), support) for head, body, support in expected
    }
    counts = f"{len(found):,}", f"{seconds:.3f}", f"{peer:.3f}", f"{peer / seconds:.1f}"
    print_row(name, least, confidence, *counts)


def main():
    data = parser(__doc__).parse_args().data
    print_header("Data", "Support", "Confidence", "Rules", "Ours, s", "PyFIM, s", "Ratio")
    for file, least, confidence in JOBS:
        compare(jobs.name(file), jobs.transactions(data, file), least, confidence)


if __name__ == "__main__":
    main()
