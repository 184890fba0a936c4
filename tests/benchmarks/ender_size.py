"""Accuracy against the number of conditions, for ENDER, EBM, LightGBM, FIGS and RuleFit."""

import matplotlib.pyplot as plt
import pandas as pd
from ender_rivals import Contest, ebm, ender, figs, lightgbm, rulefit
from harness import print_header, print_row

MOST_ROWS = 10_000  # FIGS and RuleFit take long on more
SETS = {"adult": ("AUC", 2), "credit-g": ("AUC", 5), "concrete": ("R²", 5)}  # and how many folds
TREES = ((5, 4, 0.7), (15, 4, 0.5), (40, 6, 0.25), (100, 8, 0.1), (100, 31, 0.1))
MODELS = {
    "ENDER": (ender, [{"n_rules": size} for size in (5, 10, 25, 50, 100)]),
    "LightGBM": (
        lightgbm,
        [{"n_estimators": n, "num_leaves": k, "learning_rate": rate} for n, k, rate in TREES],
    ),
    "EBM": (
        ebm,
        [{"outer_bags": 1, "max_bins": bins, "interactions": 0} for bins in (6, 32)]
        + [{"outer_bags": 1}],
    ),
    "FIGS": (figs, [{"max_rules": size} for size in (5, 12, 25, 50)]),
    "RuleFit": (rulefit, [{"max_rules": size} for size in (10, 30, 100)]),
}


def main():
    arguments = Contest.parser(__doc__)
    arguments.add_argument("--plot", required=True, help="the picture to write")
    given = arguments.parse_args()
    contest = Contest(given)
    figure, panels = plt.subplots(1, len(SETS), figsize=(10, 3.8), layout="constrained")
    print_header("Set", "Learner", "Conditions: AUC or R²")
    for panel, (name, (measure, n_folds)) in zip(panels, SETS.items(), strict=True):
        for (title, (learner, sizes)), mark in zip(MODELS.items(), "osD^v", strict=True):
            found = pd.DataFrame(
                [contest.mean(learner, name, n_folds, MOST_ROWS, **options) for options in sizes]
            )
            style = {"linewidth": 2.5, "zorder": 3} if learner is ender else {"linewidth": 1}
            panel.plot(found.conditions, found.auc, marker=mark, markersize=4, label=title, **style)
            points = (f"{row.conditions:,.0f}: {row.auc:.3f}" for row in found.itertuples())
            print_row(name, title, "; ".join(points))
        panel.set(title=name, xscale="log", xlabel="Conditions in the model", ylabel=measure)
        panel.grid(alpha=0.3)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    figure.savefig(given.plot, dpi=110)


if __name__ == "__main__":
    main()
