import numpy as np
import pytest

import fca
from patterns import (
    Categories,
    Discretize,
    Intervals,
    LabelSets,
    Product,
    Projected,
    Sets,
    subsumes,
)
from tests.pattern_cases import CASES, values_of
from tests.reference import concepts as naive

COLUMNS = {
    "cut": (Projected(Intervals(), Discretize([2, 4.5, 7])), lambda r: r.integers(10)),
    "number": (Intervals(), lambda r: r.random()),
    "range": (Intervals(), lambda r: sorted(r.integers(6, size=2))),
    "label": (Categories(), lambda r: r.choice(list("pqrs"))),
    "labels": (LabelSets(), lambda r: r.choice(list("pqrs"))),
    "set": (Sets(), lambda r: set(r.choice(list("pqrs"), 2))),
}
TABLE = Product({name: structure for name, (structure, _) in COLUMNS.items()})


def rows(size, seed):
    chance = np.random.default_rng(seed)
    draws = [draw for _, draw in COLUMNS.values()]
    return [
        [draw(chance) if chance.random() < 0.9 else None for draw in draws] for _ in range(size)
    ]


def truth(table, descriptions):
    patterns = map(table.pattern, range(len(table)))
    return np.array([[subsumes(TABLE, p, d) for d in descriptions] for p in patterns])


def flags(bits, size):
    return np.unpackbits(bits.view(np.uint8), axis=1, count=size, bitorder="little")


@pytest.mark.parametrize("min_support", [1, 3])
@pytest.mark.parametrize("compact", [False, True])
def test_the_atoms_generate_every_frequent_extent(min_support, compact):
    values = rows(7, 0) + rows(2, 0)
    table = fca.AtomTable(fca.PatternContext(values, TABLE), min_support, compact=compact)
    generated = naive.extents_of_table(flags(table.bits, len(values)).T, min_support)
    assert table.complete and generated == set(naive.concepts_of_values(values, TABLE, min_support))


@pytest.mark.parametrize("size", [20, 320])
def test_bits_and_scales_say_who_has_each_atom(size):
    context = fca.PatternContext(rows(size, 0), TABLE)
    table, new = fca.AtomTable(context, compact=True), fca.PatternContext(rows(9, 1), TABLE)
    expected, scales = truth(table, context.descriptions), table.scales
    assert np.array_equal(flags(table.bits, size), expected)
    assert np.array_equal(flags(table.bits_of(new.descriptions), 9), truth(table, new.descriptions))
    codes = np.repeat(scales.codes, np.diff(scales.first), axis=0).T
    inside = (scales.low <= codes) & (codes <= scales.high)
    assert np.array_equal(((inside != scales.negated) & (codes > 0)).T, expected)
    assert table.complete == (size == 20)


def test_a_shortened_premise_has_the_same_extent_and_no_spare_atom():
    table = fca.AtomTable(fca.PatternContext(rows(40, 0), TABLE))
    for row in range(10):
        atoms = [atom for atom in range(0, len(table), 3) if table.having([atom])[row]]
        short, extent = table.shorten(atoms), table.having(atoms)
        assert np.array_equal(table.having(short), extent)
        assert all(table.having(set(short) - {atom}).sum() > extent.sum() for atom in short)


def test_a_seeded_descent_ends_at_a_concept_that_covers_its_description():
    context, new = (fca.PatternContext(rows(size, size), TABLE) for size in (80, 70))
    table, classes = fca.AtomTable(context, compact=True), np.arange(80) % 3
    has = truth(table, new.descriptions)
    for descent in fca.seeded_descents(table, classes, new.descriptions, range(3), subsample=0.6):
        assert 30 < descent.sample.sum() < 65
        for row, end in enumerate(descent.ends):
            extent = table.having(atoms := descent.atoms(end))
            assert has[atoms, row].all()
            assert (
                descent.counts[end].tolist() == np.bincount(classes[extent], minlength=3).tolist()
            )
            sampled = extent & descent.sample
            parts = (table.having([atom])[sampled] for atom in np.flatnonzero(has[:, row]))
            can_go_on = any(part.any() and not part.all() for part in parts)
            assert len(set(classes[sampled])) == 1 or not can_go_on


def test_a_step_takes_the_split_of_least_impurity():
    chance = np.random.default_rng(0)
    cells, classes = chance.random((50, 8)) < 0.5, chance.integers(3, size=50)

    def purity(side):
        return (np.bincount(classes[side]) ** 2).sum() / side.sum()

    table = fca.AtomTable(fca.Context(cells), compact=True)
    [descent] = fca.seeded_descents(table, classes, [frozenset(range(8))], [0], width=8)
    assert descent.atoms(0)[0] == np.argmax([purity(side) + purity(~side) for side in cells.T])


def test_every_step_of_a_one_sided_chain_can_be_taken():
    context = fca.PatternContext([(low, None) for low in (1, 2, 3, 4)], Intervals())
    table = fca.AtomTable(context, compact=True)
    descents = fca.seeded_descents(table, [0, 1, 2, 3], context.descriptions[3:], range(30), cuts=1)
    assert {descent.atoms(0)[0] for descent in descents} == {0, 1, 2}


def test_steps_chosen_by_a_few_objects_still_find_a_rare_class_and_count_all():
    values = np.random.default_rng(0).integers(40, size=(3000, 2))
    context = fca.PatternContext(values, Product({"a": Intervals(), "b": Intervals()}))
    table, classes = fca.AtomTable(context, compact=True), (values > 37).all(axis=1).astype(int)
    asked, weights = context.descriptions[:600], np.linspace(1, 3, 3000)
    options = {"max_sample": 32, "weights": weights}
    [descent] = fca.seeded_descents(table, classes, asked, [0], **options)
    [alone] = fca.seeded_descents(table, classes, asked[7:8], [0], **options)
    assert alone.atoms(0) == descent.atoms(descent.ends[7])
    assert (descent.counts[descent.ends].argmax(axis=1) == classes[:600]).all()
    for end, counts in enumerate(descent.counts):
        extent = table.having(descent.atoms(end))
        np.testing.assert_allclose(counts, np.bincount(classes[extent], weights[extent], 2))
        assert descent.supports[end] == extent.sum()


@pytest.mark.parametrize(
    "name", [n for n in CASES if n.endswith(("missing", "groups", "ing items"))]
)
def test_binned_atoms_are_true_of_the_rows_that_their_patterns_are(name):
    table = fca.AtomTable(fca.PatternContext(values_of(name, 40), CASES[name][0]), compact=True)
    assert len(table.scales.sizes) < len(table)
    for atom in range(len(table)):
        expected = table.context.descriptions.having(table.pattern(atom))
        assert np.array_equal(table.scales.having(atom), expected)
