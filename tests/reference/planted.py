"""Tables with known segments."""

import numpy as np
import pandas as pd


def likeness(a, b):
    return len(set(a) & set(b)) / len(set(a) | set(b))


def planted(seed, kinds, overlapping, size=6000):
    """A table of noise, and the rows that meet the conditions of five segments put into it."""
    random = np.random.default_rng(seed)
    columns = {
        f"{kind}{at}": random.choice(list("abcde"), size)
        if kind == "label"
        else random.uniform(0, 100, size).round(1)
        for at in range(20 // len(kinds))
        for kind in kinds
    }
    table, tests, free = pd.DataFrame(columns), [], random.permutation(size)
    for share in (0.05, 0.08, 0.11, 0.15, 0.2):
        rows, free = np.split(free, [int(share * size)])
        free = random.permutation(size) if overlapping else free
        tests.append([])
        for name in random.choice(table.columns, 3, replace=False):
            if name.startswith("label"):
                table.loc[rows, name] = label = random.choice(list("abcde"))
                tests[-1].append(f"{name} == '{label}'")
            else:
                low = random.choice([0, 30, 55, 80])
                table.loc[rows, name] = random.uniform(low, low + 20, len(rows)).round(1)
                tests[-1].append(f"{low} <= {name} <= {low + 20}")
    return table, [table.query(" and ".join(test)).index for test in tests]
