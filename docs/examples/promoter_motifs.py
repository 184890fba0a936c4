"""Which motifs mark a promoter? Learn rules on E. coli DNA, and see where their motifs stand."""

import argparse
import csv
from collections import Counter
from pathlib import Path
from statistics import median_low

from learners import EnderClassifier
from patterns import Lacking, Sequences

FIRST_POSITION = -50  # counted from the start of transcription

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="the folder of promoters.data, or one above it")
folder = parser.parse_args().folder
path = next(folder.rglob("promoters.data"), None)
if path is None:
    parser.error(f"there is no promoters.data under {folder}")

rows = [row for row in csv.reader(path.read_text().splitlines()) if row]
strings = [dna.strip() for _, _, dna in rows]
classes = ["promoter" if sign == "+" else "other" for sign, _, _ in rows]
structure = Lacking(Sequences(contiguous=True), [])  # no rule is to speak of an absence
model = EnderClassifier(structure=structure, random_state=0).fit(strings, classes)

rules = [rule for rule in model.rules_ if rule.label == "promoter"]
rules.sort(key=lambda rule: -rule.response * rule.support)
print(f"{classes.count('promoter')} of {len(classes)} strings are promoters.")
print(*rules[:4], sep="\n")

weights = Counter()
for rule in rules:
    for motif in rule.conditions:
        weights[motif] += rule.response * rule.support / len(rule.conditions)
print("\nmotif   promoters  others  median position")
for motif, _ in weights.most_common(6):
    having = [(dna, kind) for dna, kind in zip(strings, classes, strict=True) if motif in dna]
    places = [dna.index(motif) + FIRST_POSITION for dna, kind in having if kind == "promoter"]
    print(f"{motif:8}{len(places):9}{len(having) - len(places):8}{median_low(places):17}")
