import functools
import json
import pickle
import random

import numpy as np
import pytest

import fca
from fca import Implication, ImplicationSet
from tests.reference import implications as naive

AWKWARD = [
    "a,b",
    'a"b',
    '"q"',
    "x -> y",
    " pad ",
    "",
    "{}",
    "#1",
    "n [3]",
    "two\nlines",
    "\\N",
    "é",
]
VERSION_1 = """{"format": "fca-toolkit/implications", "version": 1,
"attributes": ["a", "b", "c", 4],
"structure": [{"premise": ["b"], "conclusion": ["a"]}],
"background": [{"premise": ["c"], "conclusion": [4]}],
"implications": [{"premise": ["a"], "conclusion": ["c"], "support": 2}]}"""


def random_pairs(rng, most):
    def some(largest):
        return rng.sample(range(6), rng.randint(0, largest))

    return [(some(3), some(2)) for _ in range(rng.randint(0, most))]


def test_closure_entailment_and_cover_against_brute_force():
    rng = random.Random(0)
    for _ in range(300):
        pairs, known = random_pairs(rng, 8), random_pairs(rng, 2)
        given = ImplicationSet(pairs, range(6), background=known)
        close = functools.partial(naive.follows, pairs + known)
        for premise, conclusion in random_pairs(rng, 8):
            assert set(given.closure(premise)) == close(premise)
            assert given.entails((premise, conclusion)) == (set(conclusion) <= close(premise))
        cover = given.minimal_cover()
        expected = naive.pseudo_intents(close, range(6), known)
        assert len(cover) == len(expected)
        assert {frozenset(p): frozenset(p + c) for p, c in cover} == expected
        assert cover.entails(given) and given.entails(cover)


def test_counter_example():
    rules = ImplicationSet(["a -> a", "a -> b"])
    assert rules.counter_example(fca.Context.from_sets(["ab", "b"])) is None
    found = rules.counter_example(fca.Context.from_sets(["a", "ab", "a"]))
    assert (found.object, found.implication) == (0, Implication("a", "b"))
    with pytest.raises(fca.InputError, match="no attribute 'b'"):
        rules.counter_example(fca.Context.from_sets(["a"]))


@pytest.mark.parametrize("name", ["basis.txt", "basis.json"])
def test_awkward_names_survive_a_file(tmp_path, name):
    given = ImplicationSet(
        Implication([one], [other, "z"], 3) for one in AWKWARD for other in AWKWARD
    )
    given.save(tmp_path / name)
    loaded = ImplicationSet.load(tmp_path / name)
    assert list(loaded) == list(given)
    assert {item.support for item in loaded} == {3}


@pytest.mark.parametrize("name", ["basis.txt", "basis.json"])
def test_an_empty_set_is_like_any_other(tmp_path, name):
    empty = fca.canonical_basis(fca.Context(~np.eye(10, dtype=bool)))
    empty.save(tmp_path / name)
    assert ImplicationSet.load(tmp_path / name) == empty == ImplicationSet(str(empty))
    assert repr(empty) == "<ImplicationSet: 0 implications>"
    assert empty.to_frame().shape == (0, 3)
    assert empty.closure([3]) == (3,)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_typed_file(tmp_path, encoding):
    text = "# known\r\n\r\n  größe ,leg count->c\r\n-> a"
    (tmp_path / "known.txt").write_bytes(text.encode(encoding))
    loaded = ImplicationSet.load(tmp_path / "known.txt")
    assert [tuple(item) for item in loaded] == [(("größe", "leg count"), ("c",)), ((), ("a",))]


def test_version_1_is_read_and_written():
    loaded = ImplicationSet.from_json(VERSION_1)
    assert loaded.closure(["b"]) == ("a", "b", "c", 4)
    assert json.loads(loaded.to_json()) == json.loads(VERSION_1)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x.txt", "a -> b\na, b", r"x\.txt, line 2: expected an implication"),
        ("x.json", "[1]", "format"),
        ("x.json", VERSION_1[:-9], "not valid JSON"),
        ("x.json", VERSION_1.replace('"version": 1', '"version": 2'), "version 2.*upgrade"),
        ("x.json", VERSION_1.replace('"support"', '"s"'), "damaged"),
        ("x.json", VERSION_1.replace("[4]", "[5]"), r"x\.json: there is no attribute 5"),
    ],
)
def test_bad_files(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(fca.InputError, match=message):
        ImplicationSet.load(tmp_path / name)


def test_it_is_a_value():
    basis = fca.canonical_basis(fca.Context.from_sets(["abc", "a", "b"]))
    assert basis.closure("c") == ("a", "b", "c")
    assert pickle.loads(pickle.dumps(basis)) == basis == ImplicationSet(["b, a -> c", "c -> b, a"])
    assert pickle.loads(pickle.dumps(basis[0])).support == 1
    assert len({basis, basis[::-1], basis[:1]}) == 2
    assert basis.to_frame().to_numpy().tolist() == [
        [("c",), ("a", "b"), 1],
        [("a", "b"), ("c",), 1],
    ]
