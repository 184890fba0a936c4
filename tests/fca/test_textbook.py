"""Contexts of the literature, with their known numbers of concepts, edges and implications."""

import pytest

import fca

# Ganter and Wille, "Formal Concept Analysis: Mathematical Foundations", figure 1.1.
LIVING_BEINGS = {
    "leech": "abg",
    "bream": "abgh",
    "frog": "abcgh",
    "dog": "acghi",
    "spike-weed": "abdf",
    "reed": "abcdf",
    "bean": "acde",
    "maize": "acdf",
}
# Small, medium or large; near or far; with a moon (y) or with none (x).
PLANETS = ["snx", "snx", "sny", "sny", "lfy", "lfy", "mfy", "mfy", "sfy"]
NUMBERS = range(1, 7)

KNOWN = {
    "living beings": (LIVING_BEINGS, 19, 32, 10),
    "planets": (PLANETS, 12, 18, 10),
    "nominal scale": ([[g] for g in NUMBERS], 8, 12, 15),
    "ordinal scale": ([[m for m in NUMBERS if g <= m] for g in NUMBERS], 6, 5, 5),
    "contranominal scale": ([[m for m in NUMBERS if g != m] for g in NUMBERS], 64, 192, 0),
    "pentagon": (["a", "ab", "c"], 5, 5, 2),
}


@pytest.mark.parametrize("name", KNOWN)
def test_known_answers(name, engine_path):
    rows, *sizes = KNOWN[name]
    context = fca.Context.from_sets(rows)
    lattice = fca.Lattice(context)
    assert [len(lattice), len(lattice.edges), len(fca.canonical_basis(context))] == sizes


def test_a_concept_from_rows():
    context = fca.Context.from_sets(LIVING_BEINGS)
    concept = context.concept_of_rows([1, 3])
    assert tuple(concept) == (("bream", "frog", "dog"), ("a", "g", "h"))
    flags = [row in (1, 2, 3) for row in range(8)]
    assert context.concept_of_rows(flags, closed=True) == concept
    assert (concept & context.concept("c")).extent == ("frog", "dog")
    assert context.concept_of_rows([]).support == 0
    for wrong in ([8], [True], [0.5]):
        with pytest.raises(fca.InputError, match="no rows of 8 objects"):
            context.concept_of_rows(wrong)
