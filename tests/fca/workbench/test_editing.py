"""Edits, against a table that is kept as lists."""

import random

import pytest

import fca


def test_random_edits_with_undo_and_redo(serve, instruments):
    client, dice = serve(instruments), random.Random(1)
    history = [client.table()]
    for step in range(24):
        heads, *rows = ([*line] for line in history[-1])
        row, column = dice.randrange(len(rows)), dice.randrange(len(heads))
        match step % 8:
            case 0:
                client.edit("delete rows", rows=[row, row + 1])
                del rows[row]
            case 1:
                client.edit("paste", row=len(rows), column=-1, text=f"new {step}\t\tX\r\n")
                rows.append([f"new {step}", "", "×", *[""] * (len(heads) - 2)])
            case 2:
                client.edit("paste", row=-1, column=len(heads), text=f"more {step}\nyes")
                rows = [[*line, "×" * (at == 0)] for at, line in enumerate(rows)]
                heads.append(f"more {step}")
            case 3:
                client.edit("delete columns", columns=[column, column + 1])
                rows = [line[: column + 1] + line[column + 2 :] for line in rows]
                del heads[column]
            case 4:
                client.edit("type", row=row, column=-1, text=f" renamed {step} ")
                rows[row][0] = f"renamed {step}"
            case _:
                client.flip(row, column)
                rows[row][column + 1] = "" if rows[row][column + 1] else "×"
        history.append([heads, *rows])
        assert client.table() == history[-1]
    for table in history[-2::-1]:
        summary = client.command("undo")
        assert client.table() == table
    assert not summary["dirty"] and not summary["canUndo"]
    client.command("redo")
    assert client.table() == history[1]


def test_a_pasted_table_is_read_like_a_file(serve):
    client = serve()
    client.edit("paste", row=-1, column=-1, text='name\tkg\tcoat\nhen\t2.5\t"a\tb"\ndog\t30\t\n')
    client.edit("add column", kind="cross")
    client.flip(1, 2)
    client.edit("add row")
    client.edit("type", row=2, column=0, text="1e2")
    assert client.table() == [
        ["kg", "coat", "attribute 3"],
        ["hen", "2.5", "a\tb", ""],
        ["dog", "30", "", "×"],
        ["object 3", "100", "", ""],
    ]


def test_a_column_of_numbers_joins_crosses(serve, instruments):
    client = serve(instruments)
    before = client.table()
    client.edit("add column", kind="number")
    client.edit("type", row=0, column=6, text="4")
    assert client.table()[1:3] == [[*before[1], "4"], [*before[2], ""]]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"do": "type", "row": 0, "column": 0, "text": "old"}, "'age': 'old' is not a number"),
        ({"do": "paste", "row": 399, "column": 0, "text": "1\n2\nx"}, "'x' is not a number"),
        ({"do": "type", "row": -1, "column": 0, "text": "job"}, "twice"),
        ({"do": "type", "row": 0, "column": -1, "text": "7"}, "twice"),
        ({"do": "type", "row": 0, "column": -1, "text": " "}, "empty"),
        ({"do": "fill", "rows": [0, 1], "columns": [0, 1], "text": None}, "only crosses"),
    ],
)
def test_a_refused_edit_is_named_and_does_nothing(serve, loans, edit, message):
    client = serve(loans)
    assert message in client.attempt("edit", edit=edit).json()["error"]
    assert not client.ask("summary")["dirty"]


def test_rows_are_counted_among_those_that_are_listed(serve, loans):
    client = serve(loans)
    second = fca.read(loans).concept("home = rent").rows[1]
    client.edit("type", row=1, column=2, text="pilot", within=["home = rent"])
    assert [row[0] for row in client.table() if "pilot" in row] == [str(second)]


def test_arrows_are_those_of_the_context(serve, instruments):
    block = serve(instruments).ask("cells", rows=[2, 9], columns=[1, 5], arrows=True)
    assert block["cells"] == fca.read(instruments).arrows().to_frame().values[2:9, 1:5].tolist()


def test_a_stale_page_cannot_edit_or_save(serve, instruments):
    client = serve(instruments)
    stale = client.ask("summary")["revision"]
    client.flip(0, 1)
    table = client.table()
    assert client.post("edit", revision=stale, edit={"do": "add row"}).status_code == 409
    assert client.post("undo", revision=stale).status_code == 409
    assert client.post("save", revision=stale).status_code == 409
    assert client.table() == table
