"""Labels, colours, sizes and highlights, read back from the SVG."""

import math

import numpy as np
import pandas as pd
import pytest

import fca
from tests.reference.drawing import SVG, Picture

CHAINS = fca.Lattice(fca.Context.from_sets({"p": "x", "q": "xy", "r": "xyz", "s": "w"}))


def picture(order, **options):
    return Picture(fca.draw(order, **options).to_svg())


def labels(order, **options):
    drawn = picture(order, **options)
    return {"".join(map(str, c.extent)): drawn.label(place) for place, c in enumerate(order)}


def test_reduced_labels_have_attributes_above_and_objects_below():
    assert labels(CHAINS) == {
        "pqrs": ([], []),
        "pqr": (["x"], ["p"]),
        "qr": (["y"], ["q"]),
        "r": (["z"], ["r"]),
        "s": (["w"], ["s"]),
        "": ([], []),
    }


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("full", (["x", "y"], ["q", "r"])),
        ("counts", (["y"], ["2"])),
        ("none", ([], [])),
        (lambda concept: f"{concept.support}\nobjects", (["2", "objects"], [])),
        (lambda concept: concept.intent, (["x", "y"], [])),
        (lambda c: {"above": c.support, "below": set(c.intent)}, (["2"], ["x", "y"])),
    ],
)
def test_other_labels(style, expected):
    assert labels(CHAINS, labels=style)["qr"] == expected


@pytest.mark.parametrize("seed", range(4))
def test_reduced_labels_of_any_order_read_back_to_its_concepts(random_lattice, seed):
    lattice = random_lattice(seed, 15, 40)
    order = lattice.suborder(np.random.default_rng(seed).random(len(lattice)) < 0.5)
    drawn = picture(order, max_names=None)
    written = [(concept, *drawn.label(place)) for place, concept in enumerate(order)]
    for concept in order:
        assert {m for c, above, _ in written if concept <= c for m in above} == {*concept.intent}
        assert {g for c, _, below in written if c <= concept for g in below} == {*concept.extent}


def test_a_pattern_concept_shows_what_is_new():
    frame = pd.DataFrame({"petal length": [1.4, 1.9, 4.7]}, list("abc"))
    found = labels(fca.Lattice(fca.from_table(frame)))
    assert found["ab"] == (["petal length <= 1.9"], [])
    assert found["bc"] == (["petal length >= 1.9"], [])
    assert found[""] == ([], [])


def test_a_structure_of_two_methods_draws():
    class Divisors:
        def describe(self, value):
            return value

        def meet(self, a, b):
            return math.gcd(a, b)

    context = fca.PatternContext({"a": 12, "b": 18, "c": 35}, Divisors())
    assert labels(fca.Lattice(context))["ab"] == (["6"], [])


def test_a_long_list_is_whole_in_the_tooltip():
    context = fca.Context([[1] * 40], ["all"], [f"m{number}" for number in range(40)])
    drawn = picture(context)
    assert drawn.label(0) == (["m0", "m1", "m2", "m3", "m4", "+35 more"], ["all"])
    assert ", ".join(context.attributes) in drawn.tooltips[0]
    assert len(picture(context, max_names=None).texts) == 41


@pytest.mark.parametrize("letter", "iW@Жé")
def test_long_names_stay_whole_and_inside(faults, letter):
    names = [letter * 59 + end for end in "abc"]
    lattice = fca.Lattice(fca.Context(np.eye(3), names, names))
    assert set(picture(lattice).texts) == set(names)
    assert faults(lattice, color=lambda concept: "".join(concept.extent[:1]) or None) == set()


def test_control_characters_leave_the_svg_valid():
    assert picture(fca.Context([[1]], ["a\x00b"], ["c\nd"])).texts == ["c d", "a\\x00b"]


def test_notes_and_values_are_shown_by_default():
    a, b, c = CHAINS[1:4]
    order = fca.ConceptOrder(CHAINS.context, [a, b, c], notes={b: "then yes"}, values={a: -1, b: 2})
    drawn = picture(order, legend="response")
    assert drawn.label(1)[1][0] == "then yes"
    assert drawn.legend() == ["response", "-2", "2"]
    (red, _, blue), (red_too, _, blue_too), white = (bytes.fromhex(f[1:]) for f in drawn.fills)
    assert red < blue and red_too > blue_too and white == b"\xff\xff\xff"


def test_values_may_be_given_in_any_form():
    supports = [concept.support for concept in CHAINS]
    expected = picture(CHAINS, color="support").fills
    assert len(set(expected)) == len(set(supports))
    for given in (supports, dict(zip(CHAINS, supports, strict=True)), lambda c: c.support):
        assert picture(CHAINS, color=given).fills == expected
    by_name, stability = picture(CHAINS, color="stability"), fca.concept_index(CHAINS, "stability")
    assert by_name.fills == picture(CHAINS, color=stability).fills
    assert by_name.legend()[0] == "stability"
    assert picture(CHAINS, color="support", legend=False).legend() == []


def test_area_grows_in_step_with_size(instruments, faults):
    areas = [radius**2 for _, radius in picture(instruments, size="support").discs]
    assert np.corrcoef(areas, instruments.supports)[0, 1] == pytest.approx(1, abs=1e-4)
    assert faults(instruments, size="support") == set()


def test_class_shares_are_wedges():
    classes = {"s": "no", "r": "yes", "q": "no", "p": "no"}
    drawn = picture(CHAINS, classes=classes)
    assert drawn.legend() == ["class", "no", "yes"]
    assert [len(node.findall(f"{SVG}path")) for node in drawn.nodes] == [2, 2, 2, 0, 0, 0]
    (x, y), radius = drawn.discs[0]  # three quarters, clockwise from nine o'clock, end at six
    assert f"L{x:.2f} {y + radius:.2f}A" in drawn.nodes[0].find(f"{SVG}path").get("d")
    for same in (["no", "no", "yes", "no"], pd.Series(classes)):
        assert picture(CHAINS, classes=same).fills == drawn.fills


def test_highlights_mark_nodes_and_the_edges_between_them():
    drawn = picture(CHAINS, highlight=[CHAINS[1], 2])
    mark = drawn.rims[1]
    assert [rim == mark for rim in drawn.rims] == [False, True, True, False, False, False]
    strokes = [line.get("stroke") for line in drawn.root.iter(f"{SVG}line")]
    assert [e for e, stroke in zip(CHAINS.edges, strokes, strict=True) if stroke == mark] == [
        (1, 2)
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": "short"}, "reduced, full"),
        ({"labels": lambda concept: {"top": 1}}, "'above' and 'below'"),
        ({"max_names": 0}, "max_names"),
        ({"color": [1, 2]}, "2 values for 6 concepts"),
        ({"color": "beauty"}, "stability"),
        ({"size": list("abcdef")}, "size needs numbers"),
        ({"classes": ["a"]}, "each of the 4 objects"),
        ({"classes": list("aabb"), "color": "support"}, "not both"),
        ({"highlight": [6]}, "highlight"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(fca.InputError, match=message):
        fca.draw(CHAINS, **options)
