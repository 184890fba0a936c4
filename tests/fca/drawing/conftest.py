from pathlib import Path

import numpy as np
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

import fca
from tests.reference import drawing as naive_drawing


@pytest.fixture(scope="session")
def instruments_file():
    return Path(__file__).resolve().parents[3] / "docs" / "examples" / "instruments.csv"


@pytest.fixture
def instruments(instruments_file):
    return fca.Lattice(fca.read(instruments_file))


@pytest.fixture(scope="session")
def awkward():
    """A lattice whose names mean something in one output or another."""
    names = naive_drawing.AWKWARD_NAMES
    return fca.Lattice(fca.Context(np.eye(len(names)), [f"({name})" for name in names], names))


@pytest.fixture(scope="session")
def boolean():
    """The context that is full but for its diagonal."""
    return lambda size: fca.Context(~np.eye(size, dtype=bool))


@pytest.fixture(scope="session")
def random_lattice():
    def count(table):
        return fca.count_concepts(fca.Context(table))

    def make(seed, low, high):
        table = naive_drawing.random_table(seed, low, high, count)
        objects = [f"object {'w' * (row % 7)}{row}" for row in range(len(table))]
        attributes = [f"Attribute {'M' * (row % 5)}{row}" for row in range(len(table[0]))]
        return fca.Lattice(fca.Context(table, objects, attributes))

    return make


@pytest.fixture(scope="session")
def faults():
    """What is wrong with a drawing, when its text is set in a wide font."""
    font, setter = FontProperties(family="DejaVu Sans", size=12), TextToPath()

    def width_of(text):
        return setter.get_text_width_height_descent(text, font, ismath=False)[0]

    def of(order, **options):
        picture = naive_drawing.Picture(fca.draw(order, **options).to_svg())
        assert (len(picture.discs), len(picture.lines)) == (len(order), len(order.edges))
        return picture.faults(width_of)

    return of
