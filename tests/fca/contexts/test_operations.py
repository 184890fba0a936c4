import numpy as np
import pandas
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

import fca
from tests.reference import concepts as naive

tables = arrays(bool, array_shapes(min_dims=2, max_dims=2, min_side=0, max_side=6))
CONTEXT = fca.Context.from_sets({"g": "ab", "h": "b", "i": "c"})


@given(tables)
def test_operations_agree_with_numpy(table):
    context = fca.Context(table)
    assert context.transpose() == fca.Context(table.T)
    assert context.complement() == fca.Context(~table)
    assert context.apposition(context.complement()) == fca.Context(np.hstack([table, ~table]))
    assert context.subposition(context.complement()) == fca.Context(np.vstack([table, ~table]))
    part = context.subcontext(context.objects[::-2], context.attributes[1:])
    assert np.array_equal(part.to_numpy(), table[::-2, 1:])
    assert np.array_equal(context.to_sparse().toarray(), table)
    assert fca.Context(context.to_sparse()) == fca.Context(context.to_frame()) == context


@given(tables)
def test_clarify_keeps_one_of_each_row_and_column(table):
    shape = len(set(map(tuple, table))), len(set(map(tuple, table.T)))
    assert fca.Context(table).clarify().shape == shape
    assert fca.Context(table).clarify(objects=False).shape == (len(table), shape[1])


@given(tables)
def test_reduce_keeps_the_lattice_and_nothing_more(table):
    reduced = fca.Context(table).reduce().to_numpy()
    size = len(naive.extents_of_table(table))
    assert len(naive.extents_of_table(reduced)) == size
    for axis in 0, 1:
        for place in range(reduced.shape[axis]):
            assert len(naive.extents_of_table(np.delete(reduced, place, axis))) < size


def test_contexts_are_joined_by_name():
    other = fca.Context.from_sets({"i": "d", "g": "", "h": "d"})
    assert CONTEXT.apposition(other) == fca.Context.from_sets({"g": "ab", "h": "bd", "i": "cd"})
    below = fca.Context([[1, 0, 0]], "j", "cab")
    assert CONTEXT.subposition(below).intent("j") == ("c",)
    with pytest.raises(fca.InputError, match="same attributes, but only one has 'a'"):
        CONTEXT.subposition(other)
    with pytest.raises(fca.InputError, match="'a' occurs twice"):
        CONTEXT.apposition(CONTEXT)


def test_rename():
    renamed = CONTEXT.rename({"g": "h", "h": "g"}, str.upper)
    assert (renamed.objects, renamed.intent("h")) == (("h", "g", "i"), ("A", "B"))
    with pytest.raises(fca.InputError, match="no object 'z'"):
        CONTEXT.rename({"z": "y"})


def test_a_set_of_names_keeps_the_contexts_order():
    assert CONTEXT.subcontext({"i", "g"}, {"c", "a", "b"}) == CONTEXT.subcontext(["g", "i"])


def test_sparse_data_stays_sparse():
    size = 200_000
    context = fca.Context(scipy.sparse.eye_array(size, dtype=bool))
    assert context.transpose().apposition(context).to_sparse().nnz == 2 * size
    with pytest.raises(fca.LimitError):
        context.complement()
    frame = pandas.DataFrame({"a": pandas.arrays.SparseArray([True, False])}, ["g", "h"])
    assert fca.Context(frame) == fca.Context([[1], [0]], "gh", "a")


def test_a_column_may_have_the_name_of_an_accessor():
    assert fca.Context(pandas.DataFrame({"sparse": [True]})).attributes == ("sparse",)


def test_notebook_table_of_patterns():
    html = fca.from_table({"mass": [1.5, None], "coat": ["<b>", "fur"]})._repr_html_()
    assert "<th>0</th><td>1.5</td><td>&lt;b&gt;</td></tr><tr><th>1</th><td></td>" in html


def test_notebook_table_keeps_text_and_stays_small():
    html = fca.Context([[1, 0]], ["<b>"], ["a&b", "c"])._repr_html_()
    assert "<th>a&amp;b</th>" in html
    assert "<th>&lt;b&gt;</th><td>×</td><td></td>" in html
    assert fca.Context(np.ones((500, 500), bool))._repr_html_().count("×") == 60 * 40
