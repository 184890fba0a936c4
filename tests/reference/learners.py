"""Slow and obvious references for the learners. They share no code with the product."""

import math
from collections import Counter

from tests.reference import concepts as naive


def entropy(labels):
    return -sum(n / len(labels) * math.log2(n / len(labels)) for n in Counter(labels).values())


def criterion(name, rows, labels):
    """The score of some rows' labels. Larger is better."""
    inside = [labels[row] for row in rows]
    outside = [label for row, label in enumerate(labels) if row not in rows]
    shares = {label: n / len(inside) for label, n in Counter(inside).items()}
    if name == "gini":
        return sum(share**2 for share in shares.values()) - 1
    if name == "entropy":
        return -entropy(inside)
    if name == "pmi":
        return max(math.log2(shares[c] * len(labels) / labels.count(c)) for c in shares)
    parts = len(inside) * entropy(inside) + len(outside) * entropy(outside)
    return entropy(labels) - parts / len(labels)


def covering_extents(values, structure, value, match, min_support=1):
    """The extents of the concepts that cover a value, by its definition."""
    descriptions, own = [structure.describe(v) for v in values], structure.describe(value)
    found = []
    for extent, intent in naive.concepts_of_values(values, structure, max(min_support, 1)).items():
        shared = structure.meet(intent, own)
        wider = {row for row, d in enumerate(descriptions) if structure.meet(shared, d) == shared}
        if shared == intent if match == "intent" else wider == extent:
            found.append(extent)
    return found


def best_first(extents, score):
    """By score, then by support, then by the earlier last row."""
    return sorted(extents, key=lambda e: (-round(score(e), 9), -len(e), sorted(e, reverse=True)))


def mdl_splits(values, labels):
    """The largest value below each of Fayyad and Irani's cuts."""
    best = None
    for value in sorted(set(values))[:-1]:
        left = [label for v, label in zip(values, labels, strict=True) if v <= value]
        right = [label for v, label in zip(values, labels, strict=True) if v > value]
        cost = len(left) * entropy(left) + len(right) * entropy(right)
        if best is None or cost < best[0] - 1e-9:
            best = cost, value, left, right
    if best is None:
        return []
    cost, value, left, right = best
    size, gain = len(labels), entropy(labels) - cost / len(labels)
    whole, low, high = (len(set(part)) * entropy(part) for part in (labels, left, right))
    delta = math.log2(3 ** len(set(labels)) - 2) - (whole - low - high)
    if gain <= max((math.log2(size - 1) + delta) / size, 1e-9):
        return []
    below, above = [v for v in values if v <= value], [v for v in values if v > value]
    return [*mdl_splits(below, left), value, *mdl_splits(above, right)]
