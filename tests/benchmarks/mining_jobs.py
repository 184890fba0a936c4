"""The data of the mining benchmarks."""

import gzip

import numpy as np

import fca
from patterns import Intervals, Product

# A source is a FIMI file, or the rows, columns and density of a random table.
STANDARD = [
    ("mushroom.dat", 1),
    ("chess.dat", 1600),
    ("chess.dat", 1200),
    ("connect.dat.gz", 27000),
    ("connect.dat.gz", 15000),
    ("retail.dat.gz", 5),
    ("T10I4D100K.dat.gz", 10),
    ((200, 40, 0.3), 1),
    ((1000, 100, 0.1), 1),
    ((5000, 100, 0.08), 1),
    ((100, 60, 0.5), 1),
]

# Other supports and shapes, to check that the settings of the kernels carry over.
FURTHER = [
    ("mushroom.dat", 40),
    ("chess.dat", 2000),
    ("connect.dat.gz", 38000),
    ("retail.dat.gz", 2),
    ("retail.dat.gz", 60),
    ("T10I4D100K.dat.gz", 6),
    ("T10I4D100K.dat.gz", 200),
    ((400, 50, 0.25), 1),
    ((60, 600, 0.2), 2),
    ((10000, 25, 0.5), 50),
    ((20000, 200, 0.05), 5),
    ((100000, 80, 0.1), 60),
    ((30000, 3000, 0.004), 2),
]


def name(source):
    return source.split(".")[0] if isinstance(source, str) else "{}×{}, {}".format(*source)


def transactions(data, source):
    if isinstance(source, str):
        with (gzip.open if source.endswith(".gz") else open)(data / "fimi" / source, "rt") as file:
            return [[int(item) for item in line.split()] for line in file]
    *shape, density = source
    return [row.nonzero()[0].tolist() for row in np.random.default_rng(0).random(shape) < density]


def context(data, source):
    return fca.Context.from_sets(transactions(data, source))


def iris(data):
    return np.loadtxt(data / "uci" / "iris.csv", delimiter=",", skiprows=1, usecols=range(4))


def interval_context(values):
    return fca.PatternContext(values, Product(dict.fromkeys(range(values.shape[1]), Intervals())))


def load_kernels():
    fca.Lattice(fca.Context(~np.eye(12, dtype=bool)))
    fca.count_concepts(interval_context(np.arange(100.0)[:, None]))
