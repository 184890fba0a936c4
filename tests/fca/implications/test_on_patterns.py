import math
import random

import pytest

import fca
from fca.implications import basis, tuned
from patterns import Categories, Intervals, Product, subsumes
from tests.reference import implications as naive


class Divisors:
    def describe(self, value):
        return value

    def meet(self, a, b):
        return math.gcd(a, b)


class ListedDivisors(Divisors):
    """Its atoms are ordered among themselves, but not as chains."""

    def atoms(self, descriptions, min_support):
        return [12, 2, 3, 4, 6, 5, 10]


def contexts():
    structure = Product({"x": Intervals(), "c": Categories()})
    for seed in range(25):
        rng = random.Random(seed)
        rows = [
            (rng.choice([1, 2, 3, 3, None][: 4 + seed % 2]), rng.choice("ab")) for _ in range(5)
        ]
        yield fca.PatternContext(rows, structure)
        yield fca.PatternContext(
            rng.choices([1, 2, 3, 4, 5, 6, 10, 12, 20, 60], k=4), ListedDivisors()
        )


def spelled_out(context):
    """The conditions of each object, and what the structure says about conditions."""
    lists = [getattr(item, "patterns", None) or [item.pattern] for item in context.atoms()]
    atoms = {context.conditions(atom)[0]: atom for chain in lists for atom in chain}

    def below(pattern):
        return frozenset(t for t in atoms if subsumes(context.structure, atoms[t], pattern))

    return list(atoms), [*map(below, context.descriptions)], [([t], below(atoms[t])) for t in atoms]


@pytest.mark.parametrize(
    "search", [lambda task, _: basis.plain_search(task, 10**9), tuned.tuned_search]
)
def test_the_basis_is_relative_to_the_structure(monkeypatch, search):
    monkeypatch.setattr(basis, "_search", search)
    for context in contexts():
        names, rows, structure = spelled_out(context)
        close = {part: naive.closure(rows, names, part) for part in naive.subsets(names)}
        found = fca.canonical_basis(context, 0)
        assert len(found) == len(naive.pseudo_intents(close.get, names, structure))
        copy = fca.ImplicationSet.from_json(found.to_json())
        for implications in (found, copy, fca.proper_premises(context, 0)):
            assert all(set(implications.closure(part)) == close[part] for part in close)
            assert implications.counter_example(context) is None
            assert implications.minimal_cover() == found
        assert list(fca.canonical_basis(context)) == [item for item in found if item.support]
        for cap in (0, 1, 2):
            capped = fca.canonical_basis(context, 0, max_premise=cap)
            assert list(capped) == [item for item in found if len(item.premise) <= cap]
        assert fca.explore(context, lambda question: True).implications == found


def test_generators_are_the_most_general():
    for context in contexts():
        names, rows, structure = spelled_out(context)
        patterns = {naive.follows(structure, part) for part in naive.subsets(names)}
        for concept in fca.iter_concepts(context, 1):
            same = [
                p for p in patterns if [g for g, r in enumerate(rows) if p <= r] == concept.rows
            ]
            found = [naive.follows(structure, g) for g in fca.minimal_generators(concept)]
            assert set(found) == {p for p in same if not any(other < p for other in same)}
            assert len(found) == len(set(found))


@pytest.mark.parametrize("options", [{"exact": True}, {"all_rules": True}])
def test_rules_equal_a_recount_and_do_not_restate_the_structure(options):
    for context in contexts():
        _, rows, structure = spelled_out(context)
        for rule in fca.association_rules(context, 1 + len(context) % 2, 0, **options):
            assert rule.support == naive.support(rows, rule.premise + rule.conclusion)
            assert rule.confidence == rule.support / naive.support(rows, rule.premise)
            assert not set(rule.conclusion) & naive.follows(structure, rule.premise)


def test_conditions_read_well_and_apply_to_other_data():
    structure = Product({"size": Intervals(), "colour": Categories()})
    found = fca.canonical_basis(
        fca.PatternContext([(1, "red"), (2, "red"), (5, "blue")], structure)
    )
    assert "colour = red -> size <= 2" in map(str, found)
    other = fca.PatternContext({"fine": (1.5, "red"), "big": (3, "red")}, structure)
    assert found.counter_example(other).object == "big"


def test_exploring_from_some_objects():
    whole = fca.PatternContext([60, 2, 3, 4, 10], ListedDivisors())
    done = fca.explore(fca.PatternContext([60], ListedDivisors()), whole)
    assert done.implications == fca.canonical_basis(whole, 0)
