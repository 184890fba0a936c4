"""Files as other programs write them."""

import sys
from datetime import datetime, timedelta
from decimal import Decimal

import pandas as pd
import pytest

import fca

CONTEXT = fca.Context([[1, 0, 1], [0, 0, 0], [0, 1, 0]], ["g", "h", "i"], ["a", "b", "c"])
NAMES = "B\n\n3\n3\n\ng\nh\ni\na\nb\nc\n"
RELATION = "[Binary Relation]\nOne\ng | h | i |\na | b | c\n1 0 1 \n0 0 0\n0 1 0\n"
RCF = "# made up\n\n[Relational Context]\nFamily\n{}[END Relational Context]\n"
BIN = """<BIN name="One" nbObj="3" nbAtt="3" type="BinaryRelation">
<OBJS><OBJ id="0">g</OBJ><OBJ id="1">h</OBJ><OBJ id="2">i</OBJ></OBJS>
<ATTS><ATT id="7">a</ATT><ATT id="1">b</ATT><ATT id="2">c</ATT></ATTS>
<RELS><REL idObj="0" idAtt="7"></REL><REL idObj="0" idAtt="2"/><REL idObj="2" idAtt="1"/></RELS>
</BIN>"""
SIMPLE = 'conexp-clj simple\n{:context [#{"h" g \\i} #{"c" "a" b} #{[g "a"] [\\i b], [g "c"]}]}\n'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.cxt", NAMES + "X X\n   \n X \n"),
        ("a.cxt", NAMES + "X X\n\n X\n\n"),
        ("a.rcf", RCF.format(RELATION)),
        ("a", RCF.format(RELATION)),
        ("a.bin.xml", BIN),
        ("a.ctx", SIMPLE),
        ("a", SIMPLE),
        ("a.csv", "a,b,c\ng,1,0,1\nh,0,0,0\ni,0,1,0\n"),
        ("a.csv", "a,b,c,thing\nX,,X,g\n,,,h\n,X,,i\n"),
        ("a.csv", "a,thing,b,c\n1,g,0,1\n0,h,0,0\n0,i,1,0\n"),
    ],
    ids=lambda value: value[:12],
)
def test_the_same_context(read, name, text):
    assert read(text, name) == CONTEXT


@pytest.mark.parametrize("name", ["a.cxt", "a.txt"])
def test_anonymous_burmeister(read, name):
    assert read("A\n3\n3\nX.X\n...\n.X.\n", name) == CONTEXT.numbered()


def test_one_of_several_relations(read):
    text = RCF.format(RELATION.replace("One", "Other").replace("1", "0") + RELATION)
    with pytest.raises(fca.InputError, match=r"2 binary contexts .*'Other', 'One'.*--sheet"):
        read(text, "a.rcf")
    assert read(text, "a.rcf", sheet="2") == read(text, "a.rcf", sheet="One") == CONTEXT


def test_a_public_family(shared):
    context = fca.read(shared / "data/galicia/country.rcf")
    assert (*context.shape, len(context.incidence.indices)) == (147, 33, 1617)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.cxt", "B\n\n2\n3\n\ng\ng\na\na\na (2)\nX..\n.XX\n"),
        ("a.csv", ",a,a,a (2)\ng,X,,\ng,,X,X\n"),
    ],
)
def test_repeated_names_are_numbered_on_request(read, name, text):
    with pytest.raises(fca.InputError, match=r"occurs twice.*--number-repeats"):
        read(text, name)
    expected = fca.Context([[1, 0, 0], [0, 1, 1]], ["g", "g (2)"], ["a", "a (3)", "a (2)"])
    assert read(text, name, number_repeats=True) == expected


def test_spmf_transactions(read):
    named = "@CONVERTED_FROM_TEXT\n@ITEM=1=tea\n@ITEM=2=red jam\n1 2\n# sold out\n1\n"
    assert read(named, "a.txt") == fca.Context([[1, 1], [1, 0]], None, ["tea", "red jam"])
    assert read("# shop\n\n1 2\n1\n% end", "a.txt") == fca.Context.from_sets([[1, 2], [1]])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Dear reader\nthis is a letter\nand no table\n"),
        ("a.csv", "fruit\nfig\nkiwi\n"),
        ("a.dat", "# nothing here\n"),
    ],
)
def test_no_file_quietly_has_no_attributes(read, name, text):
    with pytest.raises(fca.InputError, match=r"no attributes|no items"):
        read(text, name)


def test_pairs_for_conexp_clj(tmp_path):
    path = tmp_path / "a.csv"
    with pytest.raises(fca.InputError, match="'h', which has no attribute"):
        fca.write(CONTEXT, path, format="conexp-pairs")
    fca.write(CONTEXT.subcontext(["i", "g"]), path, format="conexp-pairs")
    assert path.read_text() == "i,b\ng,a\ng,c\n"


TENTS = "Bivvy,0.6,1\nRidge,2.4,2\nDome,3.5,4\n"


@pytest.mark.parametrize("units", [",-,-", ",kg,", ",[kg],[-]", "-,kg,persons", "unit,kg,-"])
def test_a_row_of_units_is_left_out(read, units):
    assert read(f"tent,weight,sleeps\n{units}\n{TENTS}") == read(f"tent,weight,sleeps\n{TENTS}")


def test_a_first_row_of_missing_values_is_an_object(read):
    assert read(f"tent,weight,sleeps\nTarp,-,-\n{TENTS}").objects[0] == "Tarp"
    assert len(read("coat,mass\n,NA\nfur,1.5\nfur,2\n")) == 3


def test_names_in_the_last_column(read):
    text = "mass,coat,tent\n0.6,red,Bivvy\n2.4,red,Ridge\n1.9,tan,Tunnel\n3.5,tan,Dome\n"
    assert read(text).objects == ("Bivvy", "Ridge", "Tunnel", "Dome")
    assert read(text.lower()).objects == read(text, names=False).objects == (0, 1, 2, 3)


def test_a_header_as_r_writes_it(read):
    assert read(f'"weight","x"\n{TENTS}') == read(f",weight,x\n{TENTS}")


def test_empty_rows_are_kept_on_request(read):
    keep = {"empty_rows": True, "reader": fca.read_table}
    frame = read("a,b\n,\n1,red\n\n,\n2,red\n", **keep)
    assert frame["a"].isna().tolist() == [True, False, True, False]
    assert read("name,a\ng,1.5\n,\nh,2\n", **keep).index.tolist() == ["g", "line 3", "h"]
    assert read("a\n1.5\n\n2\n\n", **keep)["a"].isna().tolist() == [False, True, False]


def test_durations_are_read_on_request(read, tmp_path):
    kinds = {"wait": "duration"}
    context = read("wait\n1:30\n2 days\n-0:00:05\nPT1H\n", kinds=kinds)
    seconds = [5400, 172800, -5, 3600]
    assert (
        context.descriptions == fca.from_table({"wait": pd.to_timedelta(seconds, "s")}).descriptions
    )
    fca.write(context, tmp_path / "b.csv")
    assert fca.read(tmp_path / "b.csv", kinds=kinds).descriptions == context.descriptions


ARFF = """@relation r
@attribute note string
@attribute day date "dd/MM/yyyy 'at' HH:mm"
@attribute coat {fur down} % or none
@attribute mass numeric
@data
"""


@pytest.mark.parametrize(
    "row",
    [
        "'5% off', '01/02/2024 at 08:30', down, 2",
        "'5% off'\t'01/02/2024 at 08:30'\tdown  2",
        "'5% off','01/02/2024 at 08:30',down,2,",
        "'5% off','01/02/2024 at 08:30',down,2, {5} % it's heavy",
        "{0 '5% off', 1 '01/02/2024 at 08:30', 2 down, 3 2} % sparse",
        "{0 '5% off' 1 '01/02/2024 at 08:30' 2 down 3 2},{0.5}",
    ],
)
def test_arff_as_weka_takes_it(read, row):
    cells = {"note": "5% off", "day": datetime(2024, 2, 1, 8, 30), "coat": "down", "mass": 2}
    assert read(f"{ARFF}{row}\n{row}\n", "a.arff") == fca.from_table([cells] * 2)


def test_free_text_with_gaps_and_slips_is_a_label(read):
    notes = ["Good", "good", "1", "2", "3", "4", "?"]
    text = "@attribute name string\n@attribute n real\n@data\n" + ",1\n".join([*notes, ""])
    frame = read(text, "a.arff", reader=fca.read_table)
    assert frame["name"].tolist() == [*notes[:-1], None]


def test_parquet(tmp_path, monkeypatch):
    columns = {
        "mass": [1.5, None, 2.5],
        "legs": [2, 4, 4],
        "price": [Decimal("1.5"), None, Decimal(3)],
        "wait": [timedelta(1), timedelta(2), None],
        "day": [datetime(2024, 1, 2), None, datetime(2024, 1, 1)],
        "code": ["007", "?", None],
        "size": pd.Categorical(["L", "S", "S"], ["S", "L"], ordered=True),
        "tags": [["a,b"], [], ["c"]],
        "tame": [True, False, None],
    }
    frame = pd.DataFrame(columns, ["g", "h", "i"])
    frame.to_parquet(path := tmp_path / "a.parquet")
    assert fca.read(path) == fca.from_table(frame)
    table = fca.read_table(path, target="legs", kinds={"legs": "label"})
    assert table["legs"].tolist() == ["2", "4", "4"]
    assert fca.read(path, basket="legs", item="size").shape == (2, 2)
    CONTEXT.to_frame().rename_axis("thing").to_parquet(path)
    assert fca.read(path) == CONTEXT
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(fca.InputError, match="damaged"):
        fca.read(path)
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(fca.InputError, match=r"fca-toolkit\[parquet\]"):
        fca.read(path)
