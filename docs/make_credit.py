"""Write the manual's synthetic credit tables. No row is a real person's.

Run it from the repository's root: `python docs/make_credit.py`.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

N_TRAINING, N_HELD_OUT = 4000, 1500
# Each label with its share of the applicants, and what it adds to the log-odds of a default.
LABELS = {
    "purpose": {
        "car": (0.28, -0.2),
        "furniture": (0.18, 0),
        "electronics": (0.16, -0.1),
        "repairs": (0.1, 0.1),
        "debts": (0.14, 0.7),
        "business": (0.08, 0.6),
        "education": (0.06, 0.1),
    },
    "housing": {"owns": (0.45, -0.3), "rents": (0.43, 0.2), "family": (0.12, 0.1)},
    "job": {
        "permanent": (0.62, -0.2),
        "temporary": (0.16, 0.5),
        "freelance": (0.14, 0.3),
        "none": (0.08, 0.9),
    },
    "region": dict.fromkeys(["north", "east", "south", "west"], (0.25, 0)),
    "sex": dict.fromkeys(["female", "male"], (0.5, 0)),
}


def applicants(size: int, chance: np.random.Generator) -> pd.DataFrame:
    age = np.minimum(19 + chance.gamma(3, 6.5, size), 78).astype(int)
    income = np.exp(chance.normal(7.5 + 0.012 * np.minimum(age, 50), 0.42)).round(-1)
    duration = chance.choice(
        [6, 12, 18, 24, 36, 48, 60], size, p=np.divide([2, 5, 3, 5, 3, 1, 1], 20)
    )
    amount = np.exp(chance.normal(6.2 + 0.7 * np.log(duration), 0.55)).round(-1)
    savings = (np.exp(chance.normal(7.4, 1.3, size)) * (chance.random(size) < 0.8)).round(-1)
    late = chance.negative_binomial(0.5, 0.5, size)
    is_unstated = chance.random(size) < 0.07
    risk = (
        -2.5
        + 0.03 * (duration - 24)
        + 4 * np.minimum(amount / duration / income, 0.4)
        + 0.65 * np.minimum(late, 3)
        - 0.45 * np.log1p(savings / 1000)
        + 0.6 * (age < 26)
        + 0.8 * ((savings < 300) & (duration >= 36))
        + 1.2 * is_unstated
    )
    table = pd.DataFrame(
        {
            "applicant": [f"A{number}" for number in range(10001, 10001 + size)],
            "age": age,
            "income": pd.array(np.where(is_unstated, np.nan, income), "Int64"),
            "savings": savings.astype(int),
            "amount": amount.astype(int),
            "duration": duration,
            "late_payments": late,
        }
    )
    for name, labels in LABELS.items():
        shares, effects = np.array(list(labels.values())).T
        codes = chance.choice(len(labels), size, p=shares)
        table[name] = np.array(list(labels))[codes]
        risk += effects[codes]
    defaults = chance.random(size) < expit(1.5 * risk + 0.8)
    return table.assign(outcome=np.where(defaults, "default", "repaid"))


if __name__ == "__main__":
    everyone = applicants(N_TRAINING + N_HELD_OUT, np.random.default_rng(0))
    folder = Path(__file__).parent / "examples"
    everyone[:N_TRAINING].to_csv(folder / "credit.csv", index=False)
    everyone[N_TRAINING:].to_csv(folder / "credit-held-out.csv", index=False)
