"""The concept forest beside RandomForestClassifier(200): shuffled 5-fold accuracy, and CPU time.

A time is that of fit plus predict on one thread. The concept forest reads the table as it is; the
random forest gets it one-hot encoded, and the encoding is not timed.
"""

import time

import numpy as np
from harness import parser, print_header, print_row
from sklearn.ensemble import RandomForestClassifier
from uci import classification_sets, folds, one_hot, read_set

from learners import ConceptForestClassifier


def cross_validated(model, X, y, splits):
    """The mean accuracy, and the CPU seconds of all folds."""
    start = time.process_time()
    scores = [
        model.fit(X.take(train, axis=0), y[train]).score(X.take(test, axis=0), y[test])
        for train, test in splits
    ]
    return np.mean(scores), time.process_time() - start


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--seed", type=int, default=0)
    arguments.add_argument("sets", nargs="*", help="by default, all classification sets")
    given = arguments.parse_args()
    ConceptForestClassifier().fit([[0], [2]], [0, 1]).predict([[0]])  # loads the kernel
    print_header(
        "set", "random forest", "concept forest", "10 rules", "time ratio", "with 10 rules"
    )
    table = []
    for name in given.sets or classification_sets(given.data):
        X, y = read_set(given.data, name)
        splits, seed = folds(y, given.seed), {"random_state": given.seed}
        peer, peer_time = cross_validated(
            RandomForestClassifier(200, **seed), one_hot(X), y, splits
        )
        (whole, whole_time), (few, few_time) = (
            cross_validated(ConceptForestClassifier(n_rules, **seed), X, y, splits)
            for n_rules in (None, 10)
        )
        table.append([peer, whole, few])
        ratios = (f"{own / peer_time:.2f}" for own in (whole_time, few_time))
        print_row(name, *(f"{accuracy:.4f}" for accuracy in table[-1]), *ratios)
    print_row("mean", *(f"{mean:.4f}" for mean in np.mean(table, axis=0)), "", "")


if __name__ == "__main__":
    main()
