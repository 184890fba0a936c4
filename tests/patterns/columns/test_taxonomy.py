from itertools import combinations, product

import pytest

import fca
from patterns import ANY, PatternError, Taxonomy, TaxonomySets
from tests.pattern_cases import PARENTS, TERMS
from tests.reference.patterns import ancestors


def test_the_meet_is_the_nearest_common_ancestor():
    for a, b in product(TERMS, repeat=2):
        common = [term for term in ancestors(PARENTS, a) if term in ancestors(PARENTS, b)]
        assert Taxonomy(PARENTS).meet(a, b) == [*common, ANY][0]


def test_sets_meet_in_their_most_specific_common_terms():
    structure = TaxonomySets(PARENTS)
    for a, b in product(combinations(TERMS, 2), repeat=2):
        first, second = (
            {x for term in terms for x in ancestors(PARENTS, term)} for terms in (a, b)
        )
        above = {x for term in first & second for x in ancestors(PARENTS, term)[1:]}
        assert (
            structure.meet(structure.describe(a), structure.describe(b)) == first & second - above
        )


def test_a_term_alone_is_a_set_of_one():
    assert TaxonomySets(PARENTS).describe("cat") == {"cat"}


def test_questions_and_labels():
    context = fca.PatternContext(["cat", "fox", "oak", None], Taxonomy(PARENTS))
    assert context.extent("animal") == (0, 1)
    assert context.extent("dog") == ()
    assert Taxonomy(PARENTS).conditions("pet", "kind") == ["kind is pet"]
    assert fca.PatternContext([["cat", 7], ["dog"]], TaxonomySets(PARENTS)).extent("tree") == (0,)


def test_a_root_may_be_listed_without_a_parent():
    assert Taxonomy({"a": "root", "b": "root", "root": None}).meet("a", "b") == "root"


def test_a_deep_taxonomy():
    assert Taxonomy({n: n + 1 for n in range(5000)}).meet(0, 4000) == 4000


@pytest.mark.parametrize("kind", [Taxonomy, TaxonomySets])
@pytest.mark.parametrize(
    ("parents", "message"),
    [
        ({"x": "a", "a": "b", "b": "c", "c": "a"}, "cycle: 'a' -> 'b' -> 'c' -> 'a'"),
        ({"a": "a"}, "cycle: 'a' -> 'a'"),
        ({"a": ["b", "c"]}, "'a' must have one parent"),
        (["a", "b"], "a taxonomy is a mapping"),
    ],
)
def test_bad_taxonomies(kind, parents, message):
    with pytest.raises(PatternError, match=message):
        kind(parents)


@pytest.mark.parametrize("kind", [Taxonomy, TaxonomySets])
@pytest.mark.parametrize("value", ["cta", [["cat"]]])
def test_an_unknown_term(kind, value):
    with pytest.raises(PatternError, match="is not a term of the taxonomy"):
        kind(PARENTS).describe(value)
