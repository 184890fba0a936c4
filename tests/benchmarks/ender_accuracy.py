"""ENDER's accuracy beside boosted trees, and how much its decisions depend on the seed."""

from itertools import combinations

import numpy as np
import pandas as pd
import uci
from ender_rivals import Contest, boosted_trees, ebm, ender, lightgbm, read, regression_sets
from harness import print_header, print_row
from sklearn.metrics import roc_auc_score

from learners import EnderClassifier

N_LABELS = 5_000


def against_trees(contest, names):
    print_header("Set", "ENDER, 100 rules", "ENDER, 25 rules", "Boosted trees")
    table = []
    for name in names:
        own = [contest.mean(ender, name, n_rules=size) for size in (100, 25)]
        table.append(pd.DataFrame([*own, contest.mean(boosted_trees, name)]))
        print_row(name, *(f"{score:.3f}" for score in table[-1]["score"]))
    means = sum(table) / len(table)
    print_row("**mean**", *(f"**{mean:.4f}**" for mean in means["score"]))
    print_row("conditions", *(f"{mean:,.0f}" for mean in means["conditions"]))


def classes(contest):
    against_trees(contest, uci.classification_sets(contest.data))


def numbers(contest):
    against_trees(contest, regression_sets(contest.data))


def adult(contest):
    print_header("Learner", "AUC", "Accuracy", "Conditions")
    rising = dict.fromkeys(["education-num", "capital-gain", "hours-per-week"], 1)
    for title, learner, options in (
        ("ENDER", ender, {}),
        ("ENDER, three monotone columns", ender, {"monotonic_cst": rising}),
        ("LightGBM", lightgbm, {}),
        ("EBM", ebm, {"outer_bags": 2}),
    ):
        mean = contest.mean(learner, "adult", **options)
        print_row(title, f"{mean.auc:.4f}", f"{mean.score:.4f}", f"{mean.conditions:,.0f}")


def seeds(contest):
    """Each two of five seeds, on the held-out rows of all the folds."""
    X, y, folds = read(contest.data, "credit-g")
    print_header("Rules", "Decisions that differ", "Least", "Most")
    for size in (100, 25):
        decisions = np.empty((5, len(y)))
        for seed, own in enumerate(decisions):
            for train, test in folds:
                model = EnderClassifier(size, random_state=seed).fit(X.iloc[train], y[train])
                own[test] = model.predict(X.iloc[test])
        shares = [np.mean(one != other) for one, other in combinations(decisions, 2)]
        print_row(size, *(f"{summary(shares):.1%}" for summary in (np.mean, min, max)))


def labels(_):
    """A label and one of three normal columns set the log-odds. 20,000 more rows test."""
    print_header("Training rows", "Labels", "ENDER", "Without sets", "LightGBM", "True odds")
    for size in (20_000, 100_000):
        for title, power in (("equally frequent", 0), ("by Zipf's law", 1)):
            chance, shares = np.random.default_rng(0), 1 / np.arange(1, N_LABELS + 1) ** power
            shops = chance.choice(N_LABELS, size + 20_000, p=shares / shares.sum())
            X = pd.DataFrame(chance.normal(size=(len(shops), 3)), columns=list("abc"))
            X["shop"] = pd.Categorical(shops.astype(str))
            odds = chance.normal(0, 1.2, N_LABELS)[shops] + X["a"].to_numpy() / 2
            y, split = chance.logistic(size=len(X)) < odds, (X[:size], X[size:])
            scores = [
                learner(split[0], y[:size], split[1], **options)[0].predict_proba(split[1])[:, 1]
                for learner, options in (
                    (ender, {}),
                    (ender, {"technique": "newton"}),
                    (lightgbm, {}),
                )
            ]
            aucs = [roc_auc_score(y[size:], each) for each in (*scores, odds[size:])]
            print_row(f"{size:,}", title, *(f"{auc:.3f}" for auc in aucs))


def main():
    tables = {table.__name__: table for table in (classes, numbers, adult, seeds, labels)}
    arguments = Contest.parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=tables, default=tables)
    options = arguments.parse_args()
    for name in options.only:
        tables[name](Contest(options))
        print()


if __name__ == "__main__":
    main()
