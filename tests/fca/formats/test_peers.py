"""What the toolkit writes, the programs whose formats they are read back."""

import numpy as np
import pytest

import fca

CONTEXT = fca.Context(
    [[0, 1, 1, 0], [1, 0, 0, 0], [0, 0, 0, 0], [1, 1, 1, 0]],
    ["leg count", "x", "007", "NA"],
    ["+high", "-1", ">10 m", "none"],
)


@pytest.mark.parametrize(
    ("format", "theirs"),
    [("cxt", "cxt"), ("csv", "csv"), ("concepts-table", "table"), ("concepts-json", None)],
)
def test_concepts_reads_back(tmp_path, format, theirs):
    concepts = pytest.importorskip("concepts")
    path = str(tmp_path / "file")
    fca.write(CONTEXT, path, format=format)
    back = concepts.Context.fromfile(path, theirs) if theirs else concepts.Context.fromjson(path)
    assert fca.Context(back.bools, back.objects, back.properties) == CONTEXT


@pytest.mark.parametrize(
    ("format", "reader"),
    [("cxt", "read_cxt"), ("fcapy-csv", "read_csv"), ("fcapy-json", "read_json")],
)
def test_fcapy_reads_back(tmp_path, format, reader):
    converters = pytest.importorskip("fcapy.context.converters")
    fca.write(CONTEXT, tmp_path / "file", format=format)
    back = getattr(converters, reader)(str(tmp_path / "file"))
    table = np.array(back.data.to_list())
    assert fca.Context(table, back.object_names, back.attribute_names) == CONTEXT


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("slf", "[Lattice]\n2\n2\n[Objects]\ng\nh\n[Attributes]\na\nb\n[relation]\n1 1 \n0 1 \n"),
        ("oal", "g:a;b\nh:b\n"),
        ("pairs", "g,a\ng,b\nh,b\n"),
        ("conexp-csv", ";a;b\ng;1;1\nh;0;1\n"),
        (
            "conexp-json",
            '{"objects":["g","h"],"attributes":["a","b"],'
            '"incidence":[["g","a"],["g","b"],["h","b"]]}\n',
        ),
    ],
)
def test_layouts_that_the_java_and_clojure_readers_expect(tmp_path, format, text):
    fca.write(fca.Context.from_sets({"g": "ab", "h": "b"}), tmp_path / "file", format=format)
    assert (tmp_path / "file").read_text() == text
