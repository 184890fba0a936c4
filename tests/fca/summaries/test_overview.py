from itertools import combinations

import numpy as np
import pytest

import fca
from fca.lattices.summary import Summary
from fca.summaries.overview import overview
from patterns import Intervals
from tests.reference.planted import likeness, planted


@pytest.mark.parametrize(
    ("kinds", "overlapping"), [(["label"], True), (["label", "number"], False), (["number"], True)]
)
def test_five_planted_segments_are_found(kinds, overlapping):
    table, segments = planted(0, kinds, overlapping)
    found = overview(fca.from_table(table))
    for rows in segments:
        assert max(likeness(rows, concept.rows) for concept in found) >= 0.75


class Divisors:
    def describe(self, value):
        return value

    def meet(self, a, b):
        return int(np.gcd(a, b))


def contexts():
    random = np.random.default_rng(1)
    table = planted(1, ["label", "number"], True, 600)[0]
    return {
        "table": fca.from_table(table),
        "gaps": fca.from_table(table.mask(random.random(table.shape) < 0.2)),
        "crosses": fca.Context(random.random((300, 1)) * random.random((300, 30)) > 0.3),
        "noise": fca.Context(random.random((500, 12)) < 0.5),
        "one column": fca.PatternContext(random.normal(size=300), Intervals()),
        "two methods": fca.PatternContext(range(1, 200), Divisors()),
    }


@pytest.mark.parametrize("name", contexts())
@pytest.mark.parametrize("k", [8, 25])
def test_about_k_true_concepts_that_differ(name, k):
    context = contexts()[name]
    found = overview(context, k)
    assert k / 2 <= len(found) <= k
    assert found[0].support == len(context)
    assert found.context.objects == context.objects
    for concept in found:
        assert context.concept_of_rows(concept.rows).rows == concept.rows
        assert found.context.concept(concept.intent) == concept
        assert len(found.definitions[concept]) <= 6
    assert all(likeness(a.rows, b.rows) <= 0.75 for a, b in combinations(found, 2))


def selected(table, conditions):
    tests = [text.replace(" = ", " == '") + "'" * (" = " in text) for text in conditions]
    return table.query(" and ".join(tests)).index.tolist() if tests else list(table.index)


def test_definitions_select_exactly_the_rows():
    table = planted(2, ["label", "number"], False, 1500)[0]
    found = overview(fca.from_table(table))
    for summary in (found, Summary(found.context, found)):
        for concept in summary:
            assert selected(table, summary.definitions[concept]) == concept.rows
            assert len(summary.definitions[concept]) <= 6


def test_segments_with_a_condition_in_common_get_a_parent():
    random = np.random.default_rng(3)
    baskets = [set(random.choice(60, 3).tolist()) for _ in range(2000)]
    for at, item in enumerate(["ham", "jam", "cheese"]):
        for basket in baskets[200 * at : 200 * (at + 1)]:
            basket |= {"bread", item}
    found = overview(fca.Context.from_sets([map(str, basket) for basket in baskets]), 5)
    assert found.definitions[found[1]] == ["bread"]
    assert len(found.children(1)) == 3
    assert found.suborder([1, 2]).definitions == {c: found.definitions[c] for c in found[1:3]}


@pytest.mark.parametrize("table", [np.zeros((0, 3)), np.zeros((3, 0)), np.ones((4, 2))])
def test_a_context_with_nothing_to_tell_gives_its_top(table):
    assert [c.support for c in overview(fca.Context(table))] == [len(table)]


def test_bad_arguments():
    with pytest.raises(fca.InputError, match="k must be"):
        overview(fca.Context([[1]]), 0)
    with pytest.raises(fca.InputError, match="expected a context"):
        overview([[1]])


def test_a_code_and_its_name_are_no_finding():
    table = planted(0, ["label"], False, 1000)[0]
    table["code"] = table.label0.map(ord)
    found = overview(fca.from_table(table))
    columns = [{text.split()[0] for text in found.definitions[c]} for c in found.values]
    assert columns
    assert not any({"code", "label0"} <= used for used in columns)


def test_a_target_gives_its_subgroups():
    table = planted(0, ["label"], False, 1000)[0].assign(hit=lambda t: t.label3 == "b")
    found = overview(fca.from_table(table), 6, target="hit")
    assert {found.values[c] for c in found if found.definitions[c] == ["label3 = b"]} == {1}
