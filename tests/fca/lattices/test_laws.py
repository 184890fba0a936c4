"""Laws, measures, sublattices and congruences, against the tables of meets and joins."""

import json
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest

import fca
from tests.reference import lattices as naive
from tests.reference.concepts import extents_of_table

PENTAGON = fca.Context.from_sets({"p": "a", "q": "ab", "r": "c"})
LAWS = ("distributive", "modular", "semidistributive", "boolean")


def tables(count, most=6):
    for seed in range(count):
        rng = np.random.default_rng(seed)
        yield rng.random(rng.integers(1, most + 1, 2)) < rng.uniform(0.2, 0.8)


def rows(concepts):
    return [frozenset(concept.rows) for concept in concepts]


def verdicts(lattice):
    return {law for law in LAWS if getattr(lattice, f"is_{law}")()}


def test_laws_and_their_witnesses():
    seen = set()
    for table in tables(400):
        context, truth = fca.Context(table), naive.Lattice(extents_of_table(table))
        seen.add(frozenset(kept := verdicts(context)))
        assert kept == {law for law in LAWS if truth.keeps(law)}
        for law in set(LAWS) - kept:
            assert truth.breaks(law, *rows(context.witness(law)))
    assert len(seen) == 5


def test_measures_and_sublattices():
    for table in tables(100):
        lattice, truth = fca.Lattice(fca.Context(table)), naive.Lattice(extents_of_table(table))
        order = nx.DiGraph((a, b) for a, b in product(truth.all, repeat=2) if a < b)
        order.add_nodes_from(truth.all)
        assert lattice.height() == nx.dag_longest_path_length(order)
        assert lattice.width() == max(map(len, nx.antichains(order)))
        assert set(rows(lattice.atoms())) == {a for a in order if order.in_degree(a) == 1}
        assert set(rows(lattice.coatoms())) == {a for a in order if order.out_degree(a) == 1}
        apart = [(a, b) for a, b in combinations(truth.all, 2) if not (a <= b or b <= a)]
        joins, meets = {truth.join(a, b) for a, b in apart}, {a & b for a, b in apart}
        assert set(rows(lattice.join_irreducibles())) == truth.all - joins - {truth.bottom}
        assert set(rows(lattice.meet_irreducibles())) == truth.all - meets - {truth.top}
        some = list(lattice)[1::3]
        assert set(rows(lattice.sublattice(some))) == truth.generated(rows(some))


def test_there_is_one_compatible_subcontext_for_each_congruence():
    for table in tables(80, 5):
        context = fca.Context(table)
        lattice, found = fca.Lattice(context), []
        for part in fca.compatible_subcontexts(context):
            classes = lattice.congruence(part)
            assert len(classes) == fca.count_concepts(part)
            found.append(frozenset(frozenset(rows(group)) for group in classes))
        assert len(found) == len(set(found))
        assert set(found) == naive.Lattice(extents_of_table(table)).congruences()


@pytest.mark.parametrize(("generators", "size"), [(3, 20), (4, 168)])
def test_free_distributive_lattices(generators, size):
    three = fca.from_function([1, 2], [1, 2], lambda g, m: g < m)
    lattice = fca.Lattice(fca.direct_product(*[three] * generators))
    assert len(lattice) == size
    assert verdicts(lattice) == {"distributive", "modular", "semidistributive"}
    free = set(lattice.join_irreducibles()) & set(lattice.meet_irreducibles())
    assert (len(free), len(lattice.sublattice(free))) == (generators, size - 2)


def test_the_tamari_lattice():
    def trees(size):
        splits = (product(trees(left), trees(size - 1 - left)) for left in range(size))
        return [tree for split in splits for tree in split] or [()]

    def rotations(tree):
        if tree:
            left, right = tree
            yield from [(left[0], (left[1], right))] if left else []
            yield from ((other, right) for other in rotations(left))
            yield from ((left, other) for other in rotations(right))

    covers = [(tree, other) for tree in trees(5) for other in rotations(tree)]
    lattice = fca.Lattice(fca.from_order(trees(5), covers))
    assert (len(lattice), len(lattice.edges), lattice.height()) == (42, 84, 10)
    assert verdicts(lattice) == {"semidistributive"}


def test_small_lattices_by_name():
    assert verdicts(fca.Lattice(fca.nominal_scale(3))) == {"modular"}
    assert verdicts(fca.Lattice(PENTAGON)) == {"semidistributive"}
    fano = [{n % 7, (n + 1) % 7, (n + 3) % 7} for n in range(7)]
    assert verdicts(fca.Context.from_sets(fano)) == {"modular"}


def test_200_by_200_needs_no_lattice():
    boolean = fca.contranominal_scale(200)
    assert verdicts(boolean) == set(LAWS)
    chain = boolean.set_cross(1, "!= 2", False)
    assert chain.is_distributive() and not chain.is_boolean()
    assert not fca.direct_sum(fca.contranominal_scale(197), PENTAGON).is_distributive()


def test_what_cannot_be_answered_is_refused():
    with pytest.raises(fca.InputError, match="whole lattice"):
        fca.Lattice(PENTAGON, 1).is_modular()
    assert fca.Lattice(fca.ordinal_scale(3), 1).is_modular()
    with pytest.raises(fca.InputError, match="no law 'planar'"):
        PENTAGON.witness("planar")
    with pytest.raises(fca.InputError, match="not compatible"):
        fca.Lattice(PENTAGON).congruence(PENTAGON.subcontext(["p"], ["c"]))
    with pytest.raises(fca.LimitError, match="max_subcontexts"):
        fca.compatible_subcontexts(fca.contranominal_scale(4), max_subcontexts=15)


def test_the_commands(command, tmp_path):
    fca.write(PENTAGON, tmp_path / "n5.cxt")
    said = json.loads(command("fca", "properties", "n5.cxt", "--lattice", "--json").stdout)
    assert [said[key] for key in (*LAWS, "height", "width")] == [False, False, True, False, 3, 2]
    assert len(said["witnesses"]["modular"]) == 3
    command("fca", "table", "n5.cxt", "--arrows", "-o", "n5.tex")
    assert (tmp_path / "n5.tex").read_text() == PENTAGON.arrows().to_latex()


def test_the_aoc_poset_keeps_to_its_bounds():
    for least, table in enumerate(tables(30)):
        context, least = fca.Context(table), least % len(table)
        frequent = [concept for concept in fca.aoc_poset(context) if concept.support >= least]
        assert list(fca.aoc_poset(context, least)) == frequent
    with pytest.raises(fca.LimitError, match="more than 2 concepts"):
        fca.aoc_poset(PENTAGON, max_concepts=2)
