import random

import numpy as np
import pytest

import fca
from patterns import MaxSize, PatternError, PatternLimitError, Repeated, Sequences
from tests.pattern_cases import itemsets, word
from tests.reference import patterns as naive


def as_itemsets(steps):
    return tuple(frozenset(s if isinstance(s, set | frozenset) else [s]) for s in steps)


@pytest.mark.parametrize("contiguous", [False, True])
@pytest.mark.parametrize("make", [word, itemsets])
def test_the_meet_is_the_maximal_common_subsequences(make, contiguous):
    draw = random.Random(0)
    for _ in range(40):
        a, b, length = make(draw), make(draw), draw.randint(1, 4)
        first, second = (naive.subsequences(as_itemsets(s), length, contiguous) for s in (a, b))
        structure = Sequences(length, contiguous=contiguous)
        met = structure.meet(structure.describe(a), structure.describe(b))
        assert set(map(as_itemsets, met.closure)) == set(first & second)
        assert set(map(as_itemsets, met)) == naive.maximal_sequences(first & second, contiguous)


@pytest.mark.parametrize("make", [word, itemsets])
def test_counts(make):
    draw = random.Random(1)
    for value in (make(draw) for _ in range(30)):
        pairs = [
            f if isinstance(f, Repeated) else (f, 1)
            for f in Sequences(3, contiguous=True, counts=True).describe(value).closure
        ]
        expected = naive.subsequences(as_itemsets(value), 3, True)
        assert {(as_itemsets(run), times) for run, times in pairs} == {
            (run, times + 1) for run in expected for times in range(expected[run])
        }


def test_the_forms_of_one_sequence_describe_alike():
    forms = ["aba", ["a", "b", "a"], [{"a"}, ["b"], ("a",)], np.array(list("aba")), iter("aba")]
    assert len({Sequences().describe(form) for form in forms}) == 1


@pytest.mark.parametrize("contiguous", [False, True])
def test_the_bound_is_a_projection(contiguous):
    long, short = (Sequences(length, contiguous=contiguous) for length in (5, 2))
    assert MaxSize(2)(long.describe("abcabb")) == short.describe("abcabb")


def test_an_empty_sequence_and_an_unseen_item():
    structure = Sequences()
    context = fca.PatternContext(["", "ab", []], structure)
    assert [concept.extent for concept in fca.Lattice(context)] == [(0, 1, 2), (1,)]
    assert context.extent(structure.describe("az")) == ()


def test_a_missing_item_breaks_a_run():
    assert set(Sequences(contiguous=True).describe(["a", None, "b"])) == {("a",), ("b",)}
    assert set(Sequences().describe(["a", None, "b"])) == {("a", "b")}


@pytest.mark.parametrize(
    ("structure", "value", "texts"),
    [
        (Sequences(), ["log in", {"pay", 2}], ["log in .. {2, pay}"]),
        (Sequences(contiguous=True), "tata ", ["'tata '"]),
        (Sequences(contiguous=True), [1, 2], ["1 -> 2"]),
        (Sequences(1, contiguous=True, counts=True), "aba", ["b", "a (2+ times)"]),
    ],
)
def test_labels(structure, value, texts):
    assert structure.conditions(structure.describe(value), None) == texts
    assert structure.conditions(structure.describe(value), "log")[0] == f"log has {texts[0]}"


@pytest.mark.parametrize("contiguous", [False, True])
@pytest.mark.parametrize("value", [range(3000), [range(0), set(range(500))]])
def test_too_many_fragments_are_refused(value, contiguous):
    with pytest.raises(PatternLimitError, match="max_length=40: lower max_length, or raise max_fr"):
        Sequences(40, contiguous=contiguous, max_fragments=20_000).describe(value)


def test_the_limits_are_exact():
    assert len(Sequences(max_fragments=7).describe("abc").closure) == 7
    assert len(Sequences(max_total=14).describe_all(["abc", "abc"])) == 2
    with pytest.raises(PatternLimitError, match="max_fragments"):
        Sequences(max_fragments=6).describe("abc")
    with pytest.raises(PatternLimitError, match="lower max_length, or raise max_total"):
        fca.PatternContext(["abc", "abc"], Sequences(max_total=13))


@pytest.mark.parametrize("value", [3, {"a", "b"}, {"a": 1}, [{"a": 1}], [[["a"]]], [{frozenset()}]])
def test_bad_values(value):
    with pytest.raises(PatternError, match=r"a string or a list|a step of a sequence"):
        Sequences().describe(value)


@pytest.mark.parametrize("options", [{"max_length": 0}, {"max_length": 2.5}, {"counts": True}])
def test_bad_options(options):
    with pytest.raises(PatternError, match=next(iter(options))):
        Sequences(**options)


def test_a_value_serves_as_a_query_but_not_as_a_pattern():
    runs = Sequences()
    assert fca.PatternContext(["ab", "b"], runs).extent("a") == (0,)
    with pytest.raises(PatternError, match="make one with describe"):
        runs.subsumes("a", runs.describe("ab"))
