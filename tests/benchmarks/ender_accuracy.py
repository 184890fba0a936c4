"""ENDER's accuracy beside boosted trees, RuleFit, RIPPER and BOOMER, on the same shuffled folds.

Each fold's result is kept in `--cache`, so a run can be stopped and resumed, and a rival that needs
another environment can be run there with `--only`.
"""

import json
import warnings
from functools import cache
from pathlib import Path

import ender_rivals
import numpy as np
import uci
from harness import parser, print_header, print_row

MOST_ROWS = 3000  # in the contest of rule learners, since two of them take minutes on more
SIZES = {"ender": (5, 10, 25, 50, 100), "boomer": (5, 10, 25, 50, 100)}
SIZES |= {"rulefit": (10, 25), "ripper": (10, 25)}
TITLES = {"ender": "ENDER", "boomer": "BOOMER", "rulefit": "RuleFit", "ripper": "RIPPER"}


class Results:
    def __init__(self, data, folder):
        self.read = cache(lambda name: uci.read_set(data, name))
        self.folder = folder
        self.sets = sorted(uci.classification_sets(data), key=lambda name: self.read(name)[0].size)
        self.two_class = [name for name in self.sets if len(set(self.read(name)[1])) == 2]

    def of(self, learner, n_rules, name, most_rows=np.inf):
        """The mean over the folds of accuracy (RuleFit has two), rules and conditions."""
        X, y = self.read(name)
        found = []
        for fold, (train, test) in enumerate(uci.folds(y, 0)):
            part = name
            if len(train) > most_rows:
                train = np.random.default_rng(fold).permutation(train)[:most_rows]
                part = f"{name}-{most_rows}"
            path = self.folder / f"{learner}-{n_rules}-{part}-{fold}.json"
            if not path.exists():
                fit = getattr(ender_rivals, learner)
                predicted, *size = fit(X.iloc[train], y[train], X.iloc[test], n_rules)
                accuracy = np.atleast_2d(predicted == y[test]).mean(axis=1).tolist()
                path.write_text(json.dumps([accuracy, *map(int, size)]))
            found.append(np.hstack(json.loads(path.read_text())))
        return np.mean(found, axis=0)

    def contest(self, learner):
        """For each size, one row for each two-class set."""
        return {
            size: np.array([self.of(learner, size, name, MOST_ROWS) for name in self.two_class])
            for size in SIZES[learner]
        }


def against_trees(results):
    print_header("Set", "Classes", "ENDER, 100 rules", "ENDER, 25 rules", "Boosted trees")
    rivals = [("ender", 100), ("ender", 25), ("boosted_trees", 0)]
    table = []
    for name in sorted(results.sets):
        table.append([results.of(*rival, name) for rival in rivals])
        print_row(name, len(set(results.read(name)[1])), *(f"{row[0]:.3f}" for row in table[-1]))
    accuracy, rules, conditions = np.mean(table, axis=0).T
    print_row("**mean**", "", *(f"**{mean:.4f}**" for mean in accuracy))
    print_row("rules or leaves", "", *(f"{mean:,.0f}" for mean in rules))
    print_row("conditions", "", *(f"{mean:,.0f}" for mean in conditions))


def against_rules(contests):
    print_header("Learner", "Limit", "Rules", "Conditions", "Accuracy", "ENDER wins : loses")
    for size in (10, 25):
        for learner, tables in contests.items():
            *accuracies, rules, conditions = tables[size].T
            for accuracy, note in zip(accuracies, ("", ", cut at 0"), strict=False):
                lead = (contests["ender"][size][:, 0] - accuracy).round(9)
                record = f"{sum(lead > 0)} : {sum(lead < 0)}" if learner != "ender" else ""
                means = f"{rules.mean():.1f}", f"{conditions.mean():.0f}", f"{accuracy.mean():.4f}"
                print_row(TITLES[learner] + note, size, *means, record)


def plot(contests, trees, path):
    import matplotlib.pyplot as plt

    figure, axes = plt.subplots(figsize=(6.4, 4), layout="constrained")
    for learner, tables in contests.items():
        *_, accuracy, _, conditions = np.mean(list(tables.values()), axis=1).T
        axes.plot(conditions, accuracy, "o-", label=TITLES[learner])
        for size, point in zip(tables, zip(conditions, accuracy, strict=True), strict=True):
            axes.annotate(size, point, (3, -11), textcoords="offset points", fontsize=8)
    axes.plot(trees[2], trees[0], "ks", label="Boosted trees")
    axes.set(xscale="log", xlabel="Conditions in the model", ylabel="Mean accuracy")
    axes.set_title("Two-class sets; each point is marked with its limit on rules", fontsize=10)
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=120)


def regression(results):
    from sklearn.ensemble import HistGradientBoostingRegressor
    from sklearn.model_selection import KFold, cross_val_score

    from learners import EnderRegressor

    print_header("Set", "ENDER, R²", "With absolute loss", "Boosted trees, R²")
    models = [EnderRegressor(loss=loss, random_state=0) for loss in ("squared", "absolute")]
    models.append(HistGradientBoostingRegressor(random_state=0))
    for name in uci.REGRESSION:
        X, y = results.read(name)
        folds = KFold(5, shuffle=True, random_state=0)
        scores = [cross_val_score(model, X, y.astype(float), cv=folds).mean() for model in models]
        print_row(name, *(f"{score:.3f}" for score in scores))


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--cache", type=Path, required=True, help="a folder for the results")
    arguments.add_argument("--only", nargs="+", choices=SIZES, help="just fill the cache for these")
    arguments.add_argument("--plot", type=Path, help="where to draw accuracy against conditions")
    options = arguments.parse_args()
    warnings.simplefilter("ignore")
    options.cache.mkdir(parents=True, exist_ok=True)
    results = Results(options.data, options.cache)
    contests = {learner: results.contest(learner) for learner in options.only or SIZES}
    if options.only:
        return
    against_trees(results)
    print()
    against_rules(contests)
    print()
    regression(results)
    if options.plot:
        trees = [results.of("boosted_trees", 0, name, MOST_ROWS) for name in results.two_class]
        plot(contests, np.mean(trees, axis=0), options.plot)


if __name__ == "__main__":
    main()
