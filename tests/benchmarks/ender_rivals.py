"""ENDER and the learners that it is compared with, on the same folds.

Each learner fits a table, and returns the model, the test table as that model reads it, and its
number of conditions. A tree's split counts once, however many leaves lie below it.
"""

import warnings
from functools import cache

import numpy as np
import pandas as pd
import uci
from harness import parser
from joblib import Memory
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold

from learners import EnderClassifier, EnderRegressor


def regression_sets(data):
    names = [path.name.split(".")[0] for path in (data / "regression").glob("*.csv*")]
    return sorted([*names, *uci.REGRESSION])


@cache
def read(data, name):
    """A table whose labels are categories, its target, and five folds."""
    paths = list((data / "regression").glob(f"{name}.csv*"))
    X, y = ((X := pd.read_csv(paths[0])), X.pop("class")) if paths else uci.read_set(data, name)
    X = X.astype(dict.fromkeys(X.select_dtypes(exclude="number"), "category"))
    if name in regression_sets(data):
        return X, np.array(y, float), list(KFold(5, shuffle=True, random_state=0).split(X))
    return X, np.unique(y, return_inverse=True)[1], uci.folds(y, 0)


def is_number(y):
    return y.dtype == float


def ender(X, y, test, **options):
    model = (EnderRegressor if is_number(y) else EnderClassifier)(random_state=0, **options)
    return model, test, sum(len(rule.conditions) for rule in model.fit(X, y).rules_)


def boosted_trees(X, y, test):
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

    kind = HistGradientBoostingRegressor if is_number(y) else HistGradientBoostingClassifier
    can_split = is_number(y) or pd.Series(y).value_counts().min() > 1
    model = kind(early_stopping="auto" if can_split else False, random_state=0).fit(X, y)
    nodes = np.concatenate([tree.nodes for trees in model._predictors for tree in trees])
    return model, test, np.sum(nodes["is_leaf"] == 0)


def lightgbm(X, y, test, **options):
    from lightgbm import LGBMClassifier, LGBMRegressor

    kind = LGBMRegressor if is_number(y) else LGBMClassifier
    model = kind(n_jobs=1, verbose=-1, random_state=0, **options).fit(X, y)
    return model, test, model.feature_importances_.sum()


def ebm(X, y, test, **options):
    """Each of a term's distinct values but one takes a condition on each of its columns."""
    from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor

    kind = ExplainableBoostingRegressor if is_number(y) else ExplainableBoostingClassifier
    model = kind(n_jobs=1, random_state=0, **options).fit(X, y)
    terms = zip(model.term_scores_, model.bin_weights_, strict=True)
    return (
        model,
        test,
        sum((len(np.unique(term[seen > 0])) - 1) * term.ndim for term, seen in terms),
    )


def figs(X, y, test, **options):
    from imodels import FIGSClassifier, FIGSRegressor

    X, test = as_numbers(X, test)
    model = (FIGSRegressor if is_number(y) else FIGSClassifier)(random_state=0, **options).fit(X, y)
    return model, test, model.complexity_


def rulefit(X, y, test, **options):
    """The largest model within the limit. A linear term counts as a condition."""
    from imodels import RuleFitClassifier, RuleFitRegressor

    X, test = as_numbers(X, test)
    kind = RuleFitRegressor if is_number(y) else RuleFitClassifier
    model = kind(cv=False, random_state=0, **options).fit(X, y)
    linear = np.count_nonzero(model.coef[: X.shape[1]])
    return model, test, linear + sum(rule.rule.count(" and ") + 1 for rule in model.rules_)


def as_numbers(X, test):
    """One-hot labels, and medians for missing numbers."""
    both = pd.get_dummies(pd.concat([X, test]).fillna(X.median(numeric_only=True))).to_numpy(float)
    return both[: len(X)], both[len(X) :]


def on_fold(learner, data, name, fold, most_rows, options):
    """Accuracy or R², AUC if there are two classes, and the number of conditions."""
    X, y, folds = read(data, name)
    train, test = folds[fold]
    if most_rows:
        train = np.random.default_rng(fold).permutation(train)[:most_rows]
    model, new, conditions = learner(X.iloc[train], y[train], X.iloc[test], **options)
    score = auc = model.score(new, y[test])
    if not is_number(y) and y.max() == 1:
        auc = roc_auc_score(y[test], model.predict_proba(new)[:, 1])
    return {"score": score, "auc": auc, "conditions": conditions}


class Contest:
    """Means over the folds. The rivals' results are kept, so a run can be stopped and resumed."""

    def __init__(self, options):
        warnings.simplefilter("ignore")
        self.data, self.kept = options.data, Memory(options.cache, verbose=0).cache(on_fold)

    @staticmethod
    def parser(description):
        arguments = parser(description)
        arguments.add_argument("--cache", help="a folder for the rivals' results")
        return arguments

    def mean(self, learner, name, n_folds=5, most_rows=None, **options):
        run = on_fold if learner is ender else self.kept
        found = [run(learner, self.data, name, fold, most_rows, options) for fold in range(n_folds)]
        return pd.DataFrame(found).mean()
