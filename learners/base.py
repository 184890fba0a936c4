"""What the estimators share: reading rows, making rules, explaining, and being saved."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

import fca
from learners.data.reading import Cuts, Reader, Structure, read_training
from learners.rules.rule import Rule, rules_frame, rules_lattice
from learners.state import NOTED, pickled, unpickle
from patterns import Described

MODELS: dict[str, type[Model]] = {}


class Model(BaseEstimator):
    """An estimator that `learners.save` can write.

    A file or a pickle holds the parameters, the reader, the context if there is one, and the
    attributes that `_saved` names. Those may be arrays, rules, lists of either, or plain values.
    Those that `_of_rows` names too tell of single training rows, and go when the context goes.
    `_in_version_1` has what a model of version 1 gets for attributes that it lacks; any other
    parameter that it lacks gets its default.
    """

    _saved: ClassVar[tuple[str, ...]] = ()
    _of_rows: ClassVar[tuple[str, ...]] = ()
    _in_version_1: ClassVar[Mapping[str, Any]] = {}
    _reader: Reader
    _target: str  # the column that `fca-learn` learned to predict

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__.startswith("learners."):
            MODELS[cls.__name__] = cls

    def __getstate__(self) -> dict[str, Any]:
        return pickled(self._own_class(), super().__getstate__(), self._saved)

    def __setstate__(self, state: dict[str, Any]) -> None:
        unpickle(self, self._own_class(), state)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        tags.target_tags.required = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_reader")

    @classmethod
    def _own_class(cls) -> type[Model]:
        """This class or, for a user's subclass, the estimator that it extends."""
        return next(base for base in cls.__mro__ if base in MODELS.values())

    def _restore(self) -> None:
        """Rebuild, after loading, whatever is not saved."""

    def _adopt(self, reader: Reader) -> None:
        """Forget any earlier fit, and read rows in this way from now on."""
        for name in [name for name in vars(self) if name.endswith("_") or name in NOTED]:
            delattr(self, name)
        self._reader = reader
        if reader.names is not None:
            self.n_features_in_ = len(reader.names)
            if reader.named and all(isinstance(name, str) for name in reader.names):
                self.feature_names_in_ = np.array(reader.names, object)


class RuleModel(Model):
    """An estimator whose rules are concepts of its training rows.

    Attributes:
        context_: the training rows as a `fca.PatternContext`; of no rows, if the model was saved
            with `data=False`.
        rules_: the rules.
    """

    structure: Structure | None
    context_: fca.PatternContext
    rules_: list[Rule]
    classes_: NDArray[Any]
    _n_rows_left_out: int

    def explain(self, X: Any) -> list[list[Rule]]:
        """For each row, the rules behind its prediction, those of the largest response first."""
        covered = self._coverage(X).T
        order = np.argsort([-rule._weight for rule in self.rules_], kind="stable")
        return [[self.rules_[place] for place in order[row[order]]] for row in covered]

    def rules_frame(self) -> pd.DataFrame:
        """The rules as a table: conditions, label, support, and shares or responses."""
        check_is_fitted(self)
        return rules_frame(self.rules_)

    def lattice(
        self, rules: Iterable[Rule] | None = None, *, max_rules: int = 1000
    ) -> fca.ConceptOrder:
        """The concepts that the rules generate, for `fca.draw`. Each rule is a note on its node.

        If the rules have more than 100 meets, only the top and their own concepts are kept.

        Args:
            rules: some of the rules, such as one row's explanation; by default, all.
            max_rules: beyond this many, warn and keep those of the largest support.
        """
        check_is_fitted(self)
        chosen = list(dict.fromkeys(self.rules_ if rules is None else rules))
        if len(chosen) > max_rules:
            message = f"the lattice shows {max_rules:,} of {len(chosen):,} rules: see max_rules"
            warnings.warn(message, stacklevel=2)
            chosen = sorted(chosen, key=lambda rule: -rule.support)[:max_rules]
        return rules_lattice(self.context_, chosen, getattr(self, "classes_", ()))

    def _parameters_by_name(self) -> dict[str, Any]:
        """Parameters that point to columns by position, restated for a model that loses some."""
        return {}

    def _training_size(self) -> int:
        return len(self.context_) or self._n_rows_left_out

    def _read(self, X: Any, n_targets: int, cuts: Cuts, labels: Structure, **options: Any) -> None:
        """Start a fit: set `context_`. Without `structure`, `cuts` and `labels` choose one."""
        name = type(self).__name__
        reader, context = read_training(X, n_targets, self.structure, name, cuts, labels, **options)
        self._adopt(reader)
        self.context_ = context

    def _greedy_atoms(self, rows: Any = None, **options: Any) -> fca.AtomTable:
        """The atoms for a greedy search of the training rows, or of those at some positions."""
        context = self.context_
        if rows is not None:
            context = context.from_descriptions(context.descriptions.take(rows), context.structure)
        return fca.AtomTable(context, self._atom_support(len(context)), compact=True, **options)

    def _atom_support(self, size: int) -> int:
        """The least rows of an atom. Those of a given structure may be mined, so must recur."""
        return 1 if self.structure is None or size < 50 else min(max(2, size // 100), 10)

    def _describe(self, X: Any) -> Described:
        check_is_fitted(self)
        return self._reader.describe(X)

    def _coverage(self, X: Any) -> NDArray[np.bool_]:
        """Which rows each of `rules_` covers: one row of flags for each rule."""
        rows = self._describe(X)
        flags = [rule._covers(rows) for rule in self.rules_]
        return np.array(flags, bool).reshape(len(flags), len(rows))

    def _rule(self, premise: Sequence[Any], support: int, **prediction: Any) -> Rule:
        """A rule of this model, with a `label` and `shares` or a `response`."""
        return Rule(
            premise=tuple(premise),
            support=int(support),
            context=self.context_,
            _reader=self._reader,
            **prediction,
        )

    def _voter(self, premise: Sequence[Any], counts: NDArray[Any], **options: Any) -> Rule:
        """The rule of a premise whose training rows have these class counts."""
        labels, support = self.classes_.tolist(), counts.sum()
        shares = dict(zip(labels, (counts / support).tolist(), strict=True))
        return self._rule(premise, support, label=labels[counts.argmax()], shares=shares, **options)
