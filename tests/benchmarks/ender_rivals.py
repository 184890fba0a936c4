"""The learners that ENDER is compared with, each imported only when it runs.

Each fits a training table and returns its predictions for a test table, its number of rules and its
number of conditions. A rule is any term that can change a score, the default rule aside.
"""

import numpy as np
import pandas as pd


def ender(X, y, test, n_rules):
    from learners import EnderClassifier

    model = EnderClassifier(n_rules=n_rules, random_state=0).fit(X, y)
    return model.predict(test), len(model.rules_), sum(len(r.conditions) for r in model.rules_)


def with_categories(X, test):
    kinds = dict.fromkeys(X.select_dtypes(exclude="number"), "category")
    both = pd.concat([X, test]).astype(kinds)
    return both[: len(X)], both[len(X) :]


def boosted_trees(X, y, test, n_rules):
    """With default arguments and native categories. A leaf is a rule, and its depth its length."""
    from sklearn.ensemble import HistGradientBoostingClassifier

    X, test = with_categories(X, test)
    stopping = "auto" if pd.Series(y).value_counts().min() > 1 else False  # or it refuses to split
    model = HistGradientBoostingClassifier(early_stopping=stopping, random_state=0).fit(X, y)
    nodes = np.concatenate([tree.nodes for trees in model._predictors for tree in trees])
    depths = nodes["depth"][nodes["is_leaf"] == 1]
    return model.predict(test), len(depths), depths.sum()


def rulefit(X, y, test, n_rules):
    """The largest model within the limit, on one-hot columns with medians for missing numbers.

    A linear term counts as a rule. Its own `predict` cuts the log-odds at 0.5, so there is a second
    row of predictions, cut at 0.
    """
    from imodels import RuleFitClassifier

    both = pd.get_dummies(pd.concat([X, test]).fillna(X.median(numeric_only=True))).to_numpy(float)
    X, test = both[: len(X)], both[len(X) :]
    model = RuleFitClassifier(max_rules=n_rules, cv=False, random_state=0).fit(X, y)
    at_zero = model.classes_[(model._predict_continuous_output(test) > 0).astype(int)]
    linear = np.count_nonzero(model.coef[: X.shape[1]])
    conditions = sum(rule.rule.count(" and ") + 1 for rule in model.rules_)
    return np.array([model.predict(test), at_zero]), len(model.rules_) + linear, conditions + linear


def ripper(X, y, test, n_rules):
    """Rules for the smaller class, as RIPPER prescribes."""
    from wittgenstein import RIPPER

    larger, smaller = pd.Series(y).value_counts().index
    labels = X.select_dtypes(exclude="number").columns
    fill = X.median(numeric_only=True).to_dict() | dict.fromkeys(labels, "missing")
    X, test = (
        frame.fillna(fill).astype(dict.fromkeys(labels, object)).reset_index(drop=True)
        for frame in (X, test)
    )
    model = RIPPER(max_rules=n_rules, random_state=0)
    model.fit(X, y == smaller, pos_class=True)
    rules = model.ruleset_.rules
    predicted = np.where(model.predict(test), smaller, larger)
    return predicted, len(rules), sum(len(rule.conds) for rule in rules)


def boomer(X, y, test, n_rules):
    """With native categories. Its `max_rules` counts the default rule, so it gets one more."""
    from mlrl.boosting.learners import BoomerClassifier

    both = pd.concat(with_categories(X, test))
    labels = both.select_dtypes("category").columns
    for name in labels:
        both[name] = both[name].cat.codes.replace(-1, np.nan)
    values, (classes, codes) = both.to_numpy(float), np.unique(y, return_inverse=True)
    model = BoomerClassifier(max_rules=n_rules + 1, random_state=1)
    nominal = both.columns.get_indexer(labels).tolist()
    model.fit(values[: len(X)], codes[:, None], nominal_feature_indices=nominal)
    bodies = [rule.body for rule in model.model_][1:]
    parts = [getattr(b, name) for b in bodies for name in dir(b) if name.endswith("_indices")]
    conditions = sum(len(part) for part in parts if part is not None)
    return classes[model.predict(values[len(X) :]).ravel()], len(bodies), conditions
