"""Implications and indices straight from their definitions. A table is a list of sets."""

from fractions import Fraction
from itertools import combinations

import numpy as np


def random_table(seed, most_rows=9, most_columns=7):
    """A boolean array, now and then with a full, an empty or a repeated column."""
    rng = np.random.default_rng(seed)
    shape = rng.integers(0, most_rows + 1), rng.integers(0, most_columns + 1)
    table = rng.random(shape) < rng.choice([0.25, 0.5, 0.8])
    for column in range(shape[1]):
        if rng.random() < 0.2:
            table[:, column] = [True, False, table[:, 0].copy()][rng.integers(3)]
    return table


def rows_of(table):
    return [frozenset(np.flatnonzero(row).tolist()) for row in table]


def subsets(items):
    items = list(items)
    return [frozenset(c) for size in range(len(items) + 1) for c in combinations(items, size)]


def support(rows, attributes):
    return sum(set(attributes) <= row for row in rows)


def closure(rows, everything, attributes):
    return frozenset(everything).intersection(*(row for row in rows if set(attributes) <= row))


def follows(implications, attributes):
    found = frozenset(attributes)
    while True:
        more = found.union(*(then for given, then in implications if set(given) <= found))
        if more == found:
            return found
        found = more


def pseudo_intents(close, everything, background=()):
    """{pseudo-intent: closure} of a closure operator, relative to some implications."""
    found = {}
    for subset in subsets(everything):
        respects = all(found[part] <= subset for part in found if part < subset)
        if respects and follows(background, subset) == subset != close(subset):
            found[subset] = close(subset)
    return found


def proper_premises(rows, everything):
    found = {}
    for subset in subsets(everything):
        parts = [closure(rows, everything, subset - {item}) for item in subset]
        if new := closure(rows, everything, subset) - subset.union(*parts):
            found[subset] = new
    return found


def minimal_generators(rows, everything, intent):
    all_of_them = [part for part in subsets(intent) if closure(rows, everything, part) == intent]
    return {part for part in all_of_them if not any(other < part for other in all_of_them)}


def stability(extent, intent_of):
    parts = subsets(extent)
    return Fraction(sum(intent_of(part) == intent_of(extent) for part in parts), len(parts))
