"""Things to pickle, and what each must still answer when it is loaded.

Only public names are used, so any release can write a sample:
`python -c "from tests.learners.pickle_cases import write; write('NAME.pickle.xz')"`.
No pandas object is pickled.
"""

import lzma
import math
import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from sklearn.base import clone

import fca
import learners
import patterns


class Divisors:
    def describe(self, value):
        return int(value)

    def meet(self, a, b):
        return math.gcd(a, b)


class Mine(learners.CoLiBRiClassifier):
    def __init__(self, few=2):
        super().__init__(n_rules=few)
        self.few = few


def purity(counts, totals):
    return counts.max() / counts.sum()


def path(labels):
    graph = nx.path_graph(len(labels))
    nx.set_node_attributes(graph, dict(enumerate(labels)), "label")
    return graph


WORDS = ["ab", "abc", "cab", "bab", "abb", "aab", "c", "cc", "ba", "ca", "bc", "cb"]
Y = [1] * 6 + [0] * 6
TABLE = pd.DataFrame(
    {
        "size": [*range(11), None],
        "colour": [word[0] for word in WORDS],
        "day": pd.date_range("2024-01-01", periods=12),
    },
    index=WORDS,
)
DATA = {
    "table": (TABLE, None),
    "sets": (list(map(set, WORDS)), patterns.Sets()),
    "sequences": (WORDS, patterns.Sequences(2, contiguous=True, counts=True)),
    "graphs": (list(map(path, WORDS)), patterns.Graphs(2)),
    "own": ([*range(3, 21, 3), 2, 4, 5, 7, 8, 10], Divisors()),
}
MODELS = {
    "colibri": learners.CoLiBRiClassifier(2),
    "forest": learners.ConceptForestClassifier(n_descents=4, subsample=0.9, random_state=0),
    "ender": learners.EnderClassifier(3, random_state=0),
    "regressor": learners.EnderRegressor(3, random_state=0),
    "features": learners.ConceptFeatures(2),
}


def cases():
    """Each thing by its name, which ends in the name of its data."""
    for kind, (X, structure) in DATA.items():
        for name, model in MODELS.items():
            yield f"{name} {kind}", clone(model).set_params(structure=structure).fit(X, Y)
        model = clone(MODELS["colibri"]).set_params(structure=structure)
        yield f"unfitted {kind}", clone(model)
        model.fit(X, Y).predict(X)
        yield f"lattice-of-rules {kind}", model.lattice()
        yield f"used {kind}", model
        yield f"rule {kind}", model.rules_[0]
        yield f"lattice {kind}", fca.Lattice(model.context_)
    yield "discretizer table", learners.MDLDiscretizer().fit(TABLE, Y)
    yield "criterion table", learners.CoLiBRiClassifier(2, criterion=purity).fit(TABLE, Y)
    yield "subclass table", Mine().fit(TABLE, Y)
    yield "binary-lattice table", fca.Lattice(fca.scale(TABLE[["colour"]]))


def answers(name, thing):
    """Texts that must stay the same, and numbers that must stay close."""
    X = DATA[name.split()[1]][0]
    if isinstance(thing, fca.ConceptOrder):
        return [repr(concept) for concept in thing] + [str(list(thing.edges))], []
    if isinstance(thing, learners.Rule):
        return [str(thing), repr(thing.concept)], thing.covers(X).tolist()
    if name.startswith("unfitted"):
        thing = clone(thing).fit(X, Y)
    if isinstance(thing, learners.MDLDiscretizer):
        return [str(thing.thresholds_)], thing.transform(X)["size"].tolist()
    method = next(m for m in ("predict_proba", "predict", "transform") if hasattr(thing, m))
    explained = thing.explain(X)
    if hasattr(thing, "intercept_"):  # the samples list a row's rules in the model's order
        explained = [sorted(rules, key=thing.rules_.index) for rules in explained]
    return [str(explained), str(thing.rules_)], np.ravel(getattr(thing, method)(X)).tolist()


def write(target):
    sample = {}
    for name, thing in cases():
        sample[name] = pickle.dumps(thing, 4), answers(name, thing)
    Path(target).write_bytes(lzma.compress(pickle.dumps(sample, 4)))
