import gzip

import pytest

import fca
from patterns import Graphs, Sequences

PARTS = {
    "A": "1, 2\n2, 1\n2, 3\n3, 2\n",
    "graph_indicator": "1\n1\n1\n2\n",
    "graph_labels": "1\n-1\n",
    "node_labels": "0\n1\n2\n0\n",
    "edge_labels": "0\n0\n1\n1\n",
}


def tu_folder(folder, encode=str.encode, suffix="", **changes):
    for part, text in (PARTS | changes).items():
        if text is not None:
            (folder / f"toy_{part}.txt{suffix}").write_bytes(encode(text))
    return folder


def spmf_file(folder, text, name="log.txt"):
    (folder / name).write_bytes(text.encode())
    return folder / name


@pytest.mark.parametrize(
    ("encode", "suffix"),
    [
        (str.encode, ""),
        (lambda text: (text + "\n").replace("\n", "\r\n").encode("utf-8-sig"), ""),
        (lambda text: text.strip().encode("utf-16"), ""),
        (lambda text: gzip.compress(text.encode()), ".gz"),
    ],
)
def test_tu(tmp_path, encode, suffix):
    tu_folder(tmp_path, encode, suffix)
    graphs, classes = fca.read_tu(tmp_path, node_names="CNO", edge_names={0: "-", 1: "="})
    assert [repr(Graphs().describe(graph)) for graph in graphs] == ["{C-N=O}", "{C}"]
    assert classes == [1, -1]
    assert fca.read(tmp_path) == fca.read(tmp_path / f"toy_A.txt{suffix}")
    assert fca.read(tmp_path, structure=Graphs(0)).concept(Graphs.top).conditions == ["0"]


def test_tu_without_labels(tmp_path):
    tu_folder(tmp_path, graph_labels=None, node_labels=None, edge_labels=None, A="2,1\n")
    graphs, classes = fca.read_tu(tmp_path, directed=True)
    assert (list(graphs[0].edges(data=True)), classes) == ([(1, 0, {})], None)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"A": None}, "one file NAME_A.txt, and here are 0"),
        ({"graph_indicator": None}, "no NAME_graph_indicator.txt"),
        ({"graph_indicator": "1\n1\n1\n9999999999\n"}, "indicator.txt, line 4: expected a graph"),
        ({"A": "1, 2\n0, 1\n"}, "A.txt, line 2: expected 2 node numbers from 1 to 4"),
        ({"A": "1, 2\n2\n"}, "A.txt, line 2: expected 2 node numbers"),
        ({"A": "1,2\n\n2,1\n2,3\n3,4\n"}, "line 5: nodes 3 and 4 are in different graphs"),
        ({"edge_labels": "0\n1\n1\n1\n"}, "line 2: this edge had another label"),
        ({"node_labels": "0\n"}, "node_labels.txt: it has 1 labels, but there are 4 nodes"),
        ({"node_labels": "0\n0\n3\n0\n"}, "line 3: node_names has no name for the label 3"),
        ({"graph_labels": "0\n"}, "1 labels, but there are 2 graphs"),
    ],
)
def test_damaged_tu(tmp_path, changes, message):
    with pytest.raises(fca.InputError, match=message):
        fca.read_tu(tu_folder(tmp_path, **changes), node_names="CNO")


@pytest.mark.parametrize("name", ["log.txt", "log.spmf", "log.data", "log"])
def test_spmf(tmp_path, name):
    text = (
        "# note\r\n@ITEM=1=log in\r\n@ITEM=-1=|\r\n<0> 1 2 -1 <5> 3 -1 -2 \r\n\r\n2 -1 007 -2\r\n-2"
    )
    path = spmf_file(tmp_path, text, name)
    sequences = [[{"log in", 2}, {3}], [{2}, {"007"}], []]
    assert fca.read_spmf(path) == (sequences, None)
    assert fca.read(path) == fca.PatternContext(sequences, Sequences())


def test_spmf_classes_are_found_where_there_is_no_doubt(tmp_path):
    path = spmf_file(tmp_path, "7 1 -1 2 -1 -2\n8 -2\n" * 5)
    assert fca.read_spmf(path) == ([[{1}, {2}], []] * 5, [7, 8] * 5)


def test_spmf_in_doubt(tmp_path):
    path = spmf_file(tmp_path, "7 1 -1 2 3 -1 -2\n")
    with pytest.raises(fca.InputError, match="may be a class or an item; say which with labelled"):
        fca.read(path)
    assert fca.read_spmf(path, labelled=True) == ([[{1}, {2, 3}]], [7])
    assert fca.read_spmf(path, labelled=False) == ([[{7, 1}, {2, 3}]], None)
    assert fca.read(path, format="spmf-labelled").concept(Sequences.top).conditions == [
        "1 .. {2, 3}"
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [("1 -1 2", "end with -2"), ("1 -2 2 -2", "one sequence"), ("-1 2 -2", "start with a class")],
)
def test_damaged_spmf(tmp_path, line, message):
    with pytest.raises(fca.InputError, match=f"log.txt, line 2: .*{message}"):
        fca.read_spmf(spmf_file(tmp_path, f"1 1 -1 -2\n{line}\n"), labelled=True)


def test_public_sets(shared):
    folder = shared / "data" / "structured"
    for name, sizes in {"MUTAG": (188, 3371, 3721), "PTC_MR": (344, 4915, 5054)}.items():
        graphs, classes = fca.read_tu(folder / name)
        assert (len(classes), sum(map(len, graphs)), sum(g.size() for g in graphs)) == sizes
    for name, sizes in {"aslbu": (441, 7), "context": (240, 5), "skating": (530, 6)}.items():
        sequences, classes = fca.read_spmf(folder / "sequences" / f"{name}.data")
        assert (len(sequences), len(set(classes))) == sizes


def test_graphs_are_no_table_and_the_message_says_how_to_learn_from_them(tmp_path):
    with pytest.raises(fca.InputError, match=r"not a table.*read_tu"):
        fca.read_table(tu_folder(tmp_path))
