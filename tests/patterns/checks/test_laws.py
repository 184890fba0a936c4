import pickle
import threading
from math import gcd
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from patterns import (
    Atom,
    Categories,
    Chain,
    Intervals,
    LawError,
    PatternError,
    Product,
    Sets,
    check_laws,
    check_projection,
    check_structure,
)

NUMBERS = [36, 12, 1, 30, 4, 9, 2, 6]
POWERS = [2, 4, 3, 9, 5]


def structure(meet=gcd, describe=lambda value: value, **hooks):
    return SimpleNamespace(describe=describe, meet=meet, **hooks)


def failure(check, *arguments):
    with pytest.raises(LawError) as caught:
        check(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("meet", "law", "values", "message"),
    [
        (lambda a, b: a * b, "idempotent", {2}, "meet(2, 2) = 4"),
        (lambda a, b: a, "commutative", {1, 2}, "meet(2, 1) = 2, but meet(1, 2) = 1"),
        (lambda a, b: (a + b) / 2, "associative", {1, 2}, "meet(meet(2, 1), 1) = 1.25, but"),
    ],
)
def test_a_broken_law_comes_with_the_smallest_values(meet, law, values, message):
    error = failure(check_laws, structure(meet), NUMBERS)
    assert (error.law, set(error.values)) == (law, values)
    assert f"meet is not {law}: {message}" in str(error)
    assert pickle.loads(pickle.dumps(error)).values == error.values


def test_a_fault_that_needs_three_values():
    beats = {("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")}
    game = structure(lambda a, b: a if (a, b) in beats else b)
    assert len(failure(check_laws, game, ["rock", "paper", "scissors"]).values) == 3


def test_a_fault_that_shows_only_on_a_meet():
    error = failure(check_laws, structure(lambda a, b: 0 if a == b == 2 else gcd(a, b)), [4, 6])
    assert (error.law, set(error.values)) == ("idempotent", {4, 6})


def test_a_fault_among_many_values_is_found_and_shrunk():
    late = structure(lambda a, b: a if min(a, b) >= 1500 else min(a, b))
    assert set(failure(check_laws, late, range(2000)).values) == {1500, 1501}


def test_the_error_holds_values_and_not_their_patterns():
    assert failure(check_laws, structure(lambda a, b: a + b, len), ["abc", "z"]).values == ("z",)


def test_patterns_that_compare_by_identity():
    assert failure(check_laws, structure(describe=lambda _: object()), [1]).law == "repeatable"


@pytest.mark.parametrize(
    ("given", "values", "message"),
    [
        (structure(describe=set), ["ab"], "describe returned .* must be hashable"),
        (structure(lambda a, b: [a]), [1], "meet returned .* must be hashable"),
        (structure(), [], "no values"),
        (Sets, ["ab"], "is a class"),
        (object(), [1], "no describe method"),
    ],
)
def test_bad_input(given, values, message):
    with pytest.raises(PatternError, match=message):
        check_laws(given, values)


@pytest.mark.parametrize(
    ("projection", "law", "values"),
    [
        (lambda n: 2 * n, "contractive", {1}),
        (lambda n: n // 2 if n % 2 == 0 else n, "idempotent", {4}),
        (lambda n: n if n < 10 else 1, "monotone", {12, 2}),
    ],
)
def test_a_broken_projection(projection, law, values):
    error = failure(check_projection, structure(), projection, NUMBERS)
    assert (error.law, set(error.values)) == (law, values)


def test_a_lawful_type_with_every_hook_passes():
    divisors = structure(
        top=1,
        subsumes=lambda general, specific: specific % general == 0,
        conditions=lambda n, name: [f"{n} divides {name}"] * (n > 1),
        atoms=lambda descriptions, min_support: POWERS,
        encode=str,
        decode=int,
    )
    check_structure(divisors, iter(NUMBERS))
    check_projection(divisors, lambda n: gcd(n, 6), {f"#{n}": n for n in NUMBERS})


def test_the_rows_of_a_data_frame_are_values():
    frame = pd.DataFrame({"x": [1, 2], "colour": ["red", None]})
    check_structure(Product({"x": Intervals(), "colour": Categories()}), frame)


@pytest.mark.parametrize(
    ("law", "hooks", "message"),
    [
        ("subsumes", {"subsumes": lambda a, b: a <= b}, "subsumes says True of 2 and 3"),
        ("subsumes", {"subsumes_all": lambda a, b: np.eye(len(a))}, "subsumes_all says False"),
        ("top", {"top": 2}, "2 is not more general than 1"),
        ("conditions", {"conditions": lambda n, _: ["even"] * (n % 2 == 0)}, "nothing of 3"),
        ("encoding", {"encode": str, "decode": float.fromhex}, "12 comes back as 18"),
        ("encoding", {"encode": complex, "decode": abs}, "complex cannot be saved"),
        ("pickling", {"lock": threading.Lock()}, "cannot pickle"),
        ("atoms", {"atoms": lambda *_: [2, 3, 5]}, "no atom tells 4 from 2"),
        ("atoms", {"atoms": lambda *_: [Atom(7, np.array([0]))]}, r"rows \[\], not of \[0\]"),
        ("atoms", {"atoms": lambda d, _: [Chain([7], np.ones(len(d), int))]}, "7 is true of"),
        ("atoms", {"atoms": lambda _, least: POWERS * (least == 1)}, "min_support=2: no atom"),
    ],
)
def test_a_hook_that_disagrees_with_meet(law, hooks, message):
    with pytest.raises(LawError, match=message) as caught:
        check_structure(structure(**hooks), [2, 4, 6, 12, 3, 1])
    assert caught.value.law == law
    assert 1 <= len(caught.value.values) <= 3
