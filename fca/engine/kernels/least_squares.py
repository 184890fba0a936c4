"""One step of a descent under the gain Σ (Σg)² / (Σh + ridge), with sets of labels as conditions.

A row's weights are its g for each output, and then its h for each. A bin or a total has the number
of its rows before those.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from fca.engine.kernels.binned_atoms import BinnedAtoms
from fca.engine.kernels.compiler import inline, kernel, step
from fca.engine.kernels.histograms import pour
from fca.engine.kernels.intrinsics import Pointer, at

TIE = 1e-9
TRUSTED_LABELS = 4  # so few have too few sets for luck to matter
DEVIATIONS = 4
NO_LABEL, RARE, FIRST_LABEL = range(3)
NOTHING, ATOM, INSIDE, OUTSIDE = range(4)


class Labels(NamedTuple):
    """Columns of labels. A `RARE` label is known, but no set names it."""

    codes: Any
    sizes: Any
    first: Any  # an atom of each column: sets are open if it is allowed


class Scratch(NamedTuple):
    bins: Any
    totals: Any  # of all the rows, of the labelled rows, of some labels, and of a candidate
    keys: Any
    order: Any
    named: Any  # a flag for each label of the best set so far
    choice: Any  # the kind of the best condition, and its atom or its column of labels
    best: Any  # the gain to beat, and the chosen condition's gain before its costs


class Terms(NamedTuple):
    ridge: float
    side: float
    least: float
    noise: float


def scratch(labels: Labels, width: int) -> Scratch:
    """Room for a descent whose bins have `width` numbers."""
    size = max([256, *labels.sizes.tolist()])
    return Scratch(
        bins=np.empty((size, width)),
        totals=np.empty((4, width)),
        keys=np.empty(size),
        order=np.empty(size, np.intp),
        named=np.empty(size, bool),
        choice=np.zeros(2, np.intp),
        best=np.zeros(2),
    )


@inline
def _gain(total: Pointer, outputs: int, terms: Terms) -> float:
    gain = 0.0
    for output in range(1, outputs + 1):
        pull = total[output] if total[output] * terms.side >= 0 else 0.0
        gain += pull * pull / (total[output + outputs] + terms.ridge)
    return gain


@inline
def _wins(total: Pointer, outputs: int, cost: float, terms: Terms, scratch: Scratch) -> bool:
    """Whether a candidate is the best so far. If it is, its gain is kept."""
    gain = _gain(total, outputs, terms)
    if gain - cost <= scratch.best[0] or not terms.least <= total[0] < scratch.totals[0, 0]:
        return False
    scratch.best[0], scratch.best[1] = (gain - cost) * (1 + TIE), gain
    return True


@inline
def _fill(codes: Pointer, size: int, rows: Any, weights: Any, outputs: int, bins: Pointer) -> None:
    for cell in range(size * (2 * outputs + 1)):
        bins[cell] = 0
    pour(codes, rows, at(weights, 0), 2 * outputs, bins)


@inline
def _try_atoms(
    binned: BinnedAtoms, feature: int, allowed: Any, outputs: int, terms: Terms, scratch: Scratch
) -> None:
    width, last = 2 * outputs + 1, binned.sizes[feature] - 1
    bins, total = at(scratch.bins, 0), at(scratch.totals, 3 * width)
    for column in range(width):
        running = bins[column] = 0.0
        for code in range(1, last + 1):
            running += bins[code * width + column]
            bins[code * width + column] = running
    for atom in range(binned.first[feature], binned.first[feature + 1]):
        below, upto = at(bins, (binned.low[atom] - 1) * width), at(bins, binned.high[atom] * width)
        for column in range(width):
            inside = upto[column] - below[column]
            total[column] = bins[last * width + column] - inside if binned.negated[atom] else inside
        if allowed[atom] and _wins(total, outputs, 0.0, terms, scratch):
            scratch.choice[0], scratch.choice[1] = ATOM, atom


@step
def _sort(order: Any, count: int, keys: Any) -> None:
    """Shell's sort, by key and then by code."""
    gap = count
    while gap > 1:
        gap = max(gap * 5 // 11, 1)
        for place in range(gap, count):
            code, free = order[place], place
            while free >= gap and (keys[order[free - gap]], order[free - gap]) > (keys[code], code):
                order[free] = order[free - gap]
                free -= gap
            order[free] = code


@step
def _gather(size: int, width: int, scratch: Scratch) -> int:
    """List the labels that occur, and add up the labelled rows."""
    bins, known, count = at(scratch.bins, 0), at(scratch.totals, width), 0
    for column in range(width):
        known[column] = bins[RARE * width + column]
    for code in range(FIRST_LABEL, size):
        if bins[code * width]:
            scratch.order[count] = code
            count += 1
            for column in range(width):
                known[column] += bins[code * width + column]
    return count


@step
def _excess(count: int, output: int, outputs: int, terms: Terms, scratch: Scratch) -> float:
    """How much more the labels' steps differ in one output than noise could make them.

    Of many labels that say nothing, the luckier half would else make a set of a large gain.
    """
    width = 2 * outputs + 1
    known = at(scratch.totals, width + output)
    mean = known[0] / (known[outputs] + terms.ridge)
    spread = expected = variance = 0.0
    for code in scratch.order[:count]:
        own = at(scratch.bins, code * width + output)
        spread += (own[0] - mean * own[outputs]) ** 2 / (own[outputs] + terms.ridge)
        share = own[outputs] / (own[outputs] + terms.ridge)
        expected += share
        variance += 2 * share**2
    doubt = max(count - TRUSTED_LABELS, 0) / count
    return spread - terms.noise * doubt * (expected + DEVIATIONS * variance**0.5)


@step
def _rank(count: int, outputs: int, terms: Terms, scratch: Scratch) -> bool:
    """Order the labels by their step in the output in which they differ most, if they do."""
    widest, lead = 0.0, 0
    for output in range(1, outputs + 1):
        excess = _excess(count, output, outputs, terms, scratch)
        if excess > widest * (1 + TIE):
            widest, lead = excess, output
    if lead:
        for code in scratch.order[:count]:
            own = at(scratch.bins, code * (2 * outputs + 1) + lead)
            scratch.keys[code] = np.float32(own[0] / (own[outputs] + terms.ridge))
        _sort(scratch.order, count, scratch.keys)
    return lead > 0


@step
def _try_run(
    column: int, start: int, stride: int, most: int, outputs: int, terms: Terms, scratch: Scratch
) -> None:
    """Try ever more labels of the order, and all but those."""
    width, length = 2 * outputs + 1, 0
    known, inside = at(scratch.totals, width), at(scratch.totals, 2 * width)
    outside = at(scratch.totals, 3 * width)
    for cell in range(width):
        inside[cell] = 0
    for taken in range(most):
        own = at(scratch.bins, scratch.order[start + taken * stride] * width)
        for cell in range(width):
            inside[cell] += own[cell]
            outside[cell] = known[cell] - inside[cell]
        if _wins(inside, outputs, taken * terms.noise, terms, scratch):
            scratch.choice[0], scratch.choice[1], length = INSIDE, column, taken + 1
        if _wins(outside, outputs, taken * terms.noise, terms, scratch):
            scratch.choice[0], scratch.choice[1], length = OUTSIDE, column, taken + 1
    if length:
        scratch.named[:] = False
        for taken in range(length):
            scratch.named[scratch.order[start + taken * stride]] = True


@inline
def _try_features(
    binned: BinnedAtoms,
    features: Any,
    allowed: Any,
    rows: Any,
    weights: Any,
    outputs: int,
    terms: Terms,
    scratch: Scratch,
) -> None:
    for feature in features:
        for atom in range(binned.first[feature], binned.first[feature + 1]):
            if allowed[atom]:
                codes = at(binned.codes, feature * binned.codes.shape[1])
                _fill(codes, binned.sizes[feature], rows, weights, outputs, at(scratch.bins, 0))
                _try_atoms(binned, feature, allowed, outputs, terms, scratch)
                break


@kernel
def choose(
    binned: BinnedAtoms,
    features: Any,
    labels: Labels,
    allowed: Any,
    rows: Any,
    weights: Any,
    terms: Terms,
    scratch: Scratch,
    factor: float,
    cost: float,
) -> None:
    """Find the condition of the largest gain above `factor` times that of the rows, plus `cost`."""
    outputs, whole, bins = weights.shape[1] // 2, at(scratch.totals, 0), at(scratch.bins, 0)
    whole[0] = len(rows)
    for cell in range(2 * outputs):
        whole[cell + 1] = weights[:, cell].sum()
    scratch.best[1] = _gain(whole, outputs, terms)
    scratch.best[0] = scratch.best[1] * (factor + TIE) + cost
    scratch.choice[0] = NOTHING
    if outputs == 1:  # a fixed width unrolls the loops
        _try_features(binned, features, allowed, rows, weights, 1, terms, scratch)
    else:
        _try_features(binned, features, allowed, rows, weights, outputs, terms, scratch)
    for column in range(len(labels.sizes)):
        if allowed[labels.first[column]]:
            codes, size = at(labels.codes, column * labels.codes.shape[1]), labels.sizes[column]
            if outputs == 1:
                _fill(codes, size, rows, weights, 1, bins)
            else:
                _fill(codes, size, rows, weights, outputs, bins)
            count = _gather(size, 2 * outputs + 1, scratch)
            for place in range(count):
                _try_run(column, place, 1, 1, outputs, terms, scratch)
            if count and _rank(count, outputs, terms, scratch):
                _try_run(column, 0, 1, count, outputs, terms, scratch)
                _try_run(column, count - 1, -1, count, outputs, terms, scratch)


@kernel
def narrow_to_labels(codes: Any, has: Any, rows: Any, weights: Any) -> int:
    """Move the rows whose code is flagged to the front, with their weights, and count them."""
    kept, width, cells = 0, weights.shape[1], at(weights, 0)
    for place in range(len(rows)):
        row = rows[kept] = rows[place]
        for column in range(width):
            cells[kept * width + column] = cells[place * width + column]
        kept += has[codes[row]]
    return kept
