"""Lattice laws, congruences and fuzzy concepts, straight from their definitions."""

from functools import cache
from itertools import combinations, product


class Lattice:
    """A family of sets that is closed under intersection."""

    def __init__(self, extents):
        self.all = set(extents)
        self.top, self.bottom = max(extents, key=len), min(extents, key=len)
        self.join = cache(lambda a, b: min((c for c in extents if c >= a | b), key=len))

    def breaks(self, law, a, b=None, c=None):
        join = self.join
        if b is None:
            return not any(a & b == self.bottom and join(a, b) == self.top for b in self.all)
        if law == "modular":
            return a <= c and join(a, b & c) != join(a, b) & c
        if law == "semidistributive":
            return a & b == a & c != a & join(b, c) or join(a, b) == join(a, c) != join(a, b & c)
        return a & join(b, c) != join(a & b, a & c)

    def keeps(self, law):
        if law == "boolean" and any(self.breaks(law, a) for a in self.all):
            return False
        return not any(self.breaks(law, *three) for three in product(self.all, repeat=3))

    def generated(self, some):
        some = set(some)
        more = {c for a, b in product(some, repeat=2) for c in (a & b, self.join(a, b))}
        return some if more == some else self.generated(more)

    def congruences(self):
        """Every partition that meets and joins respect, by gluing one pair after another."""
        found, waiting = set(), [frozenset(frozenset([a]) for a in self.all)]
        while waiting:
            if (classes := waiting.pop()) not in found:
                found.add(classes)
                pairs = combinations([next(iter(group)) for group in classes], 2)
                waiting += [self._glued(classes, pair) for pair in pairs]
        return found

    def _glued(self, classes, pair):
        group_of, waiting = {a: group for group in classes for a in group}, [pair]
        while waiting:
            a, b = waiting.pop()
            if b not in group_of[a]:
                both = group_of[a] | group_of[b]
                group_of.update(dict.fromkeys(both, both))
                waiting += [(a & c, b & c) for c in self.all]
                waiting += [(self.join(a, c), self.join(b, c)) for c in self.all]
        return frozenset(group_of.values())


def fuzzy_closures(table, width, grades, logic):
    """{graded set of attributes: (its extent, its intent)}, for a table of fractions."""

    def implies(a, b):
        return 1 if a <= b else b if logic == "goedel" else 1 - a + b

    def derived(graded, lines):
        return tuple(min(map(implies, graded, line), default=1) for line in lines)

    columns = [[row[place] for row in table] for place in range(width)]
    extents = {graded: derived(graded, table) for graded in product(grades, repeat=width)}
    return {graded: (extent, derived(extent, columns)) for graded, extent in extents.items()}
