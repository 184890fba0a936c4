import pickle
import random
from fractions import Fraction

import numpy as np
import pytest

import fca
from patterns import PatternError
from tests.reference.lattices import fuzzy_closures

FRUIT = fca.FuzzyContext({"sweet": [1, 0.5], "sour": [0, 1]}, objects=["fig", "kiwi"])


def cases(logic, count):
    for seed in range(count):
        draw = random.Random(seed)
        steps = draw.choice([1, 2, 3, 4, 10])
        grades = [Fraction(rank, steps) for rank in range(steps + 1)]
        if logic == "goedel" and steps == 10:
            grades = [grades[rank] for rank in (0, 1, 3, 7, 10)]
        width = draw.randint(1, 3 if len(grades) < 6 else 2)
        used = grades[: draw.choice([2, 99, 99])]
        table = [draw.choices(used, k=width) for _ in range(draw.randint(1, 4))]
        context = fca.FuzzyContext(np.array(table, float), logic, grades)
        yield context, fuzzy_closures(table, width, grades, logic)


def exact(concept):
    extent = dict(concept.extent)
    sides = [extent.get(name, 0) for name in concept.context.names], concept.intent.values()
    return tuple(tuple(Fraction(grade).limit_denominator(10) for grade in side) for side in sides)


@pytest.mark.parametrize("logic", ["lukasiewicz", "goedel"])
def test_every_graded_set_has_its_concept(logic, engine_path):
    for context, closures in cases(logic, 40):
        lattice = fca.Lattice(context)
        assert sorted(map(exact, lattice)) == sorted(set(closures.values()))
        assert fca.count_concepts(context) == len(lattice)
        assert fca.count_concepts(context.representation()) == len(lattice)
        for graded, closure in closures.items():
            assert exact(context.concept(dict(enumerate(graded)))) == closure
        for concept in lattice:
            assert context.concept_of(concept.extent) == concept
            assert context.concept_of(dict(concept.extent)) == concept
            assert context.concept(concept.conditions) == concept


@pytest.mark.parametrize("logic", ["lukasiewicz", "goedel"])
def test_the_basis_closes_every_graded_set(logic):
    for context, closures in cases(logic, 40):
        basis = fca.canonical_basis(context)
        for graded, (_, intent) in closures.items():
            given, closed = ({m: float(a) for m, a in enumerate(s)} for s in (graded, intent))
            found = basis.closure(context.conditions(given))
            highest = {text.split(":")[0]: text for text in found}
            assert list(highest.values()) == context.conditions(closed)


def test_the_chain_is_found_from_the_values():
    assert len(fca.FuzzyContext([[0.1 + 0.2, np.float32(0.7)]]).grades) == 11
    assert fca.FuzzyContext([[0.3, 0.123]], "goedel").grades == (0, 0.123, 0.3, 1)
    thirds = fca.FuzzyContext({"a": ["1/3", 0.666667, True]})
    assert thirds.to_text().split() == ["a", "0", "1/3", "1", "2/3", "2", "1"]
    assert fca.FuzzyContext([[1]], grades=5).grades == (0, 0.25, 0.5, 0.75, 1)


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ([0.5, 0.3], {"grades": 3}, "object 1, attribute 'a': 0.3 is not among the grades 0, 0.5"),
        ([0.5, 7], {}, "7.0 is no grade"),
        (["high"], {}, "'high' is no grade"),
        ([0.5, None], {}, "cell is empty"),
        ([0.1234], {}, "round the table"),
        ([0.3], {"grades": [0, 0.3, 1]}, "evenly spaced"),
        ([1], {"grades": [2]}, "in grades, 2 is no grade"),
        ([1], {"grades": 1}, "from 2 to 101"),
        ([1], {"logic": "product"}, "'lukasiewicz' or 'goedel'"),
    ],
)
def test_a_table_off_the_chain_is_refused(cells, options, message):
    with pytest.raises(fca.InputError, match=message):
        fca.FuzzyContext({"a": cells}, **options)


def test_edits_stay_fuzzy():
    edited = FRUIT.add_objects({"lime": {"sour": 1}}).remove_objects("fig")
    edited = edited.set_cell("kiwi", "sour", 0.5).add_attributes({"green": [1, 1]})
    expected = {"sour": [0.5, 1], "GREEN": [1, 1]}
    edited = edited.remove_attributes("sweet").rename(attributes={"green": "GREEN"})
    assert edited == fca.FuzzyContext(expected, objects=["kiwi", "lime"])
    assert FRUIT.subcontext(FRUIT.extent("sweet")).names == ("fig",)
    assert pickle.loads(pickle.dumps(FRUIT)).to_frame().equals(FRUIT.to_frame())
    with pytest.raises(PatternError, match="not among the grades"):
        FRUIT.set_cell("fig", "sour", 0.2)


def test_drawings_and_implications_speak_in_grades(tmp_path):
    assert str(fca.canonical_basis(FRUIT)).startswith("{} -> sweet: 0.5")
    fca.draw(fca.Lattice(FRUIT), tmp_path / "fruit.svg")
    picture = (tmp_path / "fruit.svg").read_text()
    assert ">sour: 0.5<" in picture and ">kiwi: 0.5<" in picture
