"""The options that choose a learner and its parameters."""

from __future__ import annotations

import ast
import enum
from collections.abc import Collection
from typing import Annotated, Any

import typer

import fca
import learners
from fca.cli.common import parse_support


class Learner(enum.StrEnum):
    colibri = "colibri"
    forest = "forest"
    ender = "ender"


Choice = Annotated[Learner, typer.Option(help="The learner.")]
Regression = Annotated[
    bool, typer.Option("--regression", help="The target is a number, not a class (ender only).")
]
NRules = Annotated[
    int | None,
    typer.Option(metavar="N", help="The rules that decide a row; for ender, all of its rules."),
]
MinSupport = Annotated[
    float | None,
    typer.Option(parser=parse_support, metavar="N", help="The least rows of a rule (5 or 5%)."),
]
MaxConditions = Annotated[
    int | None, typer.Option(metavar="N", help="The most conditions of a rule.")
]
Monotonic = Annotated[
    list[str] | None,
    typer.Option(
        metavar="COLUMN=SIGN",
        help="As the column rises, the score may only rise (1) or only fall (-1). With two "
        "classes, the score is that of the one that sorts last (ender only).",
    ),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option(
        metavar="A[,B]", help="A column that no rule may use, or some that none may combine."
    ),
]
Interactions = Annotated[
    list[str] | None,
    typer.Option(metavar="A,B", help="Columns that a rule may combine (ender only)."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Any other parameter of the estimator."),
]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="The random seed.")]


def chosen(
    model: Learner, regression: bool, seed: int, settings: list[str] | None, **options: Any
) -> Any:
    """The estimator that the options describe. One that is `None` keeps its default."""
    if regression and model != Learner.ender:
        raise fca.InputError(f"{model} only classifies: --regression needs --model ender")
    estimator = {
        Learner.colibri: learners.CoLiBRiClassifier,
        Learner.forest: learners.ConceptForestClassifier,
        Learner.ender: learners.EnderRegressor if regression else learners.EnderClassifier,
    }[model]()
    known = [name for name in estimator.get_params() if name != "structure"]
    given = {"random_state": seed} if "random_state" in known else {}
    given |= {name: value for name, value in options.items() if value is not None}
    given |= dict(map(_setting, settings or ()))
    for name in given:
        if name not in known:
            raise fca.InputError(f"{model} has no parameter {name!r}; it has {', '.join(known)}")
    return estimator.set_params(**given)


def constraints(
    columns: Collection[str],
    monotonic: list[str] | None,
    exclude: list[str] | None,
    interactions: list[str] | None,
) -> dict[str, Any]:
    """ENDER's parameters for the options that name columns."""

    def group(text: str) -> tuple[str, ...]:
        return (text,) if text in columns else tuple(map(str.strip, text.split(",")))

    excluded = [names if len(names) > 1 else names[0] for names in map(group, exclude or ())]
    return {
        "monotonic_cst": dict(map(_direction, monotonic or ())) or None,
        "exclude": excluded or None,
        "interaction_cst": list(map(group, interactions or ())) or None,
    }


def _direction(text: str) -> tuple[str, int]:
    column, _, sign = map(str.strip, text.rpartition("="))
    if not column or sign not in ("1", "+1", "-1", "0"):
        raise fca.InputError(f"--monotonic-cst takes COLUMN=1 or COLUMN=-1, not {text!r}")
    return column, int(sign)


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = map(str.strip, text.partition("="))
    if not equals:
        raise fca.InputError(f"--set takes NAME=VALUE, such as criterion=entropy, not {text!r}")
    try:
        return name.replace("-", "_"), ast.literal_eval(value)
    except (SyntaxError, ValueError):
        return name.replace("-", "_"), value
