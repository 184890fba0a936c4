"""Other tools' own files, and the public data sets."""

import csv
import re

import pytest

import fca

SAME = [
    ["conexp-clj_digits" + end for end in (".cxt", ".cex", ".csv", ".tuples")],
    ["conexp-clj_digits" + end for end in (".cxt", "-context.json", "-context1.1.json")],
    ["conexp-ng_eu_countries_burmeister" + end for end in (".cxt", ".csv")],
    ["fcapy_animal_movement" + end for end in (".cxt", ".csv", ".json")],
    ["concepts_liveinwater" + end for end in (".cxt", ".csv", ".txt")],
]


def size(context):
    binary = isinstance(context, fca.Context)
    return len(context), len(context.attributes if binary else context.structure.columns)


@pytest.mark.parametrize("folder", ["formats", "contexts", "fimi", "uci"])
def test_every_file_has_its_credited_size(shared, folder):
    rows = re.findall(
        r"\| (\S+) \| (\d+) x (\d+) \|", (shared / "data/SOURCES.md").read_text("utf-8")
    )
    sizes = {name: (int(height), int(width)) for name, height, width in rows}
    paths = sorted((shared / "data" / folder).iterdir())
    assert {path.name: size(fca.read(path)) for path in paths} == {
        p.name: sizes[p.name] for p in paths
    }


@pytest.mark.parametrize("names", SAME)
def test_files_of_one_context_are_equal(shared, names):
    first, *others = (fca.read(shared / "data/formats" / name) for name in names)
    assert all(other == first for other in others)


def test_a_list_holds_the_crosses_of_its_table(shared):
    stem = shared / "data/formats/conexp-ng_eu_countries_burmeister"
    table, lists = fca.read(f"{stem}.cxt"), fca.read(f"{stem}.oal")
    assert (lists.objects, lists.descriptions) == (table.objects, table.descriptions)


def test_every_cell_of_the_data_sets_keeps_its_value(shared):
    for path in sorted((shared / "data/uci").glob("*.csv")):
        heads, *rows = csv.reader(path.read_text("utf-8").splitlines())
        frame = fca.read_table(path, target="class")
        assert list(frame.columns) == heads
        for head, cells in zip(heads, zip(*rows, strict=True), strict=True):
            column = frame[head]
            assert column.isna().tolist() == [not cell for cell in cells]
            parse = str if column.dtype == object else float
            assert column.dropna().tolist() == [parse(cell) for cell in cells if cell]
