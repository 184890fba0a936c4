import numpy as np
import pandas as pd
import pytest

import fca
from patterns import Intervals, LabelSets, Product, Sets


def random_table(chance, size=40):
    frame = pd.DataFrame(
        {
            "number": np.where(chance.random(size) < 0.1, np.nan, chance.integers(0, 8, size)),
            "label": chance.choice(["p", "q", "r", "s", None], size),
            "items": [set(chance.choice(list("abcde"), 3)) for _ in range(size)],
        }
    )
    structure = Product({"number": Intervals(), "label": LabelSets(), "items": Sets()})
    return fca.AtomTable(fca.PatternContext(frame, structure), compact=True)


def length(sums, supports):
    return (sums**2).sum(axis=1) / (supports + 3)


def naive_descent(table, weights, rows, min_support=1, max_conditions=99, min_gain=0):
    def value(rows):
        return length(weights[sorted(rows)].sum(axis=0, keepdims=True), len(rows))[0]

    extents = [set(table.context.extent(table.pattern(atom))) for atom in range(len(table))]
    atoms = []
    while len(atoms) < max_conditions:
        fitting = [a for a, own in enumerate(extents) if min_support <= len(rows & own) < len(rows)]
        atom = max(fitting, key=lambda atom: value(rows & extents[atom]), default=None)
        if atom is None or value(rows & extents[atom]) <= value(rows) * (
            1 + min_gain * bool(atoms)
        ):
            break
        atoms.append(atom)
        rows &= extents[atom]
    return atoms, value(rows)


@pytest.mark.parametrize(
    "limits", [{}, {"min_support": 6}, {"max_conditions": 2}, {"min_gain": 0.2}]
)
@pytest.mark.parametrize("seed", range(9))
def test_each_step_takes_the_best_atom(seed, limits):
    chance = np.random.default_rng(seed)
    table, weights = random_table(chance), chance.normal(size=(40, 1 + seed % 3))
    rows = chance.permutation(40)[:30]
    atoms, value = naive_descent(table, weights, set(rows.tolist()), **limits)
    found = fca.descend(table, fca.Score(weights, length), rows=rows, **limits)
    assert found == (atoms, pytest.approx(value))


@pytest.mark.parametrize("rows", [[40], [-1], [0.5], [[1]], [True] * 40])
def test_rows_must_be_positions(rows):
    table = random_table(np.random.default_rng(0))
    with pytest.raises(fca.InputError, match="from 0 to 39"):
        fca.descend(table, fca.Score(np.ones(40), length), rows=rows)


def test_no_rows_stay_at_the_top():
    table = random_table(np.random.default_rng(0))
    assert fca.descend(table, fca.Score(np.ones(40), length), rows=[]) == ([], 0)
