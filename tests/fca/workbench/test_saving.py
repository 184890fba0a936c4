"""Nothing is lost: saving, its refusals, and recovery."""

import json
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import openpyxl
import pytest

import fca
from tests.serving import Client, running

SAMPLES = Path(__file__).parent / "saved"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def points(client):
    data = client.ask("lattice", support=0)["data"]
    (x, y), concepts = (data["concepts"][0][axis] for axis in "xy"), data["concepts"]
    return [[round(concept["x"] - x, 1), round(y - concept["y"], 1)] for concept in concepts]


def test_one_cell_is_all_that_changes(serve, tmp_path):
    text = "animal;kg;coat\nhen;2.5;down\ndog;30;fur\n"
    (path := tmp_path / "pets.csv").write_text(text)
    client = serve(path)
    client.edit("type", row=1, column=0, text="31.5")
    assert path.read_text() == text
    assert not client.command("save")["dirty"]
    assert (path.read_text(), names(tmp_path)) == (text.replace("30", "31.5"), ["pets.csv"])


def test_rows_without_names_need_no_column_for_them(serve, loans):
    lines = loans.read_text().splitlines()
    client = serve(loans)
    client.edit("delete rows", rows=[1, 3])
    client.command("save")
    assert loans.read_text().splitlines() == lines[:2] + lines[4:]


def test_the_arrangement_is_saved_beside_the_table(serve, instruments):
    client, before = serve(instruments), instruments.stat().st_mtime_ns
    moved = points(client)
    moved[0][0] += 300
    client.edit("move", support=0, points=moved)
    client.command("save")
    assert instruments.stat().st_mtime_ns == before
    expected = [[round(x - 300, 1), y] for x, y in moved]
    assert points(serve(instruments)) == expected
    loaded = fca.load_positions(fca.read(instruments), f"{instruments}.positions.json")
    assert loaded.tolist() == moved


def test_a_file_that_changed_is_not_overwritten(serve, instruments):
    client = serve(instruments)
    client.flip(0, 1)
    instruments.write_text(",m\ng,x\n")
    refused = client.attempt("save").json()
    assert "has changed on disk" in refused["error"]
    assert client.command("save", name=refused["free"])["name"] == "instruments-2.csv"
    assert "wind" in fca.read(instruments.with_name(refused["free"])).intent(["violin"])
    assert "exists already" in client.attempt("save", name="instruments.csv").json()["error"]
    assert instruments.read_text() == ",m\ng,x\n"


def test_other_sheets_and_skipped_columns_are_not_dropped(serve, tmp_path, loans):
    book = openpyxl.Workbook()
    for row in (["name", "kg"], ["hen", 2], ["dog", 30]):
        book.active.append(row)
    book.create_sheet("notes").append(["keep me"])
    book.save(workbook := tmp_path / "pets.xlsx")
    for path, options, lost in (
        (workbook, {"sheet": "1"}, "the sheet 'notes'"),
        (loans, {"kinds": {"job": "skip"}}, "the skipped column 'job'"),
    ):
        client, before = serve(path, **options), path.read_bytes()
        client.edit("type", row=0, column=0, text="44")
        refused = client.attempt("save").json()
        assert lost in refused["error"]
        client.command("save", name=refused["free"])
        client.edit("type", row=0, column=0, text="45")
        client.command("save")
        assert path.read_bytes() == before
        assert fca.read_table(path.with_name(refused["free"])).iloc[0, 0] == 45


def test_a_format_that_cannot_hold_the_table(serve, loans):
    client = serve(loans)
    assert "only crosses" in client.attempt("save", name="loans.cxt").json()["error"]
    assert names(loans.parent) == ["loans.csv"]


def test_unsaved_work_outlives_a_killed_server(instruments, serve):
    folder, text = instruments.parent, instruments.read_text()
    with running(folder, instruments.name) as (process, address):
        client = Client(address)
        client.flip(0, 1)
        client.edit("accept")
        client.edit("paste", row=13, column=-1, text="tuba\t\tx")
        moved = points(client)
        moved[-1][0] += 200
        client.edit("move", support=0, points=moved)
        table = client.table()
        assert not serve(instruments).ask("summary")["recovered"]  # its server is still alive
        process.kill()
    instruments.write_text(text + "gong,,,,x,,\n")
    client = serve(instruments)
    assert client.ask("summary")["recovered"]
    assert (client.table(), points(client)) == (table, moved)
    assert len(client.ask("question")["accepted"]) == 1
    assert "has changed on disk" in client.attempt("save").json()["error"]
    client.command("undo")
    assert client.table() == table[:-1]


def test_the_command_keeps_edits_at_ctrl_c_and_a_part_is_not_saved_as_the_whole(loans, serve):
    before = loans.read_text()
    with running(loans.parent, loans, "--where", "home = rent", stderr=subprocess.PIPE) as started:
        process, client = started[0], Client(started[1])
        client.edit("type", row=0, column=2, text="pilot")
        assert "would drop" in client.attempt("save").json()["error"]
        process.send_signal(signal.SIGINT)
        assert "unsaved edits" in process.communicate()[1]
    client = serve(loans)
    assert client.table()[1][2:4] == ["rent", "pilot"]
    assert "would drop" in client.attempt("save").json()["error"]
    assert client.command("discard")["height"] == 400
    assert (loans.read_text(), names(loans.parent)) == (before, ["loans.csv"])


def test_a_port_that_is_taken(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = command("fca", "open", "--no-browser", "--port", taken.getsockname()[1])
    assert (done.returncode, done.stdout) == (2, "") and "leave out --port" in done.stderr


def test_files_of_version_1(serve, tmp_path):
    (path := tmp_path / "pets.csv").write_text(",barks,runs\ndog,x,x\nhen,,x\n")
    shutil.copy(SAMPLES / "answers-1.json", tmp_path / "pets.csv.answers.json")
    assert serve(path).ask("question")["accepted"] == [[["barks"], ["runs"]]]

    (folder := tmp_path / ".pets.csv.unsaved-1").mkdir()
    shutil.copy(path, folder / "table-pets.csv")
    draft = json.loads((SAMPLES / "draft-1.json").read_text())
    (folder / "edits.json").write_text(json.dumps(draft | {"edits": [{"do": "vanish"}]}))
    broken = shutil.copytree(tmp_path, tmp_path / "broken") / path.name
    with pytest.raises(fca.InputError, match="delete the folder"):
        serve(broken)
    shutil.copy(SAMPLES / "draft-1.json", folder / "edits.json")
    assert serve(path).table() == [
        ["runs", "swims"],
        ["hen", "", ""],
        ["duck", "×", "×"],
        ["object 3", "", ""],
    ]
