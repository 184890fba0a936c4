"""CoLiBRi on the 13 sets of its paper's Table 1, beside CART, a 10-tree forest and kNN.

Every column is nominal, and min_support is the paper's. The paper's protocol is five runs of
unshuffled stratified 5-fold cross-validation; CoLiBRi and kNN have no randomness, so one run of
them is all five. `--seed` shuffles the folds instead.
"""

import time
import warnings

import numpy as np
import pandas as pd
from harness import parser, print_header, print_row
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import accuracy_score, f1_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier
from uci import folds, one_hot, read_set

from learners import CoLiBRiClassifier, InexactSearchWarning

RUNS = range(5)


def scores(models, X, y, splits):
    """The mean accuracy and the mean F1, weighted by class size, over models and folds."""
    found = []
    for model in models:
        for train, test in splits:
            predicted = model.fit(X.take(train, axis=0), y[train]).predict(X.take(test, axis=0))
            f1 = f1_score(y[test], predicted, average="weighted", zero_division=0)
            found.append((accuracy_score(y[test], predicted), f1))
    return np.mean(found, axis=0)


def measure(X, y, splits, colibri):
    peers = (
        [DecisionTreeClassifier(random_state=run) for run in RUNS],
        [RandomForestClassifier(10, random_state=run) for run in RUNS],
        [KNeighborsClassifier()],
    )
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", InexactSearchWarning)
        own = scores([colibri], X, y, splits)
    is_exact = not any(note.category is InexactSearchWarning for note in notes)
    return [*own, *(scores(models, one_hot(X), y, splits)[0] for models in peers)], is_exact


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--seed", type=int, help="shuffle the folds with this seed")
    arguments.add_argument("--ties", default="neighbours")
    arguments.add_argument("--match", default="premise")
    arguments.add_argument("--conditions", default="extended")
    given = arguments.parse_args()
    paper = pd.read_csv(given.data.parent / "expected" / "colibri-paper.csv")
    print_header("set", "paper", "CoLiBRi", "F1", "CART", "forest", "kNN", "exact", "CPU s")
    table, start = [], time.process_time()
    for row in paper.itertuples():
        name, before = row.file.removesuffix(".csv"), time.process_time()
        X, y = read_set(given.data, name, nominal=True)
        options = {name: getattr(given, name) for name in ("ties", "match", "conditions")}
        colibri = CoLiBRiClassifier(min_support=row.min_support, **options)
        figures, is_exact = measure(X, y, folds(y, given.seed), colibri)
        table.append([row.colibri_accuracy, *figures])
        cells = [f"{figure:.3f}" for figure in table[-1]]
        print_row(name, *cells, "yes" if is_exact else "no", f"{time.process_time() - before:.0f}")
    means = [f"{mean:.3f}" for mean in np.mean(table, axis=0)]
    print_row("mean", *means, "", f"{time.process_time() - start:.0f}")


if __name__ == "__main__":
    main()
