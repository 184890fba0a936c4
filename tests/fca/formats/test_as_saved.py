"""Tables as people save and type them."""

import datetime
import subprocess
import sys

import openpyxl
import pandas
import pytest

import fca
from patterns import Categories, Sets

CROSSES = ",fliegt,größer,leg count\nMöwe,X,,X\nNA,,X,X\n007,,,\nx,X,X,\n"
CONTEXT = fca.Context(
    [[1, 0, 1], [0, 1, 1], [0, 0, 0], [1, 1, 0]],
    ["Möwe", "NA", "007", "x"],
    ["fliegt", "größer", "leg count"],
)
VALUES = "animal,mass,seen,coat\nMöwe,1.5,2024-01-31,none\nNA,?,2023-12-01,NA\n007,-20.25,,none\n"
TABLE = fca.from_table(
    {
        "mass": [1.5, None, -20.25],
        "seen": [datetime.date(2024, 1, 31), datetime.date(2023, 12, 1), None],
        "coat": ["none", "NA", "none"],
    },
    objects=["Möwe", "NA", "007"],
)
VARIANTS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": lambda text: text[:-1],
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n,,,\n  \n"),
    "title": lambda text: "Animals\n" + text,
    "title with a comma": lambda text: "Animals, 2024\n\n" + text,
    "title as wide as the table": lambda text: "#Animals, seen, by, me\n\n" + text,
    "padded title": lambda text: "Animals,,,\n,,,\n" + text,
    "details": lambda text: "Exported,today,,\nBy,me,,\n" + text,
    "comments": lambda text: "# one, two, three, four\n#five\n" + text,
    "groups": lambda text: ",body,,other\n" + text,
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "bars": lambda text: text.replace(",", " | "),
    "markdown": lambda text: (
        "|"
        + text.replace(",", "|")
        .replace("\n", "|\n|")
        .replace("\n", "\n|---|---|---|---|\n", 1)[:-1]
    ),
    "spaces": lambda text: text.replace(",", " , "),
    "quotes": lambda text: '"' + text.replace(",", '", "').replace("\n", '"\n"')[:-1],
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "last delimiter": lambda text: text.replace("\n", ",\n"),
}


def column(read, *cells, **options):
    text = "name\tv\tw\n" + "".join(f"g{at}\t{cell}\tred\n" for at, cell in enumerate(cells))
    values = read(text, reader=fca.read_table, **options)["v"]
    return [None if pandas.isna(value) else value for value in values]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_same_table(read, variant, encoding):
    assert read(VARIANTS[variant](CROSSES), saved_as=encoding) == CONTEXT
    assert read(VARIANTS[variant](VALUES), saved_as=encoding) == TABLE


def test_short_utf_8_is_not_taken_for_another_encoding(read):
    assert read(",a\n✓×,X").objects == ("✓×",)
    assert read(",a\nЖук,X", saved_as="cp1251", encoding="cp1251").objects == ("Жук",)


@pytest.mark.parametrize("cross", ["X", "x", "×", "✓", "1", "TRUE", "true", "Yes"])
@pytest.mark.parametrize("blank", ["", ".", "0", "False", "NO"])
def test_marks(read, cross, blank):
    rows = [",".join(cross if cell else blank for cell in row) for row in CONTEXT.to_numpy()]
    named = [f"{name},{row}" for name, row in zip(CONTEXT.objects, rows, strict=True)]
    heads, numbers = ",".join(CONTEXT.attributes), range(4)
    assert read("\n".join([f"animal,{heads}", *named])) == CONTEXT
    assert read("\n".join(named)) == CONTEXT.rename(attributes=[1, 2, 3])
    if blank or cross.lower() in "x×✓":
        assert read("\n".join([heads, *rows])) == CONTEXT.rename(numbers)
    mixed = read("\n".join([f",{heads},mass", *(f"{row},2.5" for row in named)]))
    assert fca.count_concepts(mixed) == fca.count_concepts(
        CONTEXT.apposition(CONTEXT.complement().rename(attributes="abc"))
    )


@pytest.mark.parametrize(
    ("text", "objects"),
    [
        ("colour,size\nred,1\nblue,2\nred,3\n", (0, 1, 2)),
        ("age,size\n31,1.5\n20,2\n45,3\n", (0, 1, 2)),
        ("year,size\n2001,1.5\n2002,2\n2003,3\n", (0, 1, 2)),
        ("age,ill,old\n31,1,0\n20,0,0\n45,1,1\n", (0, 1, 2)),
        ("day,size\n2024-01-01,1.5\n2024-01-02,2\n", (0, 1)),
        ("party,a,b\nleft,1,0\nleft,1,1\nright,0,1\nright,0,0\n", (0, 1, 2, 3)),
        ("point,x\ng,1\nh,0\n", ("g", "h")),
        ("0,1\nTrue,False\nFalse,True\n", (0, 1)),
        ("Animals, by me\n,a\ng,X\nh,\n", ("g", "h")),
        ("id,size\n31,1.5\n20,2\n", ("31", "20")),
        ("patient_id,size\n31,1.5\n20,2\n", ("31", "20")),
        ("agent,size\n007,1.5\n008,2\n", ("007", "008")),
        ("digit,a,b\n0,1,0\n1,0,0\n2,1,1\n", ("0", "1", "2")),
        ("digit,a,b\n7,X,\n2,,X\n", ("7", "2")),
        ("bit,a,b\n0,X,\n1,,X\n", ("0", "1")),
        ("size,name\n1.5,hen\n2,dog\n", ("hen", "dog")),
        ("animal,size\nNA,1.5\nNone,2\n", ("NA", "None")),
        ("country,2019,2020\nChad,1.5,2\nPeru,2,3\n", ("Chad", "Peru")),
        ("5.1,3.5,setosa\n4.9,3,setosa\n", (0, 1)),
    ],
)
def test_names_or_data(read, text, objects):
    assert read(text).objects == objects


def test_options_settle_the_names_and_the_header(read):
    text = "colour,size\nred,1\nblue,2\n"
    assert list(read(text, names=False).structure.columns) == ["colour", "size"]
    assert list(read(text, kinds={"colour": "label"}).structure.columns) == ["colour", "size"]
    assert read(text, names="size").objects == ("1", "2")
    assert read("4,7\n5,2\n", header=0).objects == (0, 1)
    assert list(read("4,7\n5,2\n", header=1).structure.columns) == ["4", "7"]


@pytest.mark.parametrize(
    ("text", "shape"),
    [(",a,b\n", (0, 2)), ("name,a\n", (0, 1)), ("name\ng\nh\n", (2, 0)), (",\ng,\nh,\n", (2, 0))],
)
def test_no_objects_or_no_attributes(read, text, shape):
    assert read(text).shape == shape
    assert fca.count_concepts(read(text)) == 1


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1", "?", "NA", "n/a", "", "#DIV/0!", "2.5e1"], [1, None, None, None, None, None, 25]),
        (["1,234.5", "2,000", "−3", "(4)", "5-", ".5"], [1234.5, 2000, -3, -4, -5, 0.5]),
        (["1.234,5", "2.000", "1\xa0000,25", "0,125"], [1234.5, 2000, 1000.25, 0.125]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (["$5", "$1,200.50", "-$2"], [5, 1200.5, -2]),
        (["5 kg", "7.5 kg", "2kg"], [5, 7.5, 2]),
        (["5 kg", "7 g"], ["5 kg", "7 g"]),
        (["2", "3", "4", "5more", "5more"], ["2", "3", "4", "5more", "5more"]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        (["10-14", "15-19"], ["10-14", "15-19"]),
        (["yes", "no", ""], ["yes", "no", None]),
        (["yes", "No", "YES", "?"], [True, False, True, None]),
        (["None", "NA", "?"], ["None", "NA", None]),
        (["cafe\u0301", "caf\xe9"], ["caf\xe9", "caf\xe9"]),
    ],
)
def test_cells(read, cells, values):
    assert column(read, *cells) == values


@pytest.mark.parametrize(
    "spelling",
    [
        *["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%y", "%m/%d/%y"],
        *["%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%a, %d %B %Y", "%d. %b. %Y", "%Y-%m-%dT%H:%M:%SZ"],
        "%m/%d/%Y %I:%M %p",
    ],
)
def test_dates(read, spelling):
    days = [datetime.datetime(2024, 2, 1), datetime.datetime(1999, 12, 31)]
    assert column(read, *(day.strftime(spelling) for day in days), "NA") == [*days, None]


def test_doubts_are_settled_by_an_option_or_by_another_column(read):
    assert column(read, "01/02/2024", day_first=True) == [datetime.datetime(2024, 2, 1)]
    assert column(read, "01/02/2024", day_first=False) == [datetime.datetime(2024, 1, 2)]
    assert column(read, "1,234", decimal=",") == [1.234]
    frame = read("a;b;c;d\n1.234;0,5;01/02/2024;13/02/2024\n", reader=fca.read_table)
    assert (frame["a"][0], frame["c"][0].month) == (1234, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (",a,b\ng,X,\nh,X\ni,,\n", "line 3: this row has 2 cells"),
        (",a,b\ng,X,\nh,X,,X\n", "line 3: this row has 4 cells"),
        (",a,b\ng,X,,X\nh,X,X,X\ni,,X,\n", "line 2: .* header on line 1 has 3"),
        (",a,b,c\ng,X,X\nh,X,\n", "line 2: .* header on line 1 has 4"),
        ("n,c\ng,red,big\ng,red,big\n", "header on line 1 has 2"),
        ("name,v,c\ng,1.5,red,2\nh,2,red,3\n", "header on line 1 has 3"),
        (",a,b\ng,X,\nh,,\ng,,X\n", "'g' occurs twice: on lines 2 and 4"),
        ("animal,a\ng,1\nh,0\ng,1\n", "'g' occurs twice: on lines 2 and 4"),
        ("name,v\ng,1.5\ng,2\n", "'g' occurs twice: on lines 2 and 3"),
        (",a,b,a\ng,X,,\n", "line 1: .*'a' occurs twice: as column 2 and as column 4"),
        (",a,,c\ng,X,X,X\nh,X,X,X\n", "header has an empty cell"),
        (",a,b\ng,X,\n,,X\n", "line 3: this object has no name"),
        (',a,b\ng,X,"\nh,,X\n', "line 2: a quote is not closed"),
        (",a,b\ng,X,Y\nh,,X\n", "line 2: 'Y' in the column 'b' is neither a cross nor a blank"),
        ("v,w\n1,a\n2,a\n3,a\n4o,a\n", "line 5: '4o' in the column 'v' is not a number"),
        ("v,w\n1,red\n2,Red\n", "line 3: 'Red' .* slip for 'red'"),
        ("v,w\n1,01/02/2024\n", "line 2: .* in doubt; give --day-first"),
        ("v,w\n1,13/02/2024\n2,02/13/2024\n", "line 3: .* no date with the day first"),
        ("v;w\n1;1,234\n", "line 2: .* may be 1234 or 1.234; give --decimal"),
        ("v;w\n1;1,5\n2;2.5\n", "line 3: .* decimal mark ','"),
        ("v,w\ncm,kg\n1,2\n3,4\n", "line 2: this looks like a second header"),
        (",a,b\ng,1,1\nh,1,0\nTotal,2,1\n", "line 4: this looks like a row of totals"),
        ("animal,v\ng,1.5\nh,2\ng,2\n", "'g' occurs twice: on lines 2 and 4"),
        ("red,round,sweet\nred,long,sour\nblue,round,sour\n", "could be the header"),
        ("4,7\n5,2\n", "could be the header or an object"),
        ("name a b\ng 1 0\nh 0 1\n", "--delimiter ' '"),
    ],
)
def test_messages(read, text, message):
    with pytest.raises(fca.InputError, match=f"table.csv.*{message}"):
        read(text)


def test_a_target_stays_as_typed_and_kinds_carry_over(read):
    table = {"reader": fca.read_table}
    frame = read("a,b,c,class\nyes,X,1,true\nno,,0,false\n", target="class", **table)
    kinds = fca.column_kinds(frame)
    assert kinds == {"a": "label", "b": "cross", "c": "cross", "class": "label"}
    assert frame.iloc[1].tolist() == ["no", False, False, "false"]
    assert read("a,class\n1,0\n0,1\n", target="class", **table)["class"].tolist() == [0, 1]
    assert read("a,class\n1,01\n0,02\n", target="class", **table)["class"].tolist() == ["01", "02"]
    assert read("doors,b\n2,\n", kinds={"doors": "label", "b": "cross"}, **table).to_dict(
        "list"
    ) == {
        "doors": ["2"],
        "b": [False],
    }


def test_kinds_of_a_file(read):
    kinds = {"size": ["S", "M", "L"], "tags": "set", "note": "skip"}
    context = read('name,size,tags,note\ng,M,"a, b",\nh,L,b;c,hm\n', kinds=kinds)
    assert context.conditions(context.intent("gh"[at] for at in (0, 1))) == [
        "size >= M",
        "size <= L",
        "tags has b",
    ]
    with pytest.raises(fca.InputError, match=r"line 2: 'XL' .* levels S, M, L"):
        read("name,size\ng,XL\n", kinds={"size": ["S", "M", "L"]})


def test_a_structure_as_a_kind_gets_cells_that_suit_it(read):
    context = read("a,b\n007,red;big\n", kinds={"a": Categories(), "b": Sets()})
    assert context.descriptions[0] == {"a": "007", "b": {"red", "big"}}


def test_any_context_reads_as_a_frame(read):
    frame = read("g:a;class\nh:a\n", "a.oal", reader=fca.read_table, target="class")
    assert frame.to_dict() == {"a": {"g": True, "h": True}, "class": {"g": "true", "h": "false"}}


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Exported today"])
    sheet = book.create_sheet("Data")
    sheet["A1"] = "Animals"
    rows = [
        ["animal", "mass", "seen", "coat"],
        ["Möwe", 1.5, datetime.date(2024, 1, 31), "none"],
        ["NA", "?", datetime.datetime(2023, 12, 1), "NA"],
        ["007", -20.25, None, "none"],
    ]
    for row in [[], *rows]:
        sheet.append([None, *row])
    book.create_sheet("Sums").append(["a", "=1+1"])
    book.save(path := tmp_path / "a.xlsx")
    assert fca.read(path) == fca.read(path, sheet="Data") == fca.read(path, sheet="2") == TABLE
    with pytest.raises(fca.InputError, match="formula in column 2 has no saved result"):
        fca.read(path, sheet="Sums")


def test_arff(read):
    text = """% a comment
        @RELATION r
        @ATTRIBUTE name STRING
        @attribute 'a b' {1, 2, 'it\\'s, so'}
        @attribute n numeric
        @data
        g, 'it\\'s, so', 1.234 % why not
        {0 "h", 2 ?}
    """
    expected = {"a b": ["it's, so", "1"], "n": [1.234, None]}
    assert read(text, "a.arff") == fca.from_table(expected, objects="gh")


@pytest.mark.parametrize(
    "text",
    [
        "B\n\n2\n2\n\ng\nh\na\nb\nXX\n.X\n",
        "B\n2\n2\ng\nh\na\nb\nxx\n.x",
        "B\r\n1999\r\n2\r\n2\r\n\r\ng \r\nh\r\n\r\na\r\nb\r\nX X\r\n. X\r\n\r\n",
    ],
)
@pytest.mark.parametrize("name", ["a.CXT", "a.txt", "a"])
def test_burmeister(read, text, name):
    assert read(text, name) == fca.Context.from_sets({"g": "ab", "h": "b"})


def test_transactions(read):
    expected = fca.Context.from_sets([[1, 30], [], [2]])
    assert read("# baskets\r\n30  1 1 \r\n\r\n\t2\r\n\r\n", "a.dat") == expected


def test_a_cross_table_loads_no_heavy_library(tmp_path):
    (tmp_path / "a.csv").write_text(CROSSES, "utf-8")
    script = "import fca, sys; fca.read('a.csv'); print({'pandas', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).strip() == b"set()"
