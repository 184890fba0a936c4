"""Every writer gives a file that reads back equal, or refuses."""

import csv
import datetime
import gzip

import numpy as np
import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import fca
from fca.formats.registry import FORMATS

WRITERS = [format for format in FORMATS if hasattr(format.module, "write")]
UNORDERED = {"pairs", "conexp-pairs", "tuples", "oal", "baskets"}
AWKWARD = [
    *["NA", "None", "x", "X", "007", "1", "0", "a,b", "leg count", "<b>", 'a"b', "50%_x", "\\N"],
    *["$x$", "=1+1", "'=1", "+high", "-2+3", "@a", "#N/A", "# c", "a;b", "a|b", "a:b", "a\tb", "B"],
    *["[Objects]", "object", "attribute", "Total", "---", "sep=;", "é", "ɰ̠", "1,5", "?", "'", '"'],
]
hostile = st.sampled_from(["", " a", "a ", "a\nb", "a\rb", "\0", "\ufeffa", "\ud800", "_x0041_"])
names = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=4)


@st.composite
def contexts(draw, name=names):
    objects, attributes = (draw(st.lists(name, unique=True, max_size=5)) for _ in range(2))
    size = len(objects) * len(attributes)
    cells = draw(st.lists(st.booleans(), min_size=size, max_size=size))
    table = np.array(cells, bool).reshape(len(objects), len(attributes))
    return fca.Context(table, objects, attributes)


def there_and_back(context, format, folder):
    """The context after writing, read with no help but the usual extension."""
    path = folder / f"context{(format.extensions or ['.csv'])[0]}"
    fca.write(context, path, format=format.name)
    back = fca.read(path)
    if format.name in UNORDERED:
        assert set(back.attributes) == set(context.attributes)
        return back.subcontext(attributes=context.attributes)
    return back


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round")


@pytest.mark.parametrize("format", WRITERS, ids=lambda format: format.name)
@given(context=contexts() | contexts(names | hostile))
@example(context=fca.Context([[False, False]], ["a,b"], ["007", "a,b"]))
def test_round_trip_or_refusal(folder, format, context):
    try:
        back = there_and_back(context, format, folder)
    except fca.InputError as error:
        assert str(error).startswith("cannot write")
    else:
        assert back == context or (format.name == "fimi" and back.rename(str, str) == context)


@pytest.mark.parametrize(
    "name",
    ["cxt", "csv", "tsv", "xlsx", "slf", "cex", "pairs", "tuples", "json", "conexp-json"],
)
def test_general_formats_hold_every_awkward_name(tmp_path, name):
    [format] = [format for format in WRITERS if format.name == name]
    context = fca.Context(np.tri(len(AWKWARD), dtype=bool), AWKWARD, AWKWARD)
    assert there_and_back(context, format, tmp_path) == context


@given(st.lists(st.sets(st.integers(0, 10**17)), max_size=6))
def test_transactions_round_trip(folder, rows):
    context = fca.Context.from_sets(rows)
    fca.write(context, folder / "rows.dat")
    assert fca.read(folder / "rows.dat") == context


def test_transactions_refuse_names(tmp_path):
    context = fca.Context.from_sets({"duck": ["flies"]})
    with pytest.raises(fca.InputError, match=r"'duck'.*numbered"):
        fca.write(context, tmp_path / "a.dat")
    fca.write(context.numbered(), tmp_path / "a.dat")
    assert (tmp_path / "a.dat").read_text() == "0\n"


@pytest.mark.parametrize("extension", [".cxt", ".csv", ".xlsx", ".cex", ".json", ".slf"])
def test_gzip_after_any_extension(tmp_path, extension):
    context = fca.Context.from_sets({"duck": ["flies", "swims"], "dog": ["swims"]})
    path = tmp_path / f"a{extension}.gz"
    fca.write(context, path)
    (tmp_path / f"b{extension}").write_bytes(gzip.decompress(path.read_bytes()))
    assert fca.read(path) == fca.read(tmp_path / f"b{extension}") == context


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".xlsx", ".json"])
def test_many_valued_tables_round_trip(tmp_path, extension):
    columns = {
        "size": [0.1 + 0.2, -1e-7, None, 1.234],
        "count": [1, -20, 3, 10**15 + 1],
        "label": ["NA", "=1+1", None, "a,b"],
        "day": [datetime.datetime(2024, 1, 2), None, *[datetime.datetime(1815, 12, 10, 8, 30)] * 2],
        "tame": [True, False, True, None],
    }
    context = fca.from_table(columns, objects=["007", "x", "None", "d"])
    fca.write(context, tmp_path / f"a{extension}")
    assert fca.read(tmp_path / f"a{extension}") == context


def test_names_do_not_run_as_formulas(tmp_path):
    formulas = ["=1+1", "+1+1", "-2+3", "@SUM(A1)", "+A1", "-cmd|'/c x'!A1"]
    context = fca.Context(np.eye(6, dtype=bool), formulas, formulas)
    fca.write(context, tmp_path / "a.csv")
    fca.write(context, tmp_path / "a.xlsx")
    rows = list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))
    assert rows[0][1:] == [row[0] for row in rows[1:]] == [f"'{name}" for name in formulas]
    header = openpyxl.load_workbook(tmp_path / "a.xlsx").active[1][1:]
    assert [(cell.value, cell.data_type) for cell in header] == [(name, "s") for name in formulas]


@pytest.mark.parametrize(
    ("value", "name", "message"),
    [
        (fca.Context.from_sets({"ok": ["a"], "two\nlines": []}), "a.cxt", "two.nlines"),
        (fca.Context.from_sets({"ok": ["a"], "\ud800": []}), "a.csv.gz", "surrogate"),
        (fca.Context.from_sets({1: ["a"], "1": []}), "a.csv", "occurs twice"),
        (fca.Context([[1, 0]], None, ["a", "b"]), "a.oal", "'b', which no object has"),
        (fca.from_table({"a": [1.5]}), "a.cxt", "scale the table"),
        (fca.from_table({"a": [(1, 2)]}, {"a": "number"}), "a.csv", "no cell can hold"),
        (fca.Lattice(fca.Context([[1]])), "a.cxt", "no lattice"),
        (fca.Context([[1]]), "a.arff", "only read"),
        (fca.Context([[1]]), "a.doc", "names no format"),
    ],
)
def test_a_failed_write_leaves_the_old_file(tmp_path, value, name, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(fca.InputError, match=message):
        fca.write(value, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
