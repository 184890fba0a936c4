"""The rounds of boosting: grow a premise, set its response, and move the scores of its rows."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

import fca
from learners.ender.growing import Grower
from learners.ender.losses import Loss, Rows, Table

ROUNDS_FOR_EACH_RULE = 4
SPARE_ROUNDS = 20
NEGLIGIBLE = 1e-9


class Step(NamedTuple):
    """One round. Rules are numbered as they first appear, and 0 is the default rule."""

    rule: int
    atoms: list[int]
    response: Table


def boost(loss: Loss, grower: Grower, rows: Rows, n_rules: int, rate: float) -> Iterator[Step]:
    """The default rule, and then rounds until there are `n_rules` other extents or no more come.

    The scores of `rows` must be 0, and are changed in place.
    """
    technique, table = grower.technique, grower.table
    default = loss.default(rows)
    rows.scores[:] = default
    yield Step(0, [], default)
    terms = rows.weights * technique.terms(rows)
    concept_of = partial(table.context.concept_of_rows, closed=True)
    known: dict[fca.Concept, tuple[int, list[int]]] = {concept_of(table.having([])): (0, [])}
    largest = 0.0
    with fca.Progress("Boosting") as progress:
        for _ in range(ROUNDS_FOR_EACH_RULE * n_rules + SPARE_ROUNDS):
            if len(known) > n_rules:
                return
            premise = grower.grow(terms, rows.weights)
            if premise:
                positions = np.flatnonzero(premise.covered)
                covered = rows.take(positions)
                whole = technique.whole_response(covered)
                response = rate * technique.voted(whole, premise.sums)
                largest = max(largest, np.abs(response).max())
            if not premise or np.abs(response).max() <= NEGLIGIBLE * largest:
                if grower.sampler.share == 1:  # every later round would be the same
                    return
                continue
            concept = concept_of(premise.covered)
            rule, atoms = known.get(concept) or (len(known), table.shorten(premise.atoms))
            if grower.permits.sign(atoms) * response[0] < 0:
                continue
            known[concept] = rule, atoms
            covered.scores[:] += response
            rows.scores[positions] = covered.scores
            terms[positions] = covered.weights * technique.terms(covered)
            yield Step(rule, atoms, response)
            progress.update((len(known) - 1) / n_rules, f"{len(known) - 1:,} rules")
