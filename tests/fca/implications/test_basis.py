import csv
import functools
import os
import random
import subprocess
import sys

import numpy as np
import pytest

import fca
from fca.implications import basis, lower_bound, tuned
from tests.reference import implications as naive


@pytest.fixture(params=["python", "kernel"])
def path(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(basis, "_search", lambda task, _: basis.plain_search(task, 10**9))
    else:
        monkeypatch.setattr(basis, "_search", tuned.tuned_search)
        monkeypatch.setattr(tuned, "FIRST_ROOM", 1)
        monkeypatch.setattr(tuned, "MAX_TRIES", 7)


def as_dict(implications):
    found = {frozenset(premise): frozenset(premise + then) for premise, then in implications}
    assert len(found) == len(implications)
    return found


def small_cases(count):
    for seed in range(count):
        table = naive.random_table(seed)
        rows, everything = naive.rows_of(table), range(table.shape[1])
        yield fca.Context(table), rows, functools.partial(naive.closure, rows, everything)


def test_the_premises_are_the_pseudo_intents(path):
    for context, rows, close in small_cases(250):
        found = fca.canonical_basis(context)
        assert as_dict(found) == naive.pseudo_intents(close, context.attributes)
        assert all(item.support == naive.support(rows, item.premise) for item in found)


def test_the_basis_is_sound_complete_and_irredundant(path):
    for context, _, close in small_cases(60):
        found = list(fca.canonical_basis(context))
        assert all(naive.follows(found, s) == close(s) for s in naive.subsets(context.attributes))
        for item in found:
            others = [other for other in found if other != item]
            assert naive.follows(others, item.premise) != close(item.premise)


def test_support_premise_size_and_background_together(path):
    rng = random.Random(0)
    for context, rows, close in small_cases(300):
        sets = rng.choices(naive.subsets(context.attributes), k=rng.randrange(4))
        known = [(given, {m for m in close(given) if rng.random() < 0.7}) for given in sets]
        least, cap = rng.randint(0, min(3, len(rows))), rng.randint(0, 6)
        found = fca.canonical_basis(context, least, max_premise=cap, background=known)
        assert as_dict(found) == {
            premise: closure
            for premise, closure in naive.pseudo_intents(close, context.attributes, known).items()
            if naive.support(rows, premise) >= least and len(premise) <= cap
        }


@pytest.mark.parametrize("width", [62, 63, 64, 127, 129])
@pytest.mark.parametrize(("height", "least"), [(5, 0), (64, 3), (129, 4)])
def test_both_paths_give_one_list_across_word_boundaries(monkeypatch, width, height, least):
    context = fca.Context(np.random.default_rng(width).random((height, width)) < 0.17)
    monkeypatch.setattr(basis, "_search", lambda task, _: basis.plain_search(task, 10**9))
    expected = fca.canonical_basis(context, least)
    monkeypatch.setattr(basis, "_search", tuned.tuned_search)
    assert fca.canonical_basis(context, least).to_text() == expected.to_text() != ""


def test_an_attribute_of_every_object(path):
    found = fca.canonical_basis(fca.Context.from_sets({"g1": "ab", "g2": "ac"}))
    assert [tuple(item) for item in found] == [((), ("a",))]


def test_a_share_counts_as_typed():
    context = fca.Context.from_sets(["ab"] * 7 + ["b"] * 3 + [""] * 90)
    assert str(fca.canonical_basis(context, 0.07)) == "a -> b  [7]"


def test_both_paths_give_one_list_on_dense_tables(monkeypatch):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        table = np.vstack([~np.eye(9, dtype=bool)[seed % 3 :], rng.random((seed * 2, 9)) < 0.8])
        context = fca.Context(table & (rng.random(table.shape) < 0.95))
        monkeypatch.setattr(basis, "_search", lambda task, _: basis.plain_search(task, 10**9))
        expected = fca.canonical_basis(context, seed % 2)
        monkeypatch.setattr(basis, "_search", tuned.tuned_search)
        assert fca.canonical_basis(context, seed % 2).to_text() == expected.to_text()


def test_a_billion_intents_without_an_implication():
    assert len(fca.canonical_basis(fca.Context(~np.eye(30, dtype=bool)))) == 0


def test_an_exponential_basis():
    def context(n):
        halves = np.hstack([np.zeros((n, 1)), 1 - np.eye(n), 1 - np.eye(n)])
        return fca.Context(np.vstack([halves, np.hstack([np.ones((2 * n, 1)), 1 - np.eye(2 * n)])]))

    assert len(fca.canonical_basis(context(10))) == 2**10
    with pytest.raises(fca.LimitError, match="max_implications"):
        fca.canonical_basis(context(30), max_implications=200)


def test_a_long_chain():
    assert len(fca.canonical_basis(fca.Context(np.tri(1100, dtype=bool)))) == 1099


def test_sizes_of_the_public_contexts(shared):
    with open(shared / "expected/contexts.csv") as file:
        for row in csv.DictReader(file):
            context = fca.read(shared / "data/contexts" / row["file"])
            assert len(fca.canonical_basis(context)) == int(row["canonical_basis"]), row
    assert len(fca.canonical_basis(fca.read(shared / "data/fimi/mushroom.dat"))) == 2323


@pytest.mark.parametrize(("shape", "size"), [((100, 30), 3535), ((200, 40), 31120)])
def test_sizes_of_random_contexts(shape, size):
    context = fca.Context(np.random.default_rng(0).random(shape) < 0.3)
    assert len(fca.canonical_basis(context)) == size


@pytest.mark.parametrize("find", [fca.canonical_basis, fca.proper_premises])
def test_limits(find):
    context = fca.Context(np.random.default_rng(0).random((40, 60)) < 0.5)
    with pytest.raises(fca.LimitError, match=r"more than 500 implications.*min_support"):
        find(context, max_implications=500)
    with pytest.raises(fca.LimitError, match="max_memory"):
        find(context, max_memory=100_000)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_support": 3}, "out of range"),
        ({"max_premise": -1}, "max_premise"),
        ({"max_implications": 0}, "max_implications"),
        ({"background": ["a -> b"]}, "a -> b does not hold: the object 'g2'"),
        ({"background": ["a -> z"]}, "no attribute 'z'"),
        ({"background": [3]}, "expected an implication"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(fca.InputError, match=message):
        fca.canonical_basis(fca.Context.from_sets({"g1": "ab", "g2": "ac"}), **options)


def test_a_small_context_needs_no_numba_and_no_hash_seed():
    script = (
        "import fca, sys; c = fca.Context.from_sets(['abc', 'bcd', 'ade', 'be', 'cf']);"
        "print(fca.canonical_basis(c), fca.proper_premises(c), fca.association_rules(c, 1, 0));"
        "assert 'numba' not in sys.modules"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second != b""


def test_the_probe_counts_the_premises_whose_parts_are_all_closed(monkeypatch):
    def search(task, _):
        counts.append(max(lower_bound.sure_counts(task), default=0))
        return basis.plain_search(task, 10**9)

    monkeypatch.setattr(basis, "_search", search)
    monkeypatch.setattr(lower_bound, "SLICE_WORK", 50)
    monkeypatch.setattr(lower_bound, "WORK_FOR_A_FIND", 10**9)
    for seed in range(30):
        table, counts = np.random.default_rng(seed).random((14, 7)) < 0.6, []
        table[:, 0] |= seed % 2 == 0
        context, least, most = fca.Context(table), seed % 3, 2 + seed % 4
        found = fca.canonical_basis(context, least, max_premise=most)
        constant = set(context.concept([]).intent)
        premises = [set(premise) for premise, _ in found if set(premise) > constant]
        parts = [[premise - {one} for one in premise - constant] for premise in premises]
        sure = sum(all(set(context.concept(p).intent) == p for p in some) for some in parts)
        assert counts == [sure]


def test_a_basis_that_is_bound_to_pass_the_limit_is_refused_early(monkeypatch):
    slices, resume = [], tuned.resume
    monkeypatch.setattr(tuned, "resume", lambda *given: slices.append(given[0]) or resume(*given))
    context = fca.Context(np.random.default_rng(0).random((200, 80)) < 0.5)
    with pytest.raises(fca.LimitError, match="more than 200,000 implications"):
        fca.canonical_basis(context, max_implications=200_000)
    assert slices[-1].state[tuned.STORED] < 40_000
