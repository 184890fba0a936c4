from itertools import product

import numpy as np
import pytest

import fca


def extents(context):
    return {frozenset(concept.extent) for concept in fca.iter_concepts(context)}


def test_the_standard_scales_have_their_known_lattices():
    scales = [fca.nominal_scale, fca.ordinal_scale, fca.interordinal_scale, fca.contranominal_scale]
    assert [fca.count_concepts(scale(5)) for scale in scales] == [7, 5, 16, 32]
    assert fca.dichotomic_scale(["no", "yes"]).attributes == ("= no", "= yes")
    poles = [[], [1], [1, 2], [5], [4, 5], [3, 4, 5], [1, 2, 3, 4, 5]]
    assert extents(fca.biordinal_scale(2, 3)) == set(map(frozenset, poles))
    scaled = fca.scale({"size": ["M", "S"]}, fca.ordinal_scale(["S", "M"]))
    assert scaled.intent([0]) == ("size: <= M",)


def test_sums_and_products_follow_their_definitions():
    for seed in range(40):
        rng = np.random.default_rng(seed)
        a, b = (fca.Context(rng.random(rng.integers(1, 5, 2)) < 0.5) for _ in range(2))
        x, y, pairs = a.to_numpy(), b.to_numpy(), list(product(a.objects, b.objects))
        assert fca.direct_product(a, b) == fca.from_function(
            pairs,
            product(a.attributes, b.attributes),
            lambda g, m, x=x, y=y: x[g[0], m[0]] or y[g[1], m[1]],
        )
        both = list(product(extents(a), extents(b)))
        assert extents(fca.semiproduct(a, b)) == {frozenset(product(*pair)) for pair in both}
        sums = {frozenset([*product([1], one), *product([2], two)]) for one, two in both}
        assert extents(fca.direct_sum(a, b)) == sums


def test_the_completion_of_an_order_is_its_cuts():
    for seed in range(30):
        numbers = np.random.default_rng(seed).choice(range(2, 60), 7, replace=False).tolist()
        cuts = {
            frozenset(a for a in numbers if all(b % a == 0 for b in np.compress(flags, numbers)))
            for flags in product([0, 1], repeat=7)
        }
        assert extents(fca.from_order(numbers, lambda a, b: b % a == 0)) == cuts


def test_refusals():
    for make, message in [
        (lambda: fca.from_order("abc", ["ab", "bc", "ca"]), "'a' and 'b' are below each other"),
        (lambda: fca.from_order("ab", ["az"]), "no element 'z'"),
        (lambda: fca.dichotomic_scale(3), "two values, not 3"),
        (lambda: fca.ordinal_scale({"S", "M"}), "list of values"),
        (lambda: fca.nominal_scale(10**9), "more than 100,000,000"),
        (lambda: fca.direct_product(*[fca.nominal_scale(10)] * 5), "more than 100,000,000"),
    ]:
        with pytest.raises(fca.FcaError, match=message):
            make()
