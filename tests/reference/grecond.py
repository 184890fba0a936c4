"""GreConD, as Belohlavek and Vychodil define it."""

import numpy as np


def grecond(table):
    """The share of the crosses that is covered after each factor."""
    crosses = table.astype(np.float32)
    left, gains = crosses.copy(), []
    while left.any():
        rows, best = np.arange(len(crosses)), 0
        while True:
            shared = crosses[rows].T @ crosses[rows]
            closures = shared == shared.diagonal()[:, None]
            values = (closures * (crosses[rows].T @ left[rows])).sum(axis=1)
            if values.max() <= best:
                break
            best, columns = values.max(), closures[values.argmax()]
            rows = rows[table[rows, values.argmax()]]
        left[np.ix_(rows, columns)] = 0
        gains.append(int(best))
    return np.cumsum(gains) / table.sum()


def needed(shares, coverage):
    return int(np.searchsorted(shares, coverage - 1e-12)) + 1
