"""`fca info` and `fca convert`."""

import json

import pytest

import fca

TABLE = "name;mass;size;seen\nhen;1,5;S;01/02/2024\ndog;?;M;03/02/2024\ncow;600;L;\n"
OPTIONS = ["--kind", "size=S<M<L", "--day-first"]


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "table.csv").write_text(TABLE)
    (tmp_path / "crosses.csv").write_text(",a,b,c\ng,X,X,\nh,X,X,\ni,,,X\n")


def test_info_says_how_each_column_was_read(command):
    facts = json.loads(command("fca", "info", "table.csv", "--json", *OPTIONS).stdout)
    assert (facts["objects"], facts["attributes"], facts["names from"]) == (
        3,
        3,
        "the column 'name'",
    )
    assert [(c["column"], c["kind"], c["missing"], c["values"]) for c in facts["columns"]] == [
        ("mass", "number", 1, "1.5 to 600"),
        ("size", "ordered", 0, "S < M < L"),
        ("seen", "date", 1, "2024-02-01 to 2024-02-03"),
    ]


def test_convert_scales(command, tmp_path):
    (tmp_path / "own.csv").write_text(",small\nS,X\nM,X\nL,\n")
    scales = ["--scale", "skip", "--scale", "mass=cuts:10", "--scale", "size=own.csv"]
    assert command("fca", "convert", "table.csv", "out.cxt", *scales, *OPTIONS).returncode == 0
    assert fca.read(tmp_path / "out.cxt") == fca.Context(
        [[1, 0, 1], [0, 0, 1], [0, 1, 0]],
        ["hen", "dog", "cow"],
        ["mass < 10", "mass >= 10", "size: small"],
    )


def test_a_saved_lattice_serves_as_a_file(command, tmp_path):
    command("fca", "convert", "crosses.csv", "saved.json", "--clarify", "--lattice", check=True)
    assert "concepts:         4" in command("fca", "info", "saved.json").stdout
    assert command("fca", "count", "saved.json").stdout == "4\n"
    command("fca", "convert", "saved.json", "out", "--to", "pairs", "--transpose", check=True)
    assert fca.read(tmp_path / "out", format="pairs") == fca.Context.from_sets({"a": "g", "c": "i"})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["info", "absent.cxt"], "absent.cxt: No such file"),
        (["info", "table.csv"], "line 2: '01/02/2024' in the column 'seen' has day and month"),
        (["info", "table.csv", "--kind", "sise=label"], "no column 'sise'"),
        (["info", "table.csv", "--kind", "size=big"], "'big' is no kind"),
        (["info", "table.csv", "--format", "doc"], "no format 'doc'"),
        (["convert", "table.csv", "out.cxt", *OPTIONS], "--scale"),
    ],
)
def test_bad_input_gets_one_message(command, arguments, message):
    result = command("fca", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
