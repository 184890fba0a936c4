import random
from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest

import fca
from patterns import Graphs, MaxSize, PatternError, PatternLimitError, Repeated, graph_svg
from patterns.structured.subgraph import canonical
from tests.pattern_cases import graph
from tests.reference import patterns as naive

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


def shuffled(original, draw):
    names = dict(zip(original, draw.sample(range(99), len(original)), strict=True))
    copy = type(original)()
    for node, data in draw.sample(list(original.nodes(data=True)), len(original)):
        copy.add_node(names[node], **data)
    for a, b, data in draw.sample(list(original.edges(data=True)), original.size()):
        copy.add_edge(names[a], names[b], **data)
    return copy


def form(whole):
    whole = nx.convert_node_labels_to_integers(whole)
    return canonical([None] * len(whole), [(a, b, None) for a, b in whole.edges], False)[0]


def molecule(atoms, *bonds):
    made = nx.Graph()
    made.add_nodes_from((node, {"label": atom}) for node, atom in enumerate(atoms))
    made.add_edges_from((a, b, {"label": bond}) for a, bond, b in bonds)
    return made


def test_every_graph_of_up_to_seven_nodes_has_a_form_of_its_own():
    draw, atlas = random.Random(0), nx.graph_atlas_g()[1:]
    forms = list(map(form, atlas))
    assert len(set(forms)) == len(atlas) == 1252
    assert [form(shuffled(whole, draw)) for whole in atlas] == forms


def test_regular_graphs_that_colour_refinement_cannot_tell_apart():
    draw = random.Random(0)
    graphs = [nx.random_regular_graph(3, 10, seed) for seed in range(20)] + [nx.petersen_graph()]
    forms = [form(shuffled(whole, draw)) for whole in graphs]
    for (a, x), (b, y) in combinations(zip(graphs, forms, strict=True), 2):
        assert (x == y) == nx.is_isomorphic(a, b)
    prism, utility = nx.circular_ladder_graph(3), nx.circulant_graph(6, [1, 3])
    assert list(Graphs(9).describe(prism)) != list(Graphs(9).describe(utility))


def test_many_symmetries_are_not_all_tried():
    for whole in (nx.star_graph(20), nx.complete_graph(12), nx.balanced_tree(3, 3)):
        assert form(shuffled(whole, random.Random(0))) == form(whole)


@pytest.mark.parametrize("kind", KINDS)
def test_patterns_are_equal_exactly_for_isomorphic_graphs(kind):
    draw = random.Random(2)
    graphs = [graph(draw, kind, nodes=4, edges=4, edge_labels=[None, None, 1]) for _ in range(70)]
    graphs = [whole for whole in graphs if nx.is_connected(whole.to_undirected())]
    graphs += [shuffled(whole, draw) for whole in graphs]
    described = Graphs(4).describe_all(graphs)
    for (a, x), (b, y) in combinations(zip(graphs, described, strict=True), 2):
        assert (x == y) == naive.isomorphic(a, b)


@pytest.mark.parametrize("kind", KINDS)
def test_the_meet_is_the_maximal_common_connected_subgraphs(kind):
    draw, structure = random.Random(3), Graphs(3)
    for _ in range(8):
        a, b, known = graph(draw, kind, 4, 7, "CCCN"), graph(draw, kind, 4, 7, "CCCN"), []

        def classes(graphs, known=known):
            return {naive.isomorphism_class(part, known) for part in graphs}

        common = classes(naive.subgraphs(a, 3)) & classes(naive.subgraphs(b, 3))
        smaller = {c for big in common for c in classes(naive.subgraphs(known[big], 3)) - {big}}
        met = structure.meet(structure.describe(a), structure.describe(b))
        assert len(met.closure) == len(common)
        assert classes(fragment.to_networkx() for fragment in met) == common - smaller


@pytest.mark.parametrize("kind", KINDS)
def test_counts(kind):
    whole, known = graph(random.Random(5), kind, 4, 12, "C", "-"), []
    expected = Counter(naive.isomorphism_class(part, known) for part in naive.subgraphs(whole, 3))
    found = Counter(
        naive.isomorphism_class((f.fragment if type(f) is Repeated else f).to_networkx(), known)
        for f in Graphs(3, counts=True).describe(whole).closure
    )
    assert found == expected
    assert max(expected.values()) > 1


def test_the_bound_is_a_projection():
    whole = nx.house_x_graph()
    for size in range(5):
        assert MaxSize(size)(Graphs(5).describe(whole)) == Graphs(size).describe(whole)


def test_no_edges_no_nodes_and_an_unseen_label():
    structure = Graphs()
    context = fca.PatternContext([molecule("CN"), nx.Graph(), molecule("C")], structure)
    assert [concept.conditions for concept in fca.Lattice(context)] == [[], ["C"], ["C", "N"]]
    assert context.extent(structure.describe(molecule(["Xe"]))) == ()


def test_labels():
    nitro = molecule("CNOO", (0, "-", 1), (1, "=", 2), (1, "-", 3))
    assert Graphs().conditions(Graphs().describe(nitro), "drug") == ["drug has C-N(-O)=O"]
    assert repr(Graphs(edge_label=None).describe(nitro)) == "{C-N(-O)-O}"
    assert repr(Graphs().describe(molecule([1, 2], (0, "single", 1)))) == "{1-[single]-2}"
    assert repr(Graphs().describe(nx.DiGraph([(0, 1), (2, 1)]))) == "{*->*<-*}"


def test_other_attributes():
    whole = nx.Graph()
    whole.add_nodes_from([0, 1], element="C")
    whole.add_edge(0, 1, bond="=")
    assert repr(Graphs(node_label="element", edge_label="bond").describe(whole)) == "{C=C}"
    with pytest.raises(PatternError, match=r"set node_label to one of \['element'\]"):
        Graphs(node_label="atom").describe(whole)
    with pytest.warns(UserWarning, match=r"set edge_label to one of \['bond'\]"):
        assert repr(Graphs(node_label="element").describe(whole)) == "{C-C}"
    assert repr(Graphs().describe(nx.Graph([(0, 1, {"weight": 2})]))) == "{*-*}"


@pytest.mark.parametrize("whole", [nx.complete_graph(40), nx.star_graph(5000)])
def test_too_many_subgraphs_are_refused(whole):
    with pytest.raises(PatternLimitError, match="max_edges=7: lower max_edges, or raise max_frag"):
        Graphs().describe(whole)


def test_bad_input():
    with pytest.raises(PatternError, match="needs a networkx graph"):
        Graphs().describe([(0, 1)])
    with pytest.raises(PatternError, match="node labels must be hashable"):
        Graphs().describe(molecule([["C"]]))
    with pytest.raises(PatternError, match="max_edges must be a whole number"):
        Graphs(-1)


def texts_of(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text") if text.text]


def test_the_picture_shows_labels_as_typed():
    pattern = Graphs().describe(molecule(["<b>", 'a"&\0'], (0, "]]>", 1)))
    assert texts_of(graph_svg(pattern, captions=["1 < 2"])) == ["]]>", "<b>", 'a"&\\x00', "1 < 2"]
    assert pattern._repr_svg_() == next(iter(pattern))._repr_svg_() == graph_svg(pattern)


@pytest.mark.parametrize("kind", KINDS)
def test_the_picture_has_every_node_and_edge(kind):
    pattern = Graphs(2, counts=True).describe(graph(random.Random(5), kind, 4, 12, "CN", "-"))
    graphs = [f.fragment if type(f) is Repeated else f for f in pattern]
    svg = graph_svg(pattern)
    assert sum(text in "CN" for text in texts_of(svg)) == sum(len(g.nodes) for g in graphs)
    assert svg.count("<path") == sum(g.size for g in graphs)
    assert svg.count("<polygon") == sum(g.size for g in graphs if g.directed)
    assert "nan" not in svg


def test_pictures_of_nothing_and_of_the_wrong_thing():
    assert texts_of(graph_svg(Graphs.top)) == []
    with pytest.raises(PatternError, match="draws a pattern of Graphs"):
        graph_svg(nx.path_graph(2))
    with pytest.raises(PatternError, match="a caption for each"):
        graph_svg(Graphs().describe(nx.path_graph(2)), captions=[])


def test_a_sketch_has_each_node_and_bond_or_is_left_to_text():
    graph = nx.Graph([(0, 1, {"label": "="}), (1, 2, {"label": ":"})])
    nx.set_node_attributes(graph, dict(enumerate("OCN")), "label")
    sketch = Graphs().sketch(Graphs().describe(graph))
    assert sorted(dot[2] for dot in sketch.dots) == ["C", "N", "O"]
    assert (len(sketch.lines), len(sketch.dashed)) == (3, 1)
    assert Graphs().sketch(Graphs().describe(graph.to_directed())) is None
