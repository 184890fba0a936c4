"""Which fragments make a molecule mutagenic? Learn rules on MUTAG, and draw their fragments."""

import argparse
from collections import Counter
from pathlib import Path

import fca
from learners import EnderClassifier
from patterns import Graphs, Lacking, graph_svg

ELEMENTS = ["C", "N", "O", "F", "I", "Cl", "Br"]
BONDS = [":", "-", "=", "#"]  # aromatic, single, double, triple

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="the MUTAG folder, or one above it")
parser.add_argument("-o", "--output", type=Path, default=Path("mutagenic-fragments.svg"))
arguments = parser.parse_args()
path = next(arguments.folder.rglob("MUTAG_A.txt"), None)
if path is None:
    parser.error(f"there is no MUTAG_A.txt under {arguments.folder}")

molecules, labels = fca.read_tu(path, node_names=ELEMENTS, edge_names=BONDS)
classes = ["mutagenic" if label == 1 else "inactive" for label in labels]
structure = Lacking(Graphs(), [])  # no rule is to speak of an absence
model = EnderClassifier(structure=structure, random_state=0).fit(molecules, classes)

rules = [rule for rule in model.rules_ if rule.label == "mutagenic"]
rules.sort(key=lambda rule: -rule.response * rule.support)
print(f"{classes.count('mutagenic')} of {len(classes)} molecules are mutagenic.")
print(*rules[:4], sep="\n")

weights = Counter()
for rule in rules:
    for pattern in rule.premise:
        weights[pattern] += rule.response * rule.support / len(rule.premise)
fragments, captions = [], []
for pattern, _ in weights.most_common(6):
    [fragment] = pattern
    having = [classes[row] for row in model.context_.extent(pattern)]
    fragments.append(fragment)
    captions.append(f"{having.count('mutagenic')} of {len(having)} are mutagenic")
arguments.output.write_text(graph_svg(fragments, captions=captions, columns=3), encoding="utf-8")
print(f"The fragments are drawn in {arguments.output}.")
