"""Saving a context in the manner of its file."""

import openpyxl
import pytest

import fca
from fca.formats.rewriting import losses, typed_cells, write_like
from patterns import Categories, Intervals, Ordered


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("animal;a;b\ng;1;0\nh;1;1\n", {}),
        ("a\tb\nyes\tno\nno\tyes\n", {}),
        ('tent;mass\ng;"1,5"\nh;"1,2340"\n', {}),
        ("4,7\n5,2\n", {"header": 0}),
        ("name,a\nЖук,X\n", {"encoding": "cp1251"}),
        ("g,a\ng,b\nh,b\n", {}),
        ("bun,jam,tea\ntea\njam,tea\n", {}),
    ],
)
def test_an_unchanged_context_gives_the_same_file(read, tmp_path, text, options):
    path, encoding = tmp_path / "table.csv", options.get("encoding", "utf-8")
    context = read(text, saved_as=encoding, **options)
    assert losses(path, **options) == []
    write_like(context, path, path, **options)
    assert path.read_text(encoding) == text


def test_what_a_table_would_lose(read, tmp_path):
    path, options = tmp_path / "table.csv", {"header": 2, "kinds": {"note": "skip"}}
    context = read("Tents\ntent,mass,note\ng,2 kg,hm\nh,3 kg,\n", **options)
    assert losses(path, **options) == [
        "the lines above the table",
        "the skipped column 'note'",
        "the units in the column 'mass'",
    ]
    write_like(context, path, path, **options)
    assert fca.read(path, **options) == context


def test_what_other_files_would_lose(tmp_path):
    context = fca.Context.from_sets({"g": ["a"], "h": ["a", "b"]})
    for name in "a.xlsx", "a.cxt", "a.cex", "a.json":
        fca.write(context, tmp_path / name)
        assert losses(tmp_path / name) == []
    fca.write(fca.Lattice(context), tmp_path / "a.json")
    assert losses(tmp_path / "a.json") == ["the saved lattice"]
    book = openpyxl.load_workbook(path := tmp_path / "a.xlsx")
    book.create_sheet("Notes")
    book.save(path)
    assert losses(path) == ["the sheet 'Notes'"]
    write_like(context, path, path, sheet="Context")
    assert fca.read(path, sheet="Context") == context


def test_typed_cells():
    assert typed_cells([" 1,5", "NA", "2"], Intervals()) == [1.5, None, 2]
    assert typed_cells(["007", ""], Categories()) == ["007", None]
    with pytest.raises(fca.InputError, match=r"^'XL' is not among the levels S, L$"):
        typed_cells(["S", "XL"], Ordered(["S", "L"]))
