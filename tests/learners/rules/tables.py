"""Tables for the tests of what a review asks."""

from functools import cache

import numpy as np
import pandas as pd

from learners import EnderClassifier, EnderRegressor

NAMES = ['in"come', "it's; --", "select", "when", "größe", "a.b ?", "wait", "t"]
LABELS = ["o'brien", 'say "x"', "back\\slash", "", "NULL", "50%_", "a\nb", "é <b>", " x", "X"]


def awkward_table(size=400, seed=0):
    """Every kind of column, with gaps and awkward names, and a number that follows from them."""
    chance = np.random.default_rng(seed)
    draws = chance.random((len(NAMES), size))
    items = chance.random((size, 3)) < 0.5
    columns = [
        draws[0] / 3 - 0.1,
        np.array(LABELS, object)[(draws[1] * len(LABELS)).astype(int)],
        draws[2] < 0.5,
        pd.Timestamp("2024-01-01") + pd.to_timedelta((draws[3] * 40).astype(int) * 12, "h"),
        pd.Categorical.from_codes((draws[4] * 4).astype(int), ["S", "M", "L", "XL"], ordered=True),
        (draws[5] < 0.5).astype(int),
        (draws[6] * 9).astype(int) * 10**9,
        [[item for item, has in zip(LABELS, row, strict=False) if has] for row in items],
    ]
    X = pd.DataFrame(dict(zip(NAMES, columns, strict=True)))
    number = draws[:7].sum(axis=0) + items[:, 0] - items[:, 1]
    for name in [NAMES[place] for place in (0, 1, 3, 4, 7)]:
        gaps = chance.random(size) < 0.1
        X[name] = X[name].mask(gaps)
        number += gaps
    return X, number


@cache
def fitted(n_classes, n_rules=60):
    """A model of `awkward_table`; with 0 classes, of its number."""
    X, number = awkward_table()
    if not n_classes:
        return EnderRegressor(n_rules, random_state=0).fit(X, number)
    y = np.array(LABELS, object)[pd.qcut(number, n_classes, labels=False)]
    return EnderClassifier(n_rules, random_state=0).fit(X, y)


def scores(model, X):
    return getattr(model, "decision_function", model.predict)(X)
