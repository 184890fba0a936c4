"""Fitted models as JSON files. Loading runs no code that the file names."""

from __future__ import annotations

import hashlib
import json
import os
from typing import Any

from sklearn.utils.validation import check_is_fitted

import fca
from learners.base import MODELS, Model
from learners.data.reading import Structure
from learners.state import ENVELOPE, Writer, restore, upgraded

__all__ = ["load", "save"]


def save(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a fitted estimator, whole or not at all.

    The file holds the training rows as the model describes them, since intents are made of them.

    Raises:
        fca.InputError: if the model is of another package, or a parameter is a function.
        patterns.PatternError: if a user's patterns need `encode` and `decode` methods.
    """
    name = type(model).__name__
    if MODELS.get(name) is not type(model):
        raise fca.InputError(f"only the estimators of learners can be saved, not a {name}")
    check_is_fitted(model)
    body = Writer(for_pickle=False).model(type(model), vars(model), model._saved)
    data = ENVELOPE.around(sha256=_digest(body), model=body)
    with fca.replacing(path) as file:
        file.write(json.dumps(data, separators=(",", ":")).encode() + b"\n")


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
        body = upgraded(data)
        model = MODELS[body["estimator"]]()
        restore(model, body, structure)
        return model


def _digest(body: Any) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()
