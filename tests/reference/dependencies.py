"""Functional dependencies, by trying every set of columns."""

from collections import Counter, defaultdict
from itertools import combinations


def to_remove(rows, premise, conclusion):
    """The fewest rows without which a dependency holds. A conclusion of None is the row itself."""
    groups = defaultdict(Counter)
    for number, row in enumerate(rows):
        value = number if conclusion is None else row[conclusion]
        groups[tuple(row[column] for column in premise)][value] += 1
    return len(rows) - sum(max(counts.values()) for counts in groups.values())


def minimal_premises(rows, conclusion, allowed, most):
    others = [column for column in range(len(rows[0])) if column != conclusion]
    found = []
    for size in range(min(most, len(others)) + 1):
        for premise in combinations(others, size):
            is_minimal = not any(set(smaller) <= set(premise) for smaller in found)
            if is_minimal and to_remove(rows, premise, conclusion) <= allowed:
                found.append(premise)
    return found
