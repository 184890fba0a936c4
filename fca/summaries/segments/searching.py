"""The searches for subgroups, and the same searches on shuffled targets. Each is the engine's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import comb
from typing import Any, NamedTuple

import numpy as np

from fca.engine.best.atoms import AtomTable
from fca.engine.best.scores import Score
from fca.engine.best.search import BestConcepts, best_concepts
from fca.errors import LimitError
from fca.runtime.progress import Progress
from fca.summaries.segments.measures import Quality

MAX_WORK = 2 * 10**10  # scored concepts times the words of an extent: about a minute
NODE_WORK = 100
BRIEF_WORK, BRIEF_ROUNDS = 10**7, 50  # a brief search; it refines at least so many concepts
ALIKE, INSIDE = 0.5, 0.8  # the most that a subgroup shares with an earlier: of both, and of itself
WORTH_A_CONDITION = 0.97  # a condition goes if this much of the quality stays without it
MAX_VARIANTS = 20
SHUFFLES = 99
FEWEST_SHUFFLES = 24  # they end here or later, once they have taken SHUFFLING_WORK
SHUFFLING_WORK = 10**9
ENOUGH_EXCEEDING = 10


class Found(NamedTuple):
    quality: float
    atoms: list[int]
    rows: Any


@dataclass(frozen=True)
class Search:
    """All conjunctions of at most `max_conditions` atoms."""

    table: AtomTable
    max_conditions: int

    def exact(self, quality: Quality, k: int) -> Iterator[Found]:
        """The best, with distinct extents."""
        for atoms in self._best(quality.score(), k).atoms:
            if (found := self._found(quality, atoms)).quality > 0 and atoms:
                yield found

    def different(self, quality: Quality) -> Iterator[Found]:
        """One after another, the best by what the earlier ones do not explain.

        A variant of an earlier one is not given, but helps to explain. The bound knows nothing of
        what is explained, so after the first search only the most promising part is tried.
        """
        explaining: list[Any] = []
        given: list[Any] = []
        while len(explaining) - len(given) <= MAX_VARIANTS:
            best = self._best(score := quality.score(explaining), 1, brief=bool(explaining))
            if best.scores[0] <= 1e-9 * np.ptp(quality.values) or not best.atoms[0]:
                return
            atoms = self._shortest(score, best.atoms[0], best.scores[0])
            explaining.append(flags := self.table.having(atoms))
            if not any(_is_variant(flags, other) for other in given):
                given.append(flags)
                yield self._found(quality, atoms)

    def p_values(self, qualities: list[Quality], observed: list[float]) -> list[float]:
        """For each observed quality, the chance that the best subgroup of a shuffled target has it.

        Where a bound on that chance is below what shuffling could show, the bound is given.
        Otherwise shuffling goes on until enough shuffles have reached the quality, or to the end.

        Reference: Besag and Clifford, "Sequential Monte Carlo p-values", 1991.
        """
        table, random = self.table, np.random.default_rng(0)
        count = sum(comb(len(table), size) for size in range(1, self.max_conditions + 1))
        tried, given = float(min(count, 10**300)), np.array(observed)
        bounds = [sum(q.chance(value, table.min_support) for q in qualities) for value in observed]
        p_values = tried * np.maximum(bounds, np.finfo(float).tiny)
        undecided, exceeding = p_values > 1 / (SHUFFLES + 1), np.zeros(len(observed))
        work = 0
        with Progress("Shuffling the target") as progress:
            for done in range(1, SHUFFLES + 1):
                if not undecided.any() or (done > FEWEST_SHUFFLES and work > SHUFFLING_WORK):
                    break
                order, asked = random.permutation(len(table.context)), given[undecided]
                shuffled = [replace(q, values=q.values[order]) for q in qualities]
                ends = [self._reached(q, asked.min(), asked.max()) for q in shuffled]
                best = max(end.scores[0] for end in ends)
                work += sum(end.nodes for end in ends) * self._node_work
                exceeding[undecided] += best >= asked * (1 - 1e-9)
                settled = undecided & (exceeding == ENOUGH_EXCEEDING)
                p_values[undecided] = (exceeding[undecided] + 1) / (done + 1)
                p_values[settled] = ENOUGH_EXCEEDING / done
                undecided &= ~settled
                progress.update(done / SHUFFLES)
        return p_values.tolist()

    def _reached(self, quality: Quality, low: float, high: float) -> BestConcepts:
        """The best subgroup by a quality clipped to two values, so that the search stops early."""
        score, low = quality.score(), low * (1 - 1e-6)
        value, bound = score.value, score.bound
        assert bound is not None
        clipped = Score(
            score.weights,
            lambda sums, supports: np.clip(value(sums, supports), low, high),
            lambda sums, supports: np.minimum(bound(sums, supports), high * (1 - 1e-12)),
            promise=value,
        )
        return self._best(clipped, 1)

    def _best(self, score: Score, k: int, brief: bool = False) -> BestConcepts:
        table, depth = self.table, self.max_conditions
        budget = MAX_WORK // self._node_work
        if brief:
            budget = max(BRIEF_WORK // self._node_work, BRIEF_ROUNDS * len(table))
        best = best_concepts(
            table, score, k, min_support=table.min_support, max_conditions=depth, max_nodes=budget
        )
        if best.nodes >= budget and not brief:
            raise LimitError(
                f"the search has scored {budget:,} subgroups, and is not at its end. Use "
                f"max_conditions={depth - 1} (in a command, --max-conditions {depth - 1})"
            )
        return best

    @property
    def _node_work(self) -> int:
        return NODE_WORK + len(self.table.context) // 64

    def _shortest(self, score: Score, atoms: list[int], best: float) -> list[int]:
        def value(some: list[int]) -> float:
            flags = self.table.having(some)
            return score.value((flags @ score.weights)[None], flags.sum(keepdims=True))[0]

        while len(atoms) > 1:
            fewer = max(([a for a in atoms if a != atom] for atom in atoms), key=value)
            if value(fewer) < WORTH_A_CONDITION * best:
                break
            atoms = fewer
        return atoms

    def _found(self, quality: Quality, atoms: list[int]) -> Found:
        rows = np.flatnonzero(self.table.having(atoms))
        return Found(quality.of(rows), sorted(self.table.shorten(atoms)), rows)


def _is_variant(new: Any, earlier: Any) -> bool:
    shared, either, own = map(np.count_nonzero, (new & earlier, new | earlier, new))
    return bool(shared > min(ALIKE * either, INSIDE * own))
