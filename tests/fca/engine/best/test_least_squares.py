from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import fca
from patterns import Intervals, LabelSets, OrMissing, Product


def problem(seed, outputs=1):
    chance = np.random.default_rng(seed)
    frame = pd.DataFrame({"x": chance.integers(0, 9, 120), "c": chance.choice(list("abcdef"), 120)})
    frame.loc[::10, "c"] = None
    context = fca.PatternContext(frame, Product({"x": Intervals(), "c": OrMissing(LabelSets())}))
    slopes = chance.normal(size=(120, outputs)) + frame["c"].isin(["a", "d"]).to_numpy()[:, None]
    return frame, context, np.hstack([slopes, chance.uniform(0.5, 1, (120, outputs))])


def gain(sums, ridge, side=0):
    slopes, curvatures = np.split(sums, 2, axis=-1)
    return (slopes**2 * (slopes * side >= 0) / (curvatures + ridge)).sum(axis=-1)


@pytest.mark.parametrize("side", [0, 1, -1])
@pytest.mark.parametrize("outputs", [1, 3])
@pytest.mark.parametrize("seed", range(3))
def test_without_sets_it_is_the_generic_descent(seed, outputs, side):
    _, context, weights = problem(seed, outputs)
    table = fca.LeastSquaresTable(context, counts=np.full(120, 0.01))
    limits = {"rows": np.arange(5, 110), "min_support": 4, "min_gain": 0.02}
    expected = fca.descend(table, fca.Score(weights, lambda s, _: gain(s, 2, side)), **limits)
    found = table.descend(weights, ridge=2, side=side, **limits)
    assert found.atoms == expected.atoms and found.score == pytest.approx(expected.score)


@pytest.mark.parametrize("seed", range(5))
def test_one_step_finds_the_best_of_all_sets_of_labels(seed):
    frame, context, weights = problem(seed)
    table = fca.LeastSquaresTable(context)
    sets = [chosen for size in range(1, 7) for chosen in combinations("abcdef", size)]
    best = max(gain(frame["c"].isin(chosen).to_numpy() @ weights, 1e-9) for chosen in sets)
    found = table.descend(weights, ridge=1e-9, max_conditions=1)
    assert found.score == pytest.approx(best)
    assert gain(table.having(found.atoms) @ weights, 1e-9) == pytest.approx(best)
    [atom] = found.atoms
    assert np.array_equal(context.descriptions.having(table.pattern(atom)), table.having([atom]))
    assert table.column(atom) == 1


def test_a_set_names_its_smaller_side_and_never_a_rare_label():
    labels = [*"abcde" * 5, "rare"]
    table = fca.LeastSquaresTable(fca.PatternContext(labels, LabelSets()))

    def best(*wanted):
        weights = [[1 if label in wanted else -0.5, 1] for label in labels]
        return table.descend(weights, ridge=1, side=1, max_conditions=1).atoms

    def text(atoms):
        return [line for atom in atoms for line in table.context.conditions(table.pattern(atom))]

    assert text(best("a", "b")) == ["x in {a, b}"]
    assert text(best("c", "d", "e", "rare")) == ["x not in {a, b}"]
    assert text(table.shorten(best("a", "b", "c") + best("b", "c", "d"))) == ["x in {b, c}"]


def test_both_descents_keep_to_the_allowed_atoms():
    _, context, weights = problem(0)
    table = fca.LeastSquaresTable(context)
    numbers = np.array([table.column(atom) == 0 for atom in range(len(table))])
    score = fca.Score(weights, lambda sums, _: gain(sums, 1, -1))
    for found in (
        table.descend(weights, ridge=1, side=-1, allowed=lambda atoms: numbers != bool(atoms)),
        fca.descend(table, score, allowed=lambda atoms: numbers != bool(atoms)),
    ):
        assert all(table.column(atom) == bool(place) for place, atom in enumerate(found.atoms))
    assert table.descend(weights, ridge=1, allowed=lambda _: ~numbers).atoms
    assert not table.descend(weights, ridge=1, allowed=lambda _: numbers & False).atoms


@pytest.mark.parametrize(
    "options",
    [
        {"weights": np.ones((120, 3))},
        {"weights": np.ones((7, 2))},
        {"ridge": 0},
        {"rows": [120]},
        {"allowed": lambda _: np.ones(2, bool)},
    ],
)
def test_bad_arguments_are_refused(options):
    _, context, weights = problem(0)
    with pytest.raises(fca.InputError):
        fca.LeastSquaresTable(context).descend(**{"weights": weights, "ridge": 1} | options)
