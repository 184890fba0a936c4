"""The time of the concept forest's predictions after many training rows.

It uses only public names, so it also runs under an earlier release, for comparison. `adult` is the
UCI set, and a number is that many made-up rows of 20 columns, a tenth with a random class.
"""

import time

from harness import parser, print_header, print_row
from sklearn.datasets import make_classification
from sklearn.model_selection import train_test_split
from uci import read_set

from learners import ConceptForestClassifier

ASKED = 2000


def measured(method, X):
    start = time.process_time()
    return method(X), time.process_time() - start


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--shares", action="store_true", help="time predict_proba too")
    arguments.add_argument("sets", nargs="*", default=["adult", "50000", "300000"])
    given = arguments.parse_args()
    print_header("set", "one row (ms)", "2,000 rows (s)", "accuracy", "predict_proba (s)", "differ")
    for name in given.sets:
        X, y = (
            make_classification(int(name) + ASKED, 20, n_informative=10, flip_y=0.1, random_state=7)
            if name.isdigit()
            else read_set(given.data, name)
        )
        X, new, y, truth = train_test_split(X, y, test_size=ASKED, random_state=7)
        model = ConceptForestClassifier(subsample=0.5, random_state=7).fit(X, y)
        predicted, many = measured(model.predict, new)
        one = sum(measured(model.predict, new[row : row + 1])[1] for row in range(3)) / 3
        rest = ["", ""]
        if given.shares:
            shares, seconds = measured(model.predict_proba, new)
            rest = [f"{seconds:.1f}", (model.classes_[shares.argmax(axis=1)] != predicted).sum()]
        print_row(name, f"{one * 1e3:.0f}", f"{many:.2f}", (predicted == truth).mean(), *rest)


if __name__ == "__main__":
    ConceptForestClassifier().fit([[0], [2]], [0, 1]).predict([[0]])  # loads the kernel
    main()
