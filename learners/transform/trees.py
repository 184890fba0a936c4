"""The nodes of scikit-learn's trees as concepts.

Reference: Kashnitsky and Kuznetsov, "Interval Pattern Concept Lattice as a Classifier Ensemble",
2016.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

import fca
from learners.data.tables import has_names, named_table, object_names
from patterns import Discretize, Interval, Intervals, Product, Projected

__all__ = ["TreeConcepts", "tree_concepts"]

ENCODE = "only thresholds are read, so encode such columns one-hot and fit again"


@dataclass(frozen=True, repr=False)
class TreeConcepts(Sequence[fca.Concept]):
    """The concept of each node: tree after tree, and each tree in scikit-learn's numbering.

    Attributes:
        context: the rows, under the intervals projected on the trees' thresholds.
        projection: those thresholds.
        trees: the concepts of each tree.
        notes: for each concept, the last condition on the way to it and, at a leaf, its prediction.
    """

    context: fca.PatternContext
    projection: Discretize
    trees: tuple[tuple[fca.Concept, ...], ...]
    notes: dict[fca.Concept, str]

    def __len__(self) -> int:
        return sum(map(len, self.trees))

    def __iter__(self) -> Any:
        return (concept for tree in self.trees for concept in tree)

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]

    def __repr__(self) -> str:
        return f"<TreeConcepts: {len(self):,} nodes>"

    def lattice(self, *, max_concepts: int = 300) -> fca.ConceptOrder:
        """The lattice of `context` or, if that has more than `max_concepts`, the nodes' order."""
        try:
            lattice = fca.Lattice(self.context, max_concepts=max_concepts)
        except fca.LimitError:
            return fca.ConceptOrder(self.context, self, notes=self.notes)
        lattice.notes = dict(self.notes)
        return lattice

    def draw(self, target: Any = None, *, max_concepts: int = 300, **options: Any) -> Any:
        """Draw `lattice()` with the nodes highlighted. The other arguments are `fca.draw`'s."""
        options = {"highlight": list(self), "labels": "none"} | options
        return fca.draw(self.lattice(max_concepts=max_concepts), target, **options)


def tree_concepts(model: Any, X: Any) -> TreeConcepts:
    """The nodes of a fitted tree, forest or gradient boosting model as concepts of the rows `X`.

    A node's extent is exactly the rows that the tree sends there. scikit-learn rounds a value to
    float32 before it compares, so each threshold is replaced by the shortest number within
    float32's rounding of it that parts the unrounded values in the same way.

    Raises:
        fca.InputError: if the model has no such trees or has categorical features, or `X` has
            other columns or a missing cell in a column that is tested: a tree sends that down a
            branch, but it has no pattern.

    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X = [[1.0], [2.0], [3.0]]
    >>> nodes = tree_concepts(DecisionTreeClassifier().fit(X, ["a", "b", "b"]), X)
    >>> [(node.extent, node.conditions) for node in nodes]
    [((0, 1, 2), []), ((0,), ['x0 <= 1.5']), ((1, 2), ['x0 >= 1.5'])]
    """
    trees = _trees_of(model)
    names, values = _columns(model, X)
    splits = {pair for tree in trees for pair in zip(tree.feature, tree.threshold, strict=True)}
    cuts, thresholds = {}, {name: list[float]() for name in names}
    for column, threshold in splits:
        if column >= 0:
            _require_threshold(names[column], values[:, column], threshold)
            cuts[column, threshold] = _cut(values[:, column], float(threshold))
            thresholds[names[column]].append(cuts[column, threshold])
    columns = {name: Projected(Intervals(), Discretize(thresholds[name])) for name in names}
    context = fca.PatternContext(values, Product(columns), object_names(X))
    concepts, notes = [], dict[fca.Concept, str]()
    for tree in trees:
        visits = tree.decision_path(np.ascontiguousarray(values, np.float32)).T.tocsr()
        nodes = tuple(context.concept_of_rows(row.toarray()[0] > 0, closed=True) for row in visits)
        for parent in np.flatnonzero(tree.children_left >= 0):
            name, cut = (
                names[tree.feature[parent]],
                cuts[tree.feature[parent], tree.threshold[parent]],
            )
            for child, side in (
                (tree.children_left[parent], Interval(-np.inf, cut)),
                (tree.children_right[parent], Interval(cut, np.inf)),
            ):
                lines = context.conditions({name: side}) + _verdict(model, tree, child)
                notes.setdefault(nodes[child], "\n".join(lines))
        concepts.append(nodes)
    return TreeConcepts(context, Discretize(thresholds), tuple(concepts), notes)


def _trees_of(model: Any) -> list[Any]:
    check_is_fitted(model)
    if np.any(getattr(model, "is_categorical_", False)):
        raise fca.InputError(f"the model has categorical features: {ENCODE}")
    members = np.array(getattr(model, "estimators_", [None]), object).ravel()
    members = np.array([model], object) if hasattr(model, "tree_") else members
    if hasattr(model, "estimators_features_") or not all(hasattr(m, "tree_") for m in members):
        raise fca.InputError(f"a {type(model).__name__} is not a tree or a forest of whole rows")
    return [member.tree_ for member in members]


def _require_threshold(name: Any, values: NDArray[np.float64], threshold: float) -> None:
    """scikit-learn marks a split of the missing cells from all others by a threshold of +inf."""
    if not threshold > -np.inf:
        raise fca.InputError(f"the tree splits the column {name!r} by category: {ENCODE}")
    if np.isnan(values).any():
        raise fca.InputError(f"the column {name!r} has missing cells: fill them")
    if threshold == np.inf:
        raise fca.InputError(
            f"the tree tests whether the column {name!r} is missing: fill its gaps and fit again"
        )


def _columns(model: Any, X: Any) -> tuple[list[Any], NDArray[np.float64]]:
    frame = named_table(X)
    names = list(getattr(model, "feature_names_in_", frame.columns))
    if has_names(X):
        if absent := [name for name in names if name not in frame.columns]:
            raise fca.InputError(f"the model needs the column {absent[0]!r}")
        frame = frame[names]
    if frame.shape[1] != model.n_features_in_:
        raise fca.InputError(f"X has {frame.shape[1]} columns, the model {model.n_features_in_}")
    try:
        return names, frame.to_numpy(np.float64)
    except (TypeError, ValueError) as error:
        raise fca.InputError(f"a tree takes only numbers: {error}") from None


def _cut(values: NDArray[np.float64], threshold: float) -> float:
    goes_left = values.astype(np.float32).astype(np.float64) <= threshold
    reach = 2 * abs(float(np.spacing(np.float32(threshold))))
    low = float(values[goes_left].max(initial=threshold - reach))
    high = float(values[~goes_left].min(initial=threshold + reach))
    shortened = (float(f"{low / 2 + high / 2:.{digits}g}") for digits in count(1))
    return next(cut for cut in shortened if low < cut < high or cut == low / 2 + high / 2)


def _verdict(model: Any, tree: Any, node: int) -> list[str]:
    """What a leaf predicts, if it is of a model with one output."""
    if tree.children_left[node] >= 0 or tree.n_outputs > 1:
        return []
    [value] = tree.value[node]
    return [f"then {model.classes_[value.argmax()] if len(value) > 1 else format(value[0], '.3g')}"]
