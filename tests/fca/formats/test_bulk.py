"""Large tables take another parser, and must give the same results and messages."""

import random

import pandas as pd
import pytest

import fca
from fca.formats import bulk

COLUMNS = {
    "name": lambda draw, row: f"g{row}",
    "serial": lambda draw, row: str(row + 5),
    "whole": lambda draw, row: str(draw.randint(-5, 50)),
    "real": lambda draw, row: repr(draw.gauss(0, 1)),
    "thousandths": lambda draw, row: f"{draw.uniform(1, 9):.3f}",
    "gaps": lambda draw, row: draw.choice(["", "?", "NA", "n/A", "2", "3", "40"]),
    "huge": lambda draw, row: draw.choice(["", str(2**60 + row)]),
    "flag": lambda draw, row: draw.choice("01"),
    "tick": lambda draw, row: draw.choice(["X", ""]),
    "label": lambda draw, row: draw.choice(["red", " red ", '"a,b;c"', "NA", "'=1", "?"]),
    "town": lambda draw, row: draw.choice(["Kingston upon Hull", "Kingston upon Thames", "Köln"]),
    "day": lambda draw, row: f"2024-03-{draw.randint(1, 28):02}",
    "price": lambda draw, row: f"${draw.randint(1, 99)}",
}
CELLS = [
    "",
    "oops",
    '"1,5"',
    '"1,234"',
    "007",
    "inf",
    "-0.0",
    "True",
    '"',
    "1,2",
    "1e3",
    "ööööö",
    '"a\nb"',
]


def table(draw):
    heads = draw.sample(list(COLUMNS), draw.randint(2, 5))
    rows = [[COLUMNS[head](draw, row) for head in heads] for row in range(340)]
    odd = draw.choice(rows[300:])
    match draw.randrange(8):
        case 0 | 1 | 2:
            odd[draw.randrange(len(heads))] = draw.choice(CELLS)
        case 3:
            odd[:] = draw.choice([odd[:-1], [], [""] * len(odd), ["Total", *odd[1:]]])
    delimiter, end = draw.choice(",,;\t"), draw.choice(["", "", "", ","])
    text = "".join(delimiter.join(row + [""] * len(end)) + "\n" for row in [heads, *rows])
    text = draw.choice(["", "", "A title\n\n"]) + text
    return text.replace(".", ",") if delimiter == ";" and draw.random() < 0.7 else text


def outcome(path):
    try:
        return fca.read(path), fca.read_table(path)
    except fca.InputError as error:
        return str(error), pd.DataFrame()


def test_both_parsers_agree(tmp_path, monkeypatch, rounds=60):
    draw, path, grids, grid_of = random.Random(0), tmp_path / "a.csv", [], bulk.grid_of
    monkeypatch.setattr(bulk, "grid_of", lambda file: grids.append(grid_of(file)) or grids[-1])
    for _ in range(rounds):
        path.write_text(table(draw))
        monkeypatch.setattr(bulk, "LEAST_CHARACTERS", 10**9)
        slow = outcome(path)
        monkeypatch.setattr(bulk, "LEAST_CHARACTERS", 0)
        quick = outcome(path)
        assert quick[0] == slow[0]
        pd.testing.assert_frame_equal(quick[1], slow[1], check_exact=True)
    assert sum(grid is not None for grid in grids) > rounds


@pytest.mark.parametrize("options", [{"target": "b"}, {"kinds": {"b": "label"}}, {"names": "a"}])
def test_numbers_keep_their_text_for_options(read, monkeypatch, options):
    text = "a,b\n" + "".join(f"{row}.50,{row % 7}\n" for row in range(400)) + "1.0,07\n"
    slow = read(text, reader=fca.read_table, **options)
    monkeypatch.setattr(bulk, "LEAST_CHARACTERS", 0)
    pd.testing.assert_frame_equal(read(text, reader=fca.read_table, **options), slow)
