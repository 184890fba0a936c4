"""Which sets of labels a learner may name: those whose rows have about the same classes."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from scipy.stats import chi2

from learners.data.targets import Classes
from learners.data.thresholds import mdl_cuts

Group = frozenset[Hashable]
Table = NDArray[np.float64]

MAX_SINGLES = 250
MAX_POOLS = 32
OWN_RULE_SHARE = 0.01
SIGNIFICANCE = 1e-3


def few_label_groups(
    codes: NDArray[np.intp], labels: Sequence[Hashable], classes: Classes
) -> list[Group]:
    """Each label, and the sets that Fayyad and Irani's rule cuts from the labels in class order."""
    singles = [frozenset([label]) for label in labels]
    return [*_pools(codes, labels, classes), *singles]


def many_label_groups(
    codes: NDArray[np.intp], labels: Sequence[Hashable], classes: Classes
) -> list[Group]:
    """Nested sets and the largest labels or, if labels say nothing, only the most frequent ones."""
    sizes = classes.counts_by(codes, len(labels)).sum(axis=1)
    frequent = np.argsort(-sizes, kind="stable")[:MAX_SINGLES]
    if pools := _pools(codes, labels, classes):
        frequent = frequent[sizes[frequent] >= OWN_RULE_SHARE * sizes.sum()]
    return [*_halved(pools), *(frozenset([labels[code]]) for code in frequent)]


def _pools(codes: NDArray[np.intp], labels: Sequence[Hashable], classes: Classes) -> list[Group]:
    """The labels, parted by their leanings; nothing if chance could explain those."""
    leanings = _leanings(classes.counts_by(codes, len(labels)))
    if leanings is None:
        return []
    cuts = mdl_cuts(np.append(leanings, np.nan)[codes], classes.codes, classes.weights)
    places = np.searchsorted(cuts[:: len(cuts) // MAX_POOLS + 1], leanings)
    pools = (frozenset(compress(labels, places == place)) for place in np.unique(places))
    return list(pools) if cuts else []


def _leanings(counts: Table) -> Table | None:
    """Each label's class shares, shrunk to the prior, along the direction in which they most vary.

    Reference: Coppersmith, Hong and Hosking, "Partitioning Nominal Attributes in Decision Trees",
    1999. The strength of the prior is the moment estimate of a Dirichlet-multinomial model.
    """
    counts = counts[:, counts.any(axis=0)]
    sizes = counts.sum(axis=1, keepdims=True)
    n_labels, total = np.count_nonzero(sizes), sizes.sum()
    if n_labels < 3 or counts.shape[1] < 2:
        return None
    expected = sizes * counts.sum(axis=0) / total
    statistic = ((counts - expected) ** 2 / np.where(sizes > 0, expected, 1)).sum()
    freedom = (n_labels - 1) * (counts.shape[1] - 1)
    if chi2.sf(statistic, freedom) > SIGNIFICANCE:
        return None
    strength = max((total / n_labels - 1) / (statistic / freedom - 1) - 1, 1)
    shifts = (counts - expected) / (sizes + strength)
    direction = np.linalg.eigh((shifts * sizes).T @ shifts)[1][:, -1]
    return (shifts @ direction).round(9)


def _halved(pools: list[Group]) -> Iterator[Group]:
    """The union of each half of the pools, of each half of those, and so on."""
    if len(pools) > 1:
        for half in (pools[: len(pools) // 2], pools[len(pools) // 2 :]):
            yield frozenset().union(*half)
            yield from _halved(half)
