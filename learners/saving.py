"""Fitted models as JSON files. Loading runs no code that the file names."""

from __future__ import annotations

import hashlib
import json
import os
from typing import Any

from sklearn.utils.validation import check_is_fitted

import fca
from learners.base import MODELS, Model, RuleModel
from learners.data.reading import Structure
from learners.rules.bare import bare
from learners.state import ENVELOPE, Writer, restore, upgraded

__all__ = ["load", "save"]


def save(model: Model, path: str | os.PathLike[str], *, data: bool = True) -> None:
    """Write a fitted estimator, whole or not at all.

    Args:
        model: the estimator.
        path: the file.
        data: keep the training rows, as the model describes them, since intents are made of them.
            Without them the file has no value that a rule does not name, and it loads as a model
            that needs only the columns that its rules use.

    Raises:
        fca.InputError: if the model is of another package, if a parameter is a function, or if
            `data=False` would take the rows from a learner that predicts with them.
        patterns.PatternError: if a user's patterns need `encode` and `decode` methods.
    """
    name = type(model).__name__
    if MODELS.get(name) is not type(model):
        raise fca.InputError(f"only the estimators of learners can be saved, not a {name}")
    check_is_fitted(model)
    attributes = vars(model) if data or not isinstance(model, RuleModel) else _without_data(model)
    body = Writer(for_pickle=False).model(type(model), attributes, model._saved)
    whole = ENVELOPE.around(sha256=_digest(body), model=body)
    with fca.replacing(path) as file:
        file.write(json.dumps(whole, separators=(",", ":")).encode() + b"\n")


def load(path: str | os.PathLike[str], *, structure: Structure | None = None) -> Any:
    """Read an estimator that `save` wrote.

    Args:
        path: the file.
        structure: the model's structure, if that is or holds a class of your own.

    Raises:
        fca.InputError: if the file is no model, is damaged, or needs `structure`.
    """
    with ENVELOPE.loaded(path) as data:
        if data["sha256"] != _digest(data["model"]):
            raise fca.InputError("the model file is damaged: it does not match its checksum")
        cls = MODELS[data["model"]["estimator"]]
        model = cls()
        restore(model, upgraded(data, cls), structure)
        return model


def require_own_rules(model: RuleModel) -> None:
    """Raise if a learner cannot predict without its training rows."""
    if "rules_" not in model._saved:
        raise fca.InputError(
            f"{type(model).__name__} searches its training rows when it predicts, so it cannot be "
            "saved without them; ENDER can"
        )


def _without_data(model: RuleModel) -> dict[str, Any]:
    require_own_rules(model)
    reader, context, rules = bare(model._reader, model.rules_)
    kept = {name: value for name, value in vars(model).items() if name not in model._of_rows}
    kept |= model._parameters_by_name() if reader.named else {}
    size = model._training_size()
    return kept | {
        "_reader": reader,
        "context_": context,
        "rules_": rules,
        "_n_rows_left_out": size,
    }


def _digest(body: Any) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()
