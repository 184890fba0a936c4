"""Accuracy on graphs and sequences under 10-fold cross-validation, beside tuned SVM baselines.

The learners have their default arguments, and see the training folds only. The baseline's kernel
and C are chosen within each training set, by a 5-fold cross-validation of its own.
"""

import csv
import time
import warnings
from collections import Counter
from itertools import product

import harness
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC

import fca
import learners
from patterns import Graphs, Sequences

GRAPH_SETS = ["MUTAG", "PTC_MR"]
SEQUENCE_SETS = ["promoters", "aslbu", "context", "skating"]
GRAPH_STRUCTURES = {"Graphs(4, counts=True)": Graphs(4, counts=True), "Graphs()": Graphs()}
SEQUENCE_STRUCTURES = {
    "Sequences(contiguous=True, counts=True)": Sequences(contiguous=True, counts=True),
    "Sequences(contiguous=True)": Sequences(contiguous=True),
    "Sequences()": Sequences(),
}
MODELS = {
    "colibri": "CoLiBRiClassifier",
    "forest": "ConceptForestClassifier",
    "ender": "EnderClassifier",
}


def read_set(folder, name):
    if name in GRAPH_SETS:
        return fca.read_tu(folder / name)
    path = folder / "sequences" / f"{name}.data"
    if name != "promoters":
        return fca.read_spmf(path, labelled=True)
    rows = list(csv.reader(path.read_text().splitlines()))
    return [dna.strip() for _, _, dna in rows], [label for label, _, _ in rows]


def weisfeiler_lehman(graphs):
    """The subtree features of each graph, after each of 1 to 5 rounds."""
    colours = [dict(graph.nodes(data="label")) for graph in graphs]
    features = [Counter(str(colour) for colour in own.values()) for own in colours]
    for depth in range(1, 6):
        codes = {}
        for graph, own, counts in zip(graphs, colours, features, strict=True):
            seen = {n: (own[n], *sorted(own[other] for other in graph[n])) for n in graph}
            own.update({n: codes.setdefault(seen[n], len(codes)) for n in graph})
            counts.update(f"{depth}:{colour}" for colour in own.values())
        yield [counts.copy() for counts in features]


def n_grams(sequences):
    """The counts, and the presence, of all n-grams up to each length from 1 to 6."""
    features = [Counter() for _ in sequences]
    for n in range(1, 7):
        for sequence, counts in zip(sequences, features, strict=True):
            counts.update(str(sequence[at : at + n]) for at in range(len(sequence) - n + 1))
        yield [counts.copy() for counts in features]
        yield [dict.fromkeys(counts, 1) for counts in features]


def baseline(feature_sets, y, folds):
    kernels = [cosine_similarity(DictVectorizer().fit_transform(f)) for f in feature_sets]
    settings = list(product(kernels, [SVC(kernel="precomputed", C=C) for C in (1, 10, 100, 1000)]))
    scores = []
    for train, test in folds:
        inner = StratifiedKFold(5, shuffle=True, random_state=0)
        fits = [cross_val_score(s, k[train][:, train], y[train], cv=inner) for k, s in settings]
        kernel, svm = settings[np.argmax(np.mean(fits, axis=1))]
        svm.fit(kernel[train][:, train], y[train])
        scores.append(svm.score(kernel[test][:, train], y[test]))
    return np.mean(scores)


def evaluate(model_name, structure, values, y, folds):
    """The mean accuracy, and the processor seconds of the whole cross-validation."""
    start, scores = time.process_time(), []
    for train, test in folds:
        model = getattr(learners, MODELS[model_name])(structure=structure)
        if "random_state" in model.get_params():
            model.set_params(random_state=0)
        model.fit([values[row] for row in train], y[train])
        scores.append(model.score([values[row] for row in test], y[test]))
    return np.mean(scores), time.process_time() - start


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("--sets", nargs="+", default=GRAPH_SETS + SEQUENCE_SETS)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--seed", type=int, default=0, help="of the folds")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", learners.InexactSearchWarning)
    harness.print_header("Set", "SVM", "Structure", *arguments.models, "Best − SVM")
    for name in arguments.sets:
        values, labels = read_set(arguments.data / "structured", name)
        y = np.array(labels)
        folds = list(StratifiedKFold(10, shuffle=True, random_state=arguments.seed).split(y, y))
        graphs = name in GRAPH_SETS
        svm = baseline((weisfeiler_lehman if graphs else n_grams)(values), y, folds)
        for text, structure in (GRAPH_STRUCTURES if graphs else SEQUENCE_STRUCTURES).items():
            results = [evaluate(model, structure, values, y, folds) for model in arguments.models]
            cells = [f"{100 * score:.1f} ({seconds:.0f} s)" for score, seconds in results]
            lead = 100 * (max(results)[0] - svm)
            harness.print_row(name, f"{100 * svm:.1f}", f"`{text}`", *cells, f"{lead:+.1f}")


if __name__ == "__main__":
    main()
