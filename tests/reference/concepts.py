"""Slow and obvious references for concepts and covers. They share no code with the product."""


def extents_of_table(table, min_support=0):
    """All intersections of the columns of a boolean array."""
    found = {frozenset(range(len(table)))}
    for column in table.T:
        rows = frozenset(column.nonzero()[0].tolist())
        found |= {extent & rows for extent in found if len(extent & rows) >= min_support}
    return found


def concepts_of_values(values, structure, min_support=0):
    """{extent: intent} for all meets of descriptions. The empty extent has the intent None."""
    descriptions = [structure.describe(value) for value in values]
    intents = set()
    for description in descriptions:
        intents |= {description} | {structure.meet(description, other) for other in intents}
    found = {
        frozenset(
            g for g, d in enumerate(descriptions) if structure.meet(intent, d) == intent
        ): intent
        for intent in intents
    }
    if not frozenset(range(len(values))).intersection(*found):
        found[frozenset()] = None
    return {extent: intent for extent, intent in found.items() if len(extent) >= min_support}


def covers(extents):
    """The (upper, lower) pairs of extents with none between them."""
    pairs = set()
    for upper in extents:
        below = [extent for extent in extents if extent < upper]
        pairs |= {(upper, low) for low in below if not any(low < other for other in below)}
    return pairs
