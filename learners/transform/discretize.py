"""Supervised discretisation, as a projection and as a transformer."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from sklearn.base import OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from learners.base import Model
from learners.data.columns import PLAIN, ColumnChoices
from learners.data.reading import Structure, table_reader
from learners.data.tables import has_names
from learners.data.targets import class_target
from learners.data.thresholds import mdl_cuts
from patterns import Categories, Discretize

__all__ = ["MDLDiscretizer"]


class MDLDiscretizer(OneToOneFeatureMixin, TransformerMixin, Model):
    """Cut each column of numbers by Fayyad and Irani's rule of minimum description length.

    Attributes:
        thresholds_: the cuts of each column of numbers, by its name or, in an array, its position.
            A column that says nothing of the class has none.

    >>> X, y = [[size] for size in range(20)], ["small"] * 10 + ["large"] * 10
    >>> discretizer = MDLDiscretizer().fit(X, y)
    >>> discretizer.projection_
    Discretize(thresholds={0: (9.5,)})
    >>> discretizer.transform([[3], [12], [None]]).ravel().tolist()
    [0.0, 1.0, nan]
    """

    _saved = ("thresholds_",)

    def fit(self, X: Any, y: Any = None) -> MDLDiscretizer:
        """Find the cuts."""
        cuts = partial(mdl_cuts, classes=(codes := class_target(y)[1]))
        choices = ColumnChoices(cuts, Categories(), **PLAIN)
        reader, frame = table_reader(X, len(codes), type(self).__name__, choices)
        self._adopt(reader)
        self.thresholds_ = {
            name if reader.named else place: tuple(choices.thresholds(frame[name]))
            for place, (name, kind) in enumerate(reader.kinds.items())
            if kind == "number"
        }
        return self

    @property
    def projection_(self) -> Discretize:
        """The cuts as a projection of the table's `Product`, such as `fca.from_table` gives."""
        check_is_fitted(self)
        return Discretize(self.thresholds_)

    @property
    def structure_(self) -> Structure:
        """The table's `Product`, with each column of numbers projected on its cuts."""
        check_is_fitted(self)
        return self._reader.structure

    def transform(self, X: Any) -> Any:
        """Each number as the count of cuts below it. Missing cells and other columns are kept.

        A DataFrame with named columns gives a DataFrame, and anything else an array.
        """
        check_is_fitted(self)
        frame = self._reader.frame(X)
        for key, cuts in self.thresholds_.items():
            name = key if self._reader.named else frame.columns[key]
            values, gaps = frame[name].fillna(0).to_numpy(), frame[name].isna()
            frame[name] = np.where(gaps, np.nan, np.array(cuts, values.dtype).searchsorted(values))
        return frame if has_names(X) else frame.to_numpy()
