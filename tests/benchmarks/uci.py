"""The UCI classification sets, as the learners' benchmarks read and fold them."""

import warnings

import pandas as pd
from sklearn.model_selection import StratifiedKFold

REGRESSION = ("auto-mpg", "concrete")


def classification_sets(data):
    names = sorted(path.name.split(".")[0] for path in (data / "uci").glob("*.csv*"))
    return [name for name in names if name not in REGRESSION]


def read_set(data, name, nominal=False):
    """The columns and the classes. Only an empty cell is missing."""
    [path] = (data / "uci").glob(f"{name}.csv*")
    kinds = str if nominal else {"class": str}
    frame = pd.read_csv(path, dtype=kinds, keep_default_na=False, na_values=[""])
    return frame.drop(columns="class"), frame["class"].to_numpy(object)


def one_hot(frame):
    """The table as scikit-learn's own estimators need it."""
    return pd.get_dummies(frame).to_numpy(float)


def folds(y, seed):
    """Five stratified folds, shuffled unless `seed` is None."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        return list(StratifiedKFold(5, shuffle=seed is not None, random_state=seed).split(y, y))
