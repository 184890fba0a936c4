import numpy as np
import pytest

import fca
from tests.reference.drawing import Picture


def places(order, diagram, key):
    return {key(concept): point for concept, point in zip(order, diagram.positions, strict=True)}


def intent(concept):
    return frozenset(concept.intent)


def edits(table, random):
    """Each edit of a table, with what a concept that remains is known by."""
    rows, columns = table.shape
    flipped = table.copy()
    flipped[0, 0] ^= True
    names = [f"new {at}" for at in range(max(rows, columns))]
    yield fca.Context(np.vstack([table, random.random(columns) < 0.5])), intent
    yield fca.Context(table[1:]), intent
    yield fca.Context(table, objects=names[:rows]), intent
    yield fca.Context(np.c_[table, random.random(rows) < 0.5]), lambda concept: concept.mask
    yield fca.Context(table, attributes=names[:columns]), lambda concept: concept.mask
    yield fca.Context(flipped), lambda concept: (concept.mask, intent(concept))


@pytest.mark.parametrize("seed", range(4))
def test_concepts_that_remain_keep_their_places(seed):
    random = np.random.default_rng(seed)
    table = random.random((9, 7)) < 0.45
    old = fca.Lattice(fca.Context(table))
    before = fca.draw(old, labels="none")
    for context, key in edits(table, random):
        new = fca.Lattice(context)
        after = fca.draw(new, like=before, labels="none")
        was, now = places(old, before, key), places(new, after, key)
        assert len(was.keys() & now.keys()) > len(old) / 2
        assert all(now[k] == pytest.approx(was[k]) for k in was.keys() & now.keys())
        faults = Picture(after.to_svg()).faults(len)
        assert faults <= {"an edge passes through a node"}


def test_labels_that_no_longer_fit_enlarge_all_alike(instruments, faults):
    before = fca.draw(instruments, labels="none")
    after = fca.draw(instruments, like=before, labels="full").positions
    scale = np.ptp(after[:, 0]) / np.ptp(before.positions[:, 0])
    assert scale > 1
    assert after == pytest.approx(scale * before.positions)
    assert faults(instruments, like=before, labels="full") == set()


def test_a_file_of_fewer_concepts_will_do(instruments, tmp_path):
    part = fca.Lattice(instruments.context, min_support=3)
    saved = fca.draw(part).positions
    fca.save_positions(part, saved, tmp_path / "p.json")
    found = fca.draw(instruments, like=tmp_path / "p.json", labels="none").positions
    assert found[[instruments.index(concept) for concept in part]] == pytest.approx(saved)


def test_a_diagram_with_nothing_in_common_is_no_help(instruments):
    other = fca.draw(fca.Context([[1]], ["one"], ["only"]))
    assert fca.draw(instruments, like=other).to_svg() == fca.draw(instruments).to_svg()


def test_bad_arguments(instruments):
    with pytest.raises(fca.InputError, match="like takes a Diagram"):
        fca.draw(instruments, like=instruments)
    with pytest.raises(fca.InputError, match="not both"):
        fca.draw(instruments, like=fca.draw(instruments), positions=fca.layout(instruments))
