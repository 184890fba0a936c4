"""Some of the rows and columns of described values."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

import numpy as np

from fca.contexts.names import chosen_places
from fca.errors import InputError
from patterns import Described, Product


def selected(
    described: Described, rows: list[int], names: Iterable[Hashable] | None = None
) -> Described:
    """Rows by their positions and, unless they are `None`, columns by their names."""
    if names is not None:
        structure = described.structure
        if not hasattr(structure, "factors"):
            raise InputError(
                f"{type(structure).__name__} has no columns to choose from: only a Product has, "
                "as fca.from_table makes"
            )
        known = list(structure.columns)
        places = chosen_places(names, {name: at for at, name in enumerate(known)}, "column")
        product = Product({known[at]: structure.columns[known[at]] for at in places})
        described = Described(product, [described.columns[at] for at in places], len(described))
    return described if rows == list(range(len(described))) else described.take(np.array(rows, int))
