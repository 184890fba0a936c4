import json
import pickle
import random
from itertools import chain, combinations

import numpy as np
import pandas as pd
import pytest

import fca
from fca.implications import all_rules, extending
from tests.reference import concepts as naive
from tests.reference import implications as brute


def test_the_basis_is_the_confident_covers_of_the_iceberg():
    for seed in range(100):
        table = brute.random_table(seed)
        rows, least = brute.rows_of(table), min(seed % 3, len(table))
        intent = {
            extent: frozenset(np.flatnonzero(table[sorted(extent)].all(axis=0)).tolist())
            for extent in naive.extents_of_table(table, max(least, 1))
        }
        found = fca.association_rules(fca.Context(table), least, 0.5)
        assert sorted((rule.premise, rule.conclusion) for rule in found) == sorted(
            (tuple(sorted(intent[upper])), tuple(sorted(intent[lower] - intent[upper])))
            for upper, lower in naive.covers(set(intent))
            if 2 * len(lower) >= len(upper)
        )
        both = fca.association_rules(fca.Context(table), least, 0.5, exact=True)
        assert [rule for rule in both if rule.confidence < 1] == list(found)
        for rule in both:
            assert rule.support == brute.support(rows, rule.premise + rule.conclusion)
            assert rule.confidence == rule.support / brute.support(rows, rule.premise)
            share = brute.support(rows, rule.conclusion) / len(rows)
            assert rule.lift == pytest.approx(rule.confidence / share)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_all_rules_equal_mlxtend(seed):
    peer = pytest.importorskip("mlxtend.frequent_patterns")
    frame = pd.DataFrame(np.random.default_rng(seed).random((64, 7)) < 0.6, columns=[*"abcdefg"])
    frame["g"] |= frame["a"] | (seed == 0)

    def in_order(rules):
        keys = [(sorted(row.antecedents), sorted(row.consequents)) for row in rules.itertuples()]
        return rules.iloc[sorted(range(len(keys)), key=keys.__getitem__)].reset_index(drop=True)

    itemsets = peer.apriori(frame, 0.125, use_colnames=True)
    expected = peer.association_rules(itemsets, len(frame), min_threshold=0.5)
    found = fca.association_rules(fca.Context(frame), 0.125, 0.5, all_rules=True).to_frame()
    assert len(found) > 100
    pd.testing.assert_frame_equal(in_order(found), in_order(expected))


@pytest.mark.parametrize("every", [False, True])
def test_a_confidence_at_the_threshold_is_kept(every):
    context = fca.Context.from_sets(["ab"] * 7 + ["a"] * 93 + [""])
    found = fca.association_rules(context, 1, 0.07, all_rules=every)
    assert (("a",), ("b",)) in [(rule.premise, rule.conclusion) for rule in found]


def test_no_rules_print_and_export():
    found = fca.association_rules(fca.Context.from_sets(["a", "b"]))
    assert (str(found), found.to_text(), found.to_frame().shape) == ("# no rules", "", (0, 14))
    assert json.loads(found.to_json())["rules"] == []


def test_version_1_and_pickling():
    found = fca.association_rules(fca.Context.from_sets(["a", "a", "a", ""]), 1, 0.5)
    assert pickle.loads(pickle.dumps(found)) == found
    assert json.loads(found.to_json()) == {
        "format": "fca-toolkit/rules",
        "version": 1,
        "objects": 4,
        "rules": [
            {"premise": [], "conclusion": ["a"], "support": 3, "confidence": 0.75, "lift": 1}
        ],
    }


def test_limits_and_bad_arguments():
    context = fca.Context(np.ones((3, 40), bool))
    with pytest.raises(fca.LimitError, match="max_rules"):
        fca.association_rules(context, all_rules=True, max_rules=1000)
    with pytest.raises(fca.InputError, match="min_confidence"):
        fca.association_rules(context, 1, 80)


def test_all_rules_of_a_set_column_are_those_of_its_baskets():
    baskets = [{"tea", "jam"}, {"tea"}, {"tea", "jam", "bun"}]
    table = fca.from_table({"cart": baskets, "year": [2024] * 3})
    crosses = fca.Context.from_sets(baskets).rename(attributes="cart has {}".format)
    found, expected = (fca.association_rules(c, 1, 0.5, all_rules=True) for c in (table, crosses))
    assert list(found) == list(expected)
    assert ("cart has tea",) in [rule.conclusion for rule in found]


def test_only_an_exact_rule_prints_a_confidence_of_1():
    rule = fca.AssociationRule(("a",), ("b",), 48841, 48841 / 48842, 1.00002)
    assert str(rule) == "a -> b  [support 48841, confidence 0.99998, lift 1.00002]"


@pytest.fixture(params=["bits", "rows"])
def counting(request, monkeypatch):
    by_rows = request.param == "rows"
    monkeypatch.setattr(extending.Counter, "rows_are_quicker", lambda *_: by_rows)
    monkeypatch.setattr(extending, "SLICE_OCCURRENCES", 3)
    monkeypatch.setattr(extending, "BLOCK_WORDS", 3)
    monkeypatch.setattr(all_rules, "BLOCK_RULES", 16)


def subsets(items):
    return chain.from_iterable(combinations(items, size) for size in range(1, len(items) + 1))


def test_bounded_rules_are_those_of_brute_force(counting):
    for seed in range(80):
        draw, table = random.Random(seed), brute.random_table(seed, most_columns=6)
        rows, items = brute.rows_of(table), range(table.shape[1])
        least, most, widest = min(draw.randint(1, 2), len(rows)), *draw.choices([1, 2, 9], k=2)
        wanted = draw.choice([items, [item for item in items if draw.random() < 0.4]])
        lift = draw.choice([0, 1.1])
        expected = [
            (-both / with_premise, -both, len(premise), premise[::-1], then[::-1])
            for premise in subsets(items)
            for then in subsets([item for item in wanted if item not in premise])
            if len(premise) <= most and len(then) <= widest
            if (both := brute.support(rows, premise + then)) >= max(least, 1)
            if both / (with_premise := brute.support(rows, premise)) >= 0.4
            if both * len(rows) / (with_premise * brute.support(rows, then)) >= lift
        ]
        bounds = {"max_premise": most, "max_conclusion": widest, "conclusion": wanted}
        found = fca.association_rules(fca.Context(table), least, 0.4, min_lift=lift, **bounds)
        assert [
            (-r.confidence, -r.support, len(r.premise), r.premise[::-1], r.conclusion[::-1])
            for r in found
        ] == sorted(expected)


def test_bounds_act_during_the_search():
    twins = fca.Context(np.ones((2, 16), bool))
    assert len(fca.association_rules(twins, 1, max_premise=1, max_conclusion=1)) == 240
    wide = fca.Context.from_sets([range(60), range(60), [0, 1, 99]])
    found = fca.association_rules(wide, 1, 0, conclusion=99)
    assert [rule.premise for rule in found] == [(0,), (1,), (0, 1)]


def test_a_conclusion_is_a_column_or_a_condition(counting):
    table = fca.from_table({"age": [20, 30, 40, 50], "age group": list("yyoo")})
    every = fca.association_rules(table, 1, 0.5, all_rules=True, max_conclusion=1)
    for given, allowed in [("age group", "age group ="), (["age>=35"], "age >= 40")]:
        found = fca.association_rules(table, 1, 0.5, conclusion=given, max_conclusion=1)
        assert (
            list(found) == [rule for rule in every if rule.conclusion[0].startswith(allowed)] != []
        )
    with pytest.raises(fca.InputError, match="agge"):
        fca.association_rules(table, 1, conclusion="agge")


def test_a_basis_keeps_its_rules_of_enough_lift():
    context = fca.Context.from_sets(["ab", "ab", "a", "c"])
    assert [rule.premise for rule in fca.association_rules(context, 2, 0.6, min_lift=1.2)] == [
        ("a",)
    ]
