"""Fuzzy contexts in files."""

import json
from pathlib import Path

import pytest

import fca

GRADES = {"sweet": [1, 0.5], "sour": [0, 0.25]}
FRUIT = fca.FuzzyContext(GRADES, "goedel", objects=["fig", "kiwi"])
TEXT = "fruit,sweet,sour\nfig,1,0\nkiwi,0.5,1/4\n"


@pytest.mark.parametrize("text", [TEXT, ";sweet;sour\nfig;X;0\nkiwi;50%;0,250\n"])
def test_grades_as_typed(read, text):
    assert read(text, fuzzy="goedel") == FRUIT


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_tables_of_grades_read_back(tmp_path, name):
    thirds = fca.FuzzyContext({"a": ["1/3", 1], "b": [0, "2/3"]}, objects=["0", "1"])
    fca.write(thirds, tmp_path / name)
    assert fca.read(tmp_path / name, fuzzy="lukasiewicz") == thirds


def test_json_keeps_the_logic_and_the_lattice(tmp_path):
    fca.write(lattice := fca.Lattice(FRUIT), tmp_path / "a.json")
    for path in tmp_path / "a.json", Path(__file__).parent / "saved/fuzzy-1.json":
        saved = fca.read(path)
        assert saved.context == FRUIT and saved.context.logic == "goedel"
        assert [c.extent for c in saved] == [c.extent for c in lattice]


def test_the_options_of_a_command(command, tmp_path):
    (tmp_path / "a.csv").write_text(TEXT)
    result = command("fca", "info", "a.csv", "--json", "--fuzzy", "lukasiewicz", "--grades", "9")
    facts = json.loads(result.stdout)
    assert (facts["objects"], facts["attributes"], len(facts["grades"])) == (2, 2, 9)
