"""Every public function that takes a context works on a type with only `describe` and `meet`.

To add a function, give it one line in `USES`: a check on the context `c` that is true.
"""

import inspect
import re
from math import gcd
from pathlib import Path

import numpy as np
import pytest

import fca
from tests.reference import concepts as naive
from tests.test_public_names import RESULTS


class Divisors:
    def describe(self, number):
        return number

    def meet(self, a, b):
        return gcd(a, b)


NUMBERS = [4, 6, 9, 10, 12, 15, 30]
EXTENTS = set(naive.concepts_of_values(NUMBERS, Divisors()))
SIZE = len(EXTENTS)
EVEN = [number % 2 == 0 for number in NUMBERS]
EVENNESS = fca.Score(np.where(EVEN, 1, -1), value=lambda sums, supports: sums[:, 0])


def extents(concepts):
    return {frozenset(concept.rows) for concept in concepts}


def are_true(concepts):
    return set() < extents(concepts) <= EXTENTS


def count(context):
    return fca.count_concepts(context)


def hold(rules, context):
    return len(rules) and fca.ImplicationSet(rules).counter_example(context) is None


def written(context, name, **options):
    fca.write(context, name)
    return fca.read(name, **options)


def restored(context):
    fca.save_positions(context, positions := fca.layout(context), "at.json")
    return np.allclose(fca.load_positions(context, "at.json"), positions)


# ruff: noqa: E501
# fmt: off
USES = {
    "AtomTable": lambda c: fca.AtomTable(c).context is c,
    "ConceptOrder": lambda c: fca.ConceptOrder(c, [c.concept(2), c.concept(6)]).edges == [(0, 1)],
    "Dependencies.counter_example": lambda c: not fca.functional_dependencies(c).counter_example(c),
    "Diagram": lambda c: "<svg" in fca.Diagram(c).to_svg(),
    "Exploration": lambda c: fca.Exploration(c).context == c.representation(),
    "ImplicationSet.counter_example": lambda c: fca.ImplicationSet(["2 -> 3"]).counter_example(c),
    "Lattice": lambda c: extents(fca.Lattice(c)) == EXTENTS,
    "LeastSquaresTable": lambda c: fca.LeastSquaresTable(c).descend([[e - 0.5, 1] for e in EVEN], ridge=1).score > 0,
    "Summary": lambda c: fca.Summary(c, [c.concept(2)]).definitions[c.concept(2)] == ["2"],
    "aoc_poset": lambda c: are_true(fca.aoc_poset(c)) and c.concept(12) in fca.aoc_poset(c),
    "association_rules": lambda c: "2 -> 3" in str(fca.association_rules(c, 1, 0.5)),
    "best_concepts": lambda c: fca.best_concepts(c, EVENNESS, 1)[0] == c.concept(2),
    "best_concepts_for": lambda c: fca.best_concepts_for(fca.AtomTable(c), EVENNESS, 1, [8])[0][0] == c.concept(2),
    "canonical_basis": lambda c: hold(fca.canonical_basis(c, 0), c),
    "compatible_subcontexts": lambda c: count(fca.compatible_subcontexts(c)[0]) == SIZE,
    "concept_index": lambda c: len(fca.concept_index(fca.Lattice(c), "lift")) == SIZE,
    "count_concepts": lambda c: count(c) == SIZE,
    "descend": lambda c: fca.descend(fca.AtomTable(c, compact=True), EVENNESS).score == 5,
    "direct_product": lambda c: count(fca.direct_product(c, fca.Context([[0]]))) == SIZE,
    "direct_sum": lambda c: count(fca.direct_sum(c, c)) == SIZE**2,
    "draw": lambda c: fca.draw(c, "c.svg") or ">9<" in Path("c.svg").read_text(),
    "explore": lambda c: fca.explore(c, c).implications == fca.canonical_basis(c, 0),
    "factors": lambda c: are_true(fca.factors(c)),
    "find_concepts": lambda c: extents(fca.find_concepts(c)) == EXTENTS,
    "functional_dependencies": lambda c: len(fca.functional_dependencies(c).keys) == 1,
    "iter_concepts": lambda c: extents(fca.iter_concepts(c)) == EXTENTS,
    "layout": lambda c: fca.layout(c).shape == (SIZE, 2),
    "load_positions": restored,
    "minimal_generators": lambda c: fca.minimal_generators(c.concept(6)) == [("2", "3")],
    "ordinal_factors": lambda c: fca.ordinal_factors(c).ranks.shape == (len(c), 2),
    "overview": lambda c: are_true(fca.overview(c)),
    "proper_premises": lambda c: hold(fca.proper_premises(c, 0), c),
    "rounded": lambda c: fca.rounded(c) == c,
    "save_positions": restored,
    "scale": lambda c: extents(fca.Lattice(fca.scale(c))) == EXTENTS,
    "seeded_descents": lambda c: next(fca.seeded_descents(fca.AtomTable(c, compact=True), np.array(EVEN, int), [12], [0])).counts[-1, 1],
    "semiproduct": lambda c: count(fca.semiproduct(c, fca.Context([[1]]))) == SIZE,
    "stable_concepts": lambda c: are_true(fca.stable_concepts(c, 3)),
    "subgroups": lambda c: fca.subgroups(c, EVEN, 1)[0].concept == c.concept(2),
    "top_concepts": lambda c: fca.top_concepts(fca.Lattice(c), 1, "stability")[0][1] > 0.5,
    "write": lambda c: extents(fca.Lattice(written(c, "c.cxt"))) == EXTENTS,
    ".add_attributes": lambda c: as_column(c).add_attributes({"m": NUMBERS}, Divisors()).concept({"m": 2}).support == 5,
    ".add_objects": lambda c: c.add_objects({"new": 8}).extent(4) == (0, 4, "new"),
    ".arrows": lambda c: c.arrows().double.any(axis=0).all(),
    ".atoms": lambda c: c.atoms() is None,
    ".children": lambda c: set(c.children(c.concept(2))) == {*map(c.concept, [4, 6, 10])},
    ".concept": lambda c: c.concept(6).intent == 6,
    ".concept_of": lambda c: c.concept_of([0, 1]) == c.concept(2),
    ".concept_of_rows": lambda c: c.concept_of_rows([0, 1]) == c.concept(2),
    ".conditions": lambda c: c.conditions(6) == ["6"],
    ".extent": lambda c: c.extent(5) == (3, 5, 6),
    ".from_descriptions": lambda c: c.from_descriptions(NUMBERS, c.structure) == c,
    ".intent": lambda c: c.intent([1, 2]) == 3,
    ".is_boolean": lambda c: not c.is_boolean(),
    ".is_distributive": lambda c: not c.is_distributive(),
    ".is_modular": lambda c: not c.is_modular(),
    ".is_semidistributive": lambda c: not c.is_semidistributive(),
    ".parents": lambda c: set(c.parents(c.concept(6))) == {c.concept(2), c.concept(3)},
    ".premise": lambda c: c.premise(["6"]) == [6],
    ".remove_attributes": lambda c: count(as_column(c).remove_attributes("n")) == 1,
    ".remove_objects": lambda c: c.remove_objects([3]).extent(5) == (5, 6),
    ".rename": lambda c: c.rename(NUMBERS).extent(5) == (10, 15, 30),
    ".representation": lambda c: c.representation().attributes == ("2", "3", "5", "4", "9"),
    ".set_cell": lambda c: as_column(c).set_cell(0, "n", 5).concept({"n": 5}).support == 4,
    ".set_cells": lambda c: as_column(c).set_cells({(3, "n"): 7}).concept({"n": 5}).support == 2,
    ".subcontext": lambda c: count(c.subcontext([0, 4])) == 2,
    ".to_latex": lambda c: "& 30" in c.to_latex(),
    ".to_text": lambda c: c.to_text().split()[-1] == "30",
    ".witness": lambda c: are_true(c.witness("distributive")),
}
# fmt: on
MADE_FROM_CELLS = {
    "Context",
    "FuzzyContext",
    "from_table",
    "column_kinds",
    "table_structure",
}


def as_column(context):
    return fca.from_table({"n": NUMBERS}, {"n": context.structure})


def takes_a_context(function):
    """By the type of a parameter or, since some take a frame as well, by its name."""
    return any(
        re.search(
            r"BaseContext|AnyContext|PatternContext|Concept|Lattice|AtomTable", str(p.annotation)
        )
        or p.name in ("context", "data", "table", "frame")
        for p in inspect.signature(function).parameters.values()
    )


def public_functions():
    for name in set(fca.__all__) - MADE_FROM_CELLS - RESULTS:
        thing = getattr(fca, name)
        if takes_a_context(thing.__init__ if inspect.isclass(thing) else thing):
            yield name
        for method, function in inspect.getmembers(thing, inspect.isfunction):
            if not method.startswith("_") and "context" in inspect.signature(function).parameters:
                yield f"{name}.{method}"
    methods = inspect.getmembers(fca.PatternContext, inspect.isroutine)
    yield from (f".{name}" for name, _ in methods if not name.startswith("_"))


def test_no_function_is_left_out():
    assert set(public_functions()) <= set(USES)


@pytest.mark.parametrize("name", USES)
def test_two_methods_are_enough(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert USES[name](fca.PatternContext(NUMBERS, Divisors()))
