"""The geometry of a line diagram, one pair at a time, and an SVG read back into plain values."""

import math
import random
from itertools import combinations
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD_NAMES = ["<b>", 'a"b', "50%_x", "\\N", "$x$", "=1+1", "</script>", "&amp;", "a--b", "x\\"]


def turn(a, b, c):
    area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (area > 1e-9) - (area < -1e-9)


def cross(a, b, c, d):
    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


def crossings(points, edges):
    points = [tuple(map(float, point)) for point in points]
    lines = [(points[a], points[b]) for a, b in edges]
    return sum(cross(*one, *other) for one, other in combinations(lines, 2))


def distance_to_segment(p, a, b):
    run, rise = b[0] - a[0], b[1] - a[1]
    share = ((p[0] - a[0]) * run + (p[1] - a[1]) * rise) / (run**2 + rise**2)
    share = min(1, max(0, share))
    return math.dist(p, (a[0] + share * run, a[1] + share * rise))


def random_table(seed, low, high, count_concepts):
    """A random boolean table of `low` to `high` concepts."""
    dice = random.Random(seed)
    while True:
        rows, columns, density = dice.randint(4, 30), dice.randint(4, 14), dice.uniform(0.2, 0.6)
        table = [[dice.random() < density for _ in range(columns)] for _ in range(rows)]
        if low <= count_concepts(table) <= high:
            return table


class Picture:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.width, self.height = self.numbers(self.root, "width", "height")
        circles = list(self.root.iter(f"{SVG}circle"))
        self.discs = [(self.numbers(c, "cx", "cy"), float(c.get("r"))) for c in circles]
        self.fills = [circle.get("fill") for circle in circles]
        self.rims = [circle.get("stroke") for circle in circles]
        self.lines = [
            (self.numbers(line, "x1", "y1"), self.numbers(line, "x2", "y2"))
            for line in self.root.iter(f"{SVG}line")
        ]
        self.texts = [text.text for text in self.root.iter(f"{SVG}text")]
        self.nodes = self.root.findall(f".//{SVG}g[@class='node']")
        self.tooltips = [node.find(f"{SVG}title").text for node in self.nodes]

    @staticmethod
    def numbers(element, *names):
        return tuple(float(element.get(name)) for name in names)

    def label(self, place):
        """The lines above a node, and those below it."""
        texts = self.root.findall(f".//{SVG}g[@data-concept='{place}']/{SVG}text")
        y = self.discs[place][0][1]
        above = [text.text for text in texts if float(text.get("y")) <= y + 1]
        return above, [text.text for text in texts[len(above) :]]

    def legend(self):
        return [text.text for text in self.root.findall(f".//{SVG}text[@class='legend']")]

    def boxes(self, width_of):
        """The (left, top, right, bottom) of each line of text."""
        for text in self.root.iter(f"{SVG}text"):
            (x, y), width = self.numbers(text, "x", "y"), width_of(text.text)
            left = x - width * {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
            yield left, y - 11, left + width, y + 3

    def faults(self, width_of):
        """The names of what is wrong with the picture."""
        boxes, found = list(self.boxes(width_of)), set()
        discs = [(x - r, y - r, x + r, y + r) for (x, y), r in self.discs]
        if any(upper[1] >= lower[1] for upper, lower in self.lines):
            found.add("an edge does not rise")
        if any(math.dist(p, q) <= r + s + 1 for (p, r), (q, s) in combinations(self.discs, 2)):
            found.add("nodes touch")
        if any(min(b) < 0 or b[2] > self.width or b[3] > self.height for b in boxes + discs):
            found.add("outside the picture")
        if len(discs) <= 100 and any(
            distance_to_segment(centre, *line) <= radius + 1
            for centre, radius in self.discs
            for line in self.lines
            if centre not in line
        ):
            found.add("an edge passes through a node")
        if len(discs) <= 200 and any(
            a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
            for place, a in enumerate(boxes)
            for b in boxes[:place] + discs
        ):
            found.add("a label overlaps")
        return found
