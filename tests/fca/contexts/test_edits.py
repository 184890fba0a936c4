import numpy as np
import pandas as pd
import pytest

import fca
from patterns import Categories, Intervals, PatternError


def test_edits_of_crosses_equal_those_of_a_frame():
    for seed in range(60):
        rng = np.random.default_rng(seed)
        frame = pd.DataFrame(rng.random((6, 5)) < rng.random(), [*"uvwxyz"], [*"abcde"])
        context = fca.Context(frame)
        rows, columns = [*rng.choice(frame.index, seed % 7)], [*rng.choice(frame.columns, seed % 6)]
        assert context.remove_objects(rows) == fca.Context(frame.drop(rows))
        assert context.remove_attributes(columns) == fca.Context(frame.drop(columns=columns))
        wider = frame.assign(p=frame.index.isin(rows), q=False)
        assert context.add_attributes({"p": rows, "q": []}) == fca.Context(wider)
        longer = frame.T.assign(p=frame.columns.isin(columns)).T
        assert context.add_objects({"p": columns}) == fca.Context(longer)
        cells, changed = {(g, m): rng.random() < 0.5 for g in rows for m in columns}, frame.copy()
        for cell, value in cells.items():
            changed.loc[cell] = value
        assert context.set_cells(cells) == fca.Context(changed)
        assert context == fca.Context(frame)


def test_edits_of_a_table_equal_a_table_made_anew():
    def table(sizes, colours, names="xyz"):
        return fca.from_table({"size": sizes, "colour": colours}, objects=names)

    context = table([1, 5, 5], ["red", "blue", "red"])
    for edited, fresh in [
        (context.set_cell("x", "size", 5), table([5, 5, 5], ["red", "blue", "red"])),
        (
            context.set_cells({("y", "colour"): None, ("z", "size"): 2, ("x", "size"): 7}),
            table([7, 5, 2], ["red", None, "red"]),
        ),
        (
            context.add_objects({"u": [2, "pink"], "v": {"size": 9}}),
            table([1, 5, 5, 2, 9], ["red", "blue", "red", "pink", None], "xyzuv"),
        ),
        (context.remove_objects(["x", "y"]), table([5], ["red"], "z")),
        (context.rename({"x": "w"}), table([1, 5, 5], ["red", "blue", "red"], "wyz")),
        (
            context.remove_attributes("colour").add_attributes(
                {"colour": {"y": "tan"}}, Categories()
            ),
            table([1, 5, 5], [None, "tan", None]),
        ),
    ]:
        assert edited == fresh
        assert fca.scale(edited) == fca.scale(fresh)
        assert [*map(tuple, fca.Lattice(edited))] == [*map(tuple, fca.Lattice(fresh))]
    renamed = context.rename(attributes=str.upper)
    assert renamed.concept_of(["x"]).conditions == ["SIZE = 1", "COLOUR = red"]


def test_a_context_with_no_columns_takes_and_loses_objects():
    context = fca.PatternContext({"a": 1, "b": 4}, Intervals())
    edited = context.add_objects({"c": (2, 9)}).remove_objects("a")
    assert edited == fca.PatternContext({"b": 4, "c": (2, 9)}, Intervals())
    with pytest.raises(fca.InputError, match="no columns"):
        context.set_cell("a", "x", 3)


def test_a_wrong_edit_names_its_cause():
    crosses, table = fca.Context.from_sets({"g": ["m"]}), fca.from_table({"n": [1]})
    for edit, message in [
        (lambda: crosses.add_objects({"g": []}), "'g' occurs twice"),
        (lambda: crosses.add_objects("h"), "expected {new name"),
        (lambda: crosses.set_cross("g", "n"), "no attribute 'n'"),
        (lambda: crosses.set_cross("g", "m", "no"), "True or False"),
        (lambda: crosses.set_cells({"gm": True}), "named by"),
        (lambda: table.add_attributes({"n": [2]}, Intervals()), "'n' occurs twice"),
        (lambda: table.add_attributes({"k": [2, 3]}, Intervals()), "2 cells for 1"),
        (lambda: table.add_objects({1: {"k": 2}}), "no column 'k'"),
        (lambda: table.set_cell(0, "n", "many"), "column 'n'"),
    ]:
        with pytest.raises((fca.InputError, PatternError), match=message):
            edit()
