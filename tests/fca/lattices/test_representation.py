import random
from dataclasses import dataclass
from itertools import combinations
from math import gcd
from types import SimpleNamespace

import pytest

import fca
from fca.engine.listing import mining
from patterns import LawError, Projected, check_laws
from tests.reference import concepts as naive


class Divisors:
    def describe(self, number):
        return int(number)

    def meet(self, a, b):
        return gcd(a, b)


def extents(context):
    return {frozenset(concept.rows) for concept in fca.iter_concepts(context)}


def contexts():
    for seed in range(40):
        draw = random.Random(seed)
        numbers = draw.choices(range(1, 61), k=seed % 9)
        yield fca.PatternContext(numbers, Divisors())
        gaps = [draw.choice([2 * number, 2 * number, None]) for number in numbers]
        table = {"n": gaps, "size": draw.choices([1, 2, 3], k=len(numbers))}
        yield fca.from_table(table, {"n": Divisors(), "size": "number"})


def test_the_attributes_are_the_meet_irreducible_extents():
    for context in contexts():
        binary, truth = context.representation(), extents(context)
        lowers = [lower for _, lower in naive.covers(truth)]
        columns = [frozenset(binary.concept([name]).rows) for name in binary.attributes]
        assert extents(binary) == truth
        assert sorted(map(sorted, columns)) == sorted(
            sorted(e) for e in truth if lowers.count(e) == 1
        )
        assert extents(fca.scale(context)) - {frozenset()} == truth - {frozenset()}


def test_the_basis_closes_sets_of_irreducibles():
    for context in list(contexts())[::2]:
        binary, basis = context.representation(), fca.canonical_basis(context, 0)
        for names in (*combinations(binary.attributes, 1), *combinations(binary.attributes, 2)):
            assert basis.closure(names) == binary.concept(names).intent


def test_past_the_limit_the_advice_works(monkeypatch):
    monkeypatch.setattr(mining, "MAX_GENERIC_CONCEPTS", 10)
    numbers = [2310 // prime for prime in (2, 3, 5, 7, 11)]
    with pytest.raises(fca.LimitError, match=r"Divisors lists no atoms.*projection"):
        fca.PatternContext(numbers, Divisors()).representation()
    coarser = fca.PatternContext(numbers, Projected(Divisors(), lambda n: gcd(n, 30)))
    assert set(coarser.representation().attributes) == {"2", "3", "5"}
    assert len(fca.association_rules(fca.PatternContext(numbers, Divisors()), 4)) == 5


def test_a_pattern_class_without_equality_is_refused():
    class Box:
        def __init__(self, number):
            self.number = number

    class Boxes:
        def __init__(self, box):
            self.describe = lambda number: box(int(number))
            self.meet = lambda a, b: box(gcd(a.number, b.number))

    for use in (
        lambda: fca.PatternContext([4, 6], Boxes(Box)),
        lambda: fca.from_table({"n": [None, 6]}, {"n": Boxes(Box)}),
        lambda: check_laws(SimpleNamespace(describe=lambda x: x, meet=Boxes(Box).meet), [Box(4)]),
    ):
        with pytest.raises(LawError, match=r"Box has no __eq__.*dataclass\(frozen=True\)"):
            use()

    @dataclass(frozen=True)
    class Frozen:
        number: int

    assert fca.count_concepts(fca.PatternContext([4, 6], Boxes(Frozen))) == 4
