"""A model's scores under its first 1, 2, 3, ... rules."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learners.ender.coverage import Coverage
from learners.ender.losses import ClassLoss, Logit, Loss, Rows, Squared, Table
from learners.ender.responses import Objective, Responses

MOST_ROWS = 10_000
RIDGE = 0.01


def totals(rules: NDArray[Any], responses: Table) -> Table:
    """The default rule's response and each other's, from the steps of boosting."""
    found = np.zeros((rules.max(initial=-1) + 1, responses.shape[1]))
    np.add.at(found, rules, responses)
    return found


def replayed(rules: NDArray[Any], responses: Table) -> Iterator[Table]:
    """The responses as they stood when each rule had just been boosted."""
    for place in np.unique(rules, return_index=True)[1][1:]:
        yield totals(rules[: place + 1], responses[: place + 1])


def imitations(
    loss: Loss, responses: Table, signs: NDArray[np.intp], covered: NDArray[np.bool_]
) -> Iterator[Table]:
    """For the first 1, 2, 3, ... rules, the responses that come closest to the whole model.

    `covered` has the training rows of each rule.
    """
    covered = covered[:, :: 1 + covered.shape[1] // MOST_ROWS]
    coverage = Coverage.of(covered, covered.shape[1])
    scale = loss.scale if isinstance(loss, ClassLoss) else 1
    scores = coverage.scores(scale * responses)
    if isinstance(loss, ClassLoss):  # with a trust of 0, any class serves as the target
        loss, targets, start = Logit(), np.zeros_like(scores), np.zeros(scores.shape[1])
        targets[:, 0] = 1
    else:
        loss, targets, start = Squared(), scores, scores.mean(axis=0)
    rows = Rows(targets, scores, np.ones((len(scores), 1)))
    ridges = np.where(np.arange(len(responses)) > 0, RIDGE, 0.0)
    stages = Responses(responses, ridges, signs).staged(
        Objective.of(loss, rows, 0), coverage, start
    )
    return (values / scale for values in islice(stages, 1, None))


def added(responses: Table, covered: NDArray[np.bool_]) -> Table:
    """The scores under as many first rules as have responses.

    They are added rule by rule, so that a row's score does not depend on which rows come with it.
    """
    scores = np.tile(responses[0][:, None], covered.shape[1])
    for response, flags in zip(responses[1:], covered, strict=False):
        scores += response[:, None] * flags
    return scores.T
