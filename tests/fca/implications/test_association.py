import json
import pickle

import numpy as np
import pandas as pd
import pytest

import fca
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


@pytest.mark.parametrize("all_rules", [False, True])
def test_a_confidence_at_the_threshold_is_kept(all_rules):
    context = fca.Context.from_sets(["ab"] * 7 + ["a"] * 93 + [""])
    found = fca.association_rules(context, 1, 0.07, all_rules=all_rules)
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
