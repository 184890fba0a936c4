import pickle
import random
from math import gcd

import numpy as np
import pytest

import fca
from fca.lattices import neighbours, steps
from patterns import Intervals, Product
from tests.pattern_cases import CASES, values_of
from tests.reference.concepts import concepts_of_values, covers, extents_of_table


class Divisors:
    def describe(self, value):
        return value

    def meet(self, a, b):
        return gcd(a, b)


@pytest.fixture(autouse=True, params=[-1, 300], ids=["wide", "narrow"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(neighbours, "NARROW", request.param)


def check(context, extents):
    pairs = covers(extents)
    for extent in extents:
        concept = context.concept_of_rows(sorted(extent), closed=True)
        for found, expected in (
            (context.children(concept), [low for up, low in pairs if up == extent]),
            (context.parents(concept), [up for up, low in pairs if low == extent]),
        ):
            expected.sort(key=lambda rows: (-len(rows), sorted(rows, reverse=True)))
            assert [c.support for c in found] == list(map(len, expected))
            assert [c.rows for c in found] == list(map(sorted, expected))


@pytest.mark.parametrize("seed", range(14))
def test_neighbours_in_a_binary_table(seed):
    draw = np.random.default_rng(seed)
    table = draw.random((seed, draw.integers(0, 9))) < draw.uniform(0.2, 0.9)
    check(fca.Context(table), extents_of_table(table))


def test_neighbours_in_a_long_chain():
    table = np.tri(50, dtype=bool)
    check(fca.Context(table), extents_of_table(table))


@pytest.mark.parametrize("name", CASES)
def test_neighbours_in_every_structure(name):
    structure, values = CASES[name][0], values_of(name, 7)
    for given in values, values[:-1]:
        check(fca.PatternContext(given, structure), set(concepts_of_values(given, structure)))


@pytest.mark.parametrize("seed", range(4))
def test_neighbours_of_a_type_with_two_methods(seed):
    draw = random.Random(seed)
    numbers = [draw.choice([1, 2, 4]) * draw.choice([1, 3, 15, 7]) for _ in range(8)]
    check(fca.PatternContext(numbers, Divisors()), set(concepts_of_values(numbers, Divisors())))
    table = Product({"n": Divisors(), "x": Intervals()})
    rows = [[draw.choice([n, n, n, None]), draw.randint(0, 2)] for n in numbers]
    check(fca.PatternContext(rows, table), set(concepts_of_values(rows, table)))


def test_a_search_without_atoms_has_a_limit(monkeypatch):
    monkeypatch.setattr(steps, "MAX_GENERIC_CONCEPTS", 3)
    context = fca.PatternContext([6, 10, 15, 14, 21], Divisors())
    with pytest.raises(fca.LimitError, match="give Divisors a method atoms"):
        context.children(context.concept(1))


def test_neighbours_are_ordinary_concepts():
    context = fca.Context(~np.eye(40, dtype=bool))
    top = context.concept([])
    child = context.children(top)[0]
    assert child == context.concept([39]) == pickle.loads(pickle.dumps(child))
    assert child < top and {child} == {context.concept([39])}
    assert context.parents(child) == [top]
    with pytest.raises(fca.InputError, match="another context"):
        context.complement().parents(child)
    with pytest.raises(fca.InputError, match="expected a concept"):
        context.children([39])
