"""The four claims of ENDER's authors, on artificial data and on real sets, as plots and tables.

The runs use the original algorithm: a named technique, and one sample in each round.
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import uci
from harness import parser, print_header, print_row

from learners import EnderClassifier

N_RULES = 100
REAL = ("breast-w", "credit-a", "credit-g", "diabetes", "heart-statlog", "ionosphere", "sonar")
BETAS = (1.0, 0.5, 0.2, 0.05, 0.01)
TECHNIQUES = ("simultaneous", "gradient_boosting", "constant_step", "gradient_descent")
USUAL = {"loss": "exponential", "technique": "constant_step", "beta": 0.2}
USUAL |= {"learning_rate": 0.2, "subsample": 0.5}

BY_TECHNIQUE = {name: {"technique": name} for name in TECHNIQUES}
BY_BETA = {f"β = {beta:g}": {"beta": beta} for beta in BETAS}
BY_BETA["gradient_descent"] = BY_TECHNIQUE["gradient_descent"]
BY_METHOD = {f"exponential, {name}": options for name, options in BY_TECHNIQUE.items()} | {
    f"{loss}, {name}": {"loss": loss, "technique": name}
    for loss in ("logit", "sigmoid")
    for name in ("gradient_boosting", "constant_step")
}
BY_DAMPING = {
    f"rate {rate:g}, sample {share:g}": {"learning_rate": rate, "subsample": share}
    for rate in (1, 0.2)
    for share in (1, 0.5)
}
CLAIMS = {
    "techniques": ("coverage", BY_TECHNIQUE),
    "beta": ("coverage", BY_BETA),
    "losses": ("error", BY_METHOD),
    "shrinkage": ("error", BY_DAMPING),
}
AXES = {"coverage": "Mean share of rows that a rule covers", "error": "Test error"}


def artificial(seed):
    """Ten normal columns. The class is the sign of linear and square terms plus noise."""
    chance = np.random.default_rng(seed)
    X = chance.normal(size=(6000, 10))
    x = X.T
    signal = (
        x[0] - x[1] + 0.2 * (x[2] - x[3]) + 5 * np.exp(-(x[4] ** 2 + x[5] ** 2 + 0.2 * x[6] ** 2))
    )
    signal -= 5 * (np.abs(x[7:]) <= 0.5).all(axis=0)
    y = signal + chance.normal(0, 0.7, len(X)) > np.median(signal)
    return X[:1000], y[:1000], X[1000:], y[1000:]


def real(data):
    for name in REAL:
        X, y = uci.read_set(data, name)
        for train, test in uci.folds(y, 0)[:3]:
            yield X.iloc[train], y[train], X.iloc[test], y[test]


def curves(problems, options):
    """For each problem, the test error and the mean coverage with 1, 2, 3, ... rules."""
    found = {"error": [], "coverage": []}
    for seed, (X, y, new, truth) in enumerate(problems):
        model = EnderClassifier(N_RULES, n_tries=1, random_state=seed, **options).fit(X, y)
        shares = np.array([rule.support for rule in model.rules_]) / len(y)
        own = {
            "error": [np.mean(predicted != truth) for predicted in model.staged_predict(new)],
            "coverage": shares.cumsum() / np.arange(1, len(shares) + 1),
        }
        for name, curve in own.items():
            found[name].append(np.pad(curve, (0, N_RULES - len(curve)), "edge"))
    return found


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--images", type=Path, required=True, help="the folder for the plots")
    given = arguments.parse_args()
    groups = {"Artificial": [artificial(seed) for seed in range(6)], "Real": list(real(given.data))}
    runs = {}
    for claim, (measure, variants) in CLAIMS.items():
        figure, panels = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
        print_header(f"{AXES[measure]}, {N_RULES} rules", *groups)
        for label, changes in variants.items():
            options, ends = USUAL | changes, []
            for panel, (group, problems) in zip(panels, groups.items(), strict=True):
                if (key := (group, *options.values())) not in runs:
                    runs[key] = curves(problems, options)
                mean = np.mean(runs[key][measure], axis=0)
                style = "k--" if label == "gradient_descent" else "-"
                panel.plot(np.arange(5, N_RULES + 1), mean[4:], style, label=label)
                panel.set(title=f"{group} data", xlabel="Rules")
                ends.append(f"{mean[-1]:.3f}")
            print_row(label, *ends)
        print()
        panels[0].set_ylabel(AXES[measure])
        figure.legend(
            *panels[0].get_legend_handles_labels(), loc="outside right center", fontsize=8
        )
        figure.savefig(given.images / f"ender-{claim}.png", dpi=100)


if __name__ == "__main__":
    main()
