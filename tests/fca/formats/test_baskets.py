"""Baskets, one to a line or as a long table."""

import gzip
import json

import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fca

BASKETS = [["tea", "jam", "bun"], ["tea"], ["jam", "tea"], ["bun", "jam", "tea", "egg"]]
EXPECTED = fca.Context.from_sets(BASKETS)
IDS = ["T1", "T2", "T3", "T4"]
RAGGED = "".join(",".join(basket) + "\n" for basket in BASKETS)
FRAME = pd.DataFrame([basket + [None] * (4 - len(basket)) for basket in BASKETS])
PADDED = FRAME.to_csv(index=False, header=False)
LONG = "order,item,qty\n1,tea,2\n1,jam,1\n2,tea,1\n3,jam,1\n3,tea,4\n"


def lines(form, ids=IDS):
    return "".join(form.format(n, ",".join(b), b) + "\n" for n, b in zip(ids, BASKETS, strict=True))


def sizes(context):
    return (*context.shape, len(context.incidence.indices))


PLAIN = {
    "ragged": RAGGED,
    "padded": PADDED,
    "semicolons": RAGGED.replace(",", ";"),
    "tabs": PADDED.replace(",", "\t"),
    "last comma": RAGGED.replace("\n", ",\r\n"),
    "empty rows": ",,,\n" + RAGGED.replace("\n", "\n\n"),
    "comment": "# my shop, today\n" + RAGGED,
    "title": "My shop\n\n" + RAGGED,
    "heading": "Items\n" + RAGGED,
    "counted heading": "0,1,2,3\n" + PADDED,
    "numbered heading": "Item 1,Item 2,Item 3,Item 4\n" + PADDED,
    "padded by R": FRAME.to_csv(index=False, header=False, na_rep="NA"),
    "packed": lines('"{1}"'),
    "packed by arules": "items\n" + lines('"{{{1}}}"'),
    "packed by Python": "items\n" + lines('"{2}"'),
    "sizes first": "Item(s),Item 1,Item 2,Item 3,Item 4\n" + lines("{0},{1}", "3124"),
    "dates first": lines("{0},{1}", ["1/1/2024", "1/1/2024", "2/1/2024", "2/1/2024"]),
}
NAMED = {
    "ids": lines("{0},{1}"),
    "ids and a heading": "TID,items\n" + lines("{0},{1}"),
    "ids and packed": "order,products\n" + lines('{0},"{1}"'),
    "ids and bars": lines("{0};{1}").replace(",", "|").replace(";", ","),
    "ids with a colon": lines("{0}: {1}"),
    "ids under a counted heading": FRAME.set_axis(IDS).to_csv(index_label="who"),
    "index of pandas": FRAME.set_axis(IDS).to_csv(),
}


@pytest.mark.parametrize("form", [*PLAIN, *NAMED])
def test_forms_of_baskets(read, form):
    text = (PLAIN | NAMED)[form]
    expected = EXPECTED.rename(IDS) if form in NAMED else EXPECTED
    assert read(text, format="baskets") == expected
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("tea,jam,bun\njam,tea,\nbun,tea,\ntea,jam,\n", (4, 3, 9)),
        ("tea\njam,tea\nbun,tea\n", (3, 3, 5)),
        ("1,tea,jam\n2,tea\n3,jam,tea,bun\n", (3, 3, 6)),
        ("10,20,30\n20\n20,10\n", (3, 3, 6)),
        (FRAME.to_csv(index_label="id"), (4, 4, 10)),
    ],
)
def test_small_files(read, text, size):
    assert sizes(read(text)) == size


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("tea,jam,bun\njam,tea,egg\nbun,tea,jam\n", (3, 4, 9)),
        ("bun,jam,tea\nbun,jam,\nbun,,\n", (3, 3, 6)),
        ("bun,jam\nbun\nbun,jam,tea\n", (3, 3, 6)),
        ("10,20,30\n20,10,\n30,10,\n20,,\n", (4, 3, 8)),
        ("V1,V2,V3,V4\n" + PADDED, (4, 4, 10)),
        (RAGGED.replace(",", " "), (4, 4, 10)),
        ("Unnamed: 0,Unnamed: 1,Unnamed: 2,Unnamed: 3\n" + PADDED, (4, 4, 10)),
        ("kiwi,fig\n" + RAGGED, (5, 6, 12)),
    ],
)
def test_doubt_names_the_format(read, text, size):
    with pytest.raises(fca.InputError, match="--format baskets"):
        read(text)
    assert sizes(read(text, format="baskets")) == size


def test_doubts_within_baskets_are_settled_by_options(read):
    people = lines("{0},{1}", ["ann", "bob", "cy", "di"])
    with pytest.raises(fca.InputError, match="--names 1 or --no-names"):
        read(people, format="baskets")
    assert read(people, format="baskets", names="1").rename(range(4)) == EXPECTED
    assert sizes(read(people, format="baskets", names=False)) == (4, 8, 14)
    headed = "first,second,third,fourth\n" + PADDED * 2
    with pytest.raises(fca.InputError, match="--header 1 or --header 0"):
        read(headed, format="baskets")
    assert sizes(read(headed, format="baskets", header=1)) == (8, 4, 20)
    assert len(read(headed, format="csv").structure.columns) == 4


@pytest.mark.parametrize(
    "text",
    [
        "home,away\nAjax,PSV\nPSV,Ajax\nAZ,Ajax\n",
        "name,type1,type2\nA,grass,poison\nB,fire,\nC,poison,\nD,poison,grass\n",
        "first,second,third\ntea,jam,bun\njam,tea,bun\nbun,tea,jam\n",
        "name,mon,tue,wed\ng,3,4,5\nh,4,3,\ni,5,,\n",
    ],
)
def test_tables_stay_tables(read, text):
    assert isinstance(read(text), fca.PatternContext)


def test_baskets_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for basket in BASKETS:
        book.active.append(basket)
    book.save(path := tmp_path / "a.xlsx")
    with pytest.raises(fca.InputError, match="--format baskets"):
        fca.read(path)
    assert fca.read(path, format="baskets") == EXPECTED


ITEMS = st.sampled_from(["tea", "a,b", "tea jam", "items", "id", "NA", "0", "1", "#c", "sep=;"])


@given(st.lists(st.sets(ITEMS, max_size=3), max_size=10))
def test_written_baskets_read_back(tmp_path_factory, baskets):
    path = tmp_path_factory.getbasetemp() / "a.baskets"
    fca.write(context := fca.Context.from_sets(baskets), path)
    assert fca.read(path).descriptions == context.descriptions


def test_written_baskets_are_plain_lines(tmp_path):
    fca.write(EXPECTED, tmp_path / "a.csv", format="baskets")
    assert (tmp_path / "a.csv").read_text() == "bun,jam,tea\ntea\njam,tea\nbun,egg,jam,tea\n"


def test_long_tables(read, tmp_path):
    expected = fca.Context.from_sets({1: ["tea", "jam"], 2: ["tea"], 3: ["jam", "tea"]})
    columns = {"basket": "order", "item": "item"}
    assert read(LONG + "3,tea,oops\n", **columns) == expected.rename(str)
    for frame in pd.read_csv(tmp_path / "table.csv"), pl.read_csv(tmp_path / "table.csv"):
        assert fca.from_table(frame, **columns) == fca.read(frame, **columns) == expected
    both = read(LONG + "4,,1\n", basket=["order", "qty"], item="item")
    assert both.objects[:2] == (("1", "2"), ("1", "1")) and sizes(both) == (6, 2, 5)
    for text, options, message in [
        (LONG + ",tea,1\n", columns, "line 7: this row has no basket"),
        (LONG, {"item": "item"}, "needs both"),
        (LONG, {"basket": "ordr", "item": "item"}, "no column 'ordr'"),
    ]:
        with pytest.raises(fca.InputError, match=message):
            read(text, **options)


def test_info_points_to_the_columns_of_a_long_table(command, tmp_path):
    (tmp_path / "a.csv").write_text(LONG)
    hint = json.loads(command("fca", "info", "a.csv", "--json").stdout)["hint"]
    facts = json.loads(command("fca", "info", "a.csv", "--json", *hint.split()[-4:]).stdout)
    assert (facts["objects"], facts["attributes"], facts["crosses"]) == (3, 2, 5)


def test_public_baskets(shared):
    folder = shared / "data/baskets"
    padded, ragged = (
        fca.read(folder / f"groceries-{form}.csv.gz") for form in ("padded", "ragged")
    )
    assert padded == ragged and sizes(padded) == (9835, 169, 43367)
    bakery = fca.read(folder / "bakery-long.csv.gz", basket="Transaction", item="Item")
    assert sizes(bakery) == (9531, 95, 19640)


def test_groceries_gives_the_rules_of_mlxtend(shared, command):
    frequent = pytest.importorskip("mlxtend.frequent_patterns")
    path = shared / "data/baskets/groceries-ragged.csv.gz"
    options = ["--all", "--min-support", "1%", "--min-confidence", "0.3", "--json"]
    rules = json.loads(command("fca", "rules", path, *options).stdout)["rules"]
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()[1:]
    table = pd.DataFrame([dict.fromkeys(map(str.strip, line.split(",")), 1) for line in lines])
    sets = frequent.fpgrowth(table.notna(), 0.01, use_colnames=True)
    theirs = frequent.association_rules(sets, min_threshold=0.3)
    ours = {(frozenset(rule["premise"]), frozenset(rule["conclusion"])) for rule in rules}
    assert len(ours) > 100 and ours == set(zip(theirs.antecedents, theirs.consequents, strict=True))
