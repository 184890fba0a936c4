import re
from pathlib import Path

import pandas as pd

import fca
from learners import EnderClassifier

CREDIT = Path(__file__).parents[3] / "docs" / "examples" / "credit.csv"


def test_twenty_five_rules_are_drawn_at_the_width_of_a_page(tmp_path):
    X = pd.read_csv(CREDIT, index_col="applicant")
    y = X.pop("outcome")
    model = EnderClassifier(25, random_state=0).fit(X, y)
    fca.draw(model.lattice(), tmp_path / "rules.svg")
    picture = (tmp_path / "rules.svg").read_text("utf-8")
    assert float(re.search(r'width="([\d.]+)"', picture)[1]) < 1100
    assert picture.count(">then ") == len(model.rules_) == 25
