import pickle
from math import gcd, inf

import pytest

import fca
from fca.implications.implication import listing
from patterns import (
    Categories,
    Interval,
    Intervals,
    LabelSet,
    LabelSets,
    Ordered,
    PatternError,
    Product,
    Sets,
)
from tests.pattern_cases import CASES, values_of

BIKES = {
    "weight": [8, 12, 14.5, None, 20],
    "gears": [22, 3, 3, 1, 7],
    "frame": ["carbon", "steel", "alloy", "steel", None],
    "made in": ["Trinidad and Tobago", "Trinidad", "Korea, South", "<=5", "a=b"],
    "size": ["S", "M", "L", "M", "S"],
    "extras": [{"bell"}, {"bell", "rack"}, set(), {"rack"}, {"lamp"}],
}


@pytest.fixture(scope="module")
def bikes():
    return fca.from_table(BIKES, {"size": ["S", "M", "L"]}, objects="abcde")


class Divisors:
    def describe(self, value):
        return value

    def meet(self, a, b):
        return gcd(a, b)


def check_round_trips(context):
    for concept in fca.find_concepts(context):
        conditions = concept.conditions
        quoted = listing(conditions) if conditions else ""
        texts = ", ".join(conditions), " and ".join(conditions), f"{{{quoted}}}"
        for given in conditions, *texts:
            assert context.concept(given) == concept, given


@pytest.mark.parametrize("name", CASES)
def test_conditions_give_their_concept(name):
    structure, values = CASES[name][0], values_of(name, 6)
    check_round_trips(fca.PatternContext(values, structure))
    rows = [[value, place % 2] for place, value in enumerate(values)]
    check_round_trips(fca.PatternContext(rows, Product({"is a": structure, 7: Categories()})))


def test_conditions_of_awkward_names_and_of_a_type_with_two_methods(bikes):
    check_round_trips(bikes)
    check_round_trips(fca.Context.from_sets([["a, b", "c and d"], ["c and d", 7], ["x <= 1", 7]]))
    check_round_trips(fca.PatternContext([12, 18, 45, 10], Divisors()))
    check_round_trips(fca.PatternContext([[12], [18], [None]], Product({"n": Divisors()})))


@pytest.mark.parametrize(
    ("question", "objects"),
    [
        ("weight>=12", "bce"),
        ("  weight ≥ 12.0 ,gears==3, ", "bc"),
        ("weight > 12", "ce"),
        ("weight < 12", "a"),
        ("weight != 12", "ace"),
        ("weight is missing", "d"),
        ("frame is known", "abcd"),
        ("frame is not missing", "abcd"),
        ("gears in {1, 7}", "de"),
        ("frame='steel' AND gears<=1", "d"),
        ("frame != steel", "ac"),
        ("frame in {steel,carbon}, gears > 1", "ab"),
        ("frame not in [steel, carbon]", "c"),
        ("made in = Trinidad and Tobago", "a"),
        ("made in = Trinidad and gears = 3", "b"),
        ('made in in {"Korea, South", a=b}', "ce"),
        ("made in=<=5", "d"),
        ("size >= M", "bcd"),
        ("size < M", "ae"),
        ("extras has bell, extras lacks rack", "a"),
        ("", "abcde"),
        ({"weight": (12, None)}, "bce"),
        ({"weight": [None, 12]}, "ab"),
        ({"gears": 3}, "bc"),
        ({"gears": {1, 7}}, "de"),
        ({"gears": [1, 7, 22]}, "ade"),
        ({"frame": ["steel", "carbon"]}, "abd"),
        ({"frame": ("steel", "carbon")}, "abd"),
        ({"frame": {"alloy"}}, "c"),
        ({"frame": "wood"}, ""),
        ({"size": "M"}, "bd"),
        ({"size": ("M", None)}, "bcd"),
        ({"extras": "bell"}, "ab"),
        ({"extras": ["bell", "rack"]}, "b"),
    ],
)
def test_questions(bikes, question, objects):
    assert bikes.extent(question) == tuple(objects)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("wieght >= 3", "no column 'wieght'; did you mean 'weight'"),
        ("gears = 3, frame = Steel", "'frame' has no value 'Steel'; did you mean 'steel'"),
        ("frame in {steel, wood}", "no value 'wood'; there are 'alloy', 'carbon', 'steel'"),
        ("frame >= steel", "'frame' has no order"),
        ("weight >= heavy", "no value 'heavy'; write one like 8"),
        ("weight = nan", "no value 'nan'"),
        ("weight in [8, 14]", "two bounds"),
        ("size = XXL", "there are 'S', 'M', 'L'"),
        ("8 <= weight <= 12", "put the column first"),
        ("steel", "'steel' is no condition"),
        ({"gears": "many"}, "'gears' cannot be asked for 'many'"),
        ({"gears": (7, 1)}, "ends before it starts"),
        ({"gear": 3}, "did you mean 'gears'"),
        (3, "a table is asked with conditions"),
    ],
)
def test_messages(bikes, question, message):
    with pytest.raises((fca.InputError, PatternError), match=message):
        bikes.extent(question)


def test_a_structure_alone_takes_values_too():
    assert fca.PatternContext([1, 2, 5], Intervals()).extent((2, None)) == (1, 2)
    assert fca.PatternContext([1, 2, 5], Intervals()).extent(5) == (2,)
    assert fca.PatternContext("SML", Ordered(["S", "M", "L"])).extent(["M", "L"]) == (1, 2)
    assert fca.PatternContext(["ab", "b"], Sets()).extent(["a", "b"]) == (0,)
    assert fca.PatternContext("rgb", LabelSets()).extent("g") == (1,)


def test_a_column_of_crosses():
    context = fca.from_table({"tame": [True, False, None], "legs": [4, 4, 2]})
    assert context.extent("tame") == context.extent("tame = yes") == (0,)
    assert context.extent("tame = false") == (1,)


def test_attributes_by_their_texts():
    context = fca.Context.from_sets([[1, 2], [2, "age <= 30"]])
    assert context.extent("1,2") == context.extent(1) == (0,)
    assert context.extent("age<=30") == (1,)
    with pytest.raises(fca.InputError, match="no attribute 'age <= 31'; did you mean"):
        context.extent("2, age <= 31")
    with pytest.raises(fca.InputError, match="not lack"):
        context.extent({1: False})


def test_alternatives_that_are_no_concept():
    context = fca.from_table({"colour": ["red", "green", "blue"]})
    with pytest.raises(fca.InputError, match="no concept"):
        context.concept("colour != red")
    assert context.subcontext(context.extent("colour != red")).objects == (1, 2)


def test_a_premise_keeps_its_bounds():
    context = fca.from_table({"x": [1, 2, 9], "c": ["r", "g", "b"]}, {"c": LabelSets()})
    first, second = context.premise("x >= 1.5 and c in {r, g}")
    assert (first["x"], second["c"]) == (Interval(1.5, inf), LabelSet(frozenset("rg")))
    with pytest.raises(fca.InputError, match="no pattern of Intervals says 'x != 2'"):
        context.premise("x != 2")


def test_subcontext(bikes):
    part = bikes.subcontext(["c", "a"], ["frame", "gears"])
    assert part == fca.from_table({"frame": ["alloy", "carbon"], "gears": [3, 22]}, objects="ca")
    assert bikes.subcontext() == bikes == pickle.loads(pickle.dumps(bikes))
    assert fca.count_concepts(bikes.subcontext([])) == 1
    assert fca.count_concepts(bikes.subcontext(attributes=[])) == 1
    with pytest.raises(fca.InputError, match="no column 'colour'"):
        bikes.subcontext(attributes="colour")
    with pytest.raises(fca.InputError, match="Intervals has no columns"):
        fca.PatternContext([1], Intervals()).subcontext(attributes=["x"])
