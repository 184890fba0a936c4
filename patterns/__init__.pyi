from .categories import Categories, LabelSet, LabelSets
from .conformance import check_structure
from .described import Column, Described
from .errors import LawError, PatternError, PatternLimitError
from .fragments import Fragments, MaxSize, Repeated
from .graphs import Graphs
from .hooks import subsumes
from .intervals import Interval, Intervals
from .laws import check_laws, check_projection
from .ordered import Dates, Ordered
from .pictures import graph_svg
from .product import Product, ProductPattern
from .projections import Discretize, MaxWidth, Projected, Restrict
from .protocols import (
    Atom,
    Chain,
    HasAtoms,
    HasConditions,
    HasEncoding,
    HasSubsumes,
    HasSubsumesAll,
    PatternStructure,
    Projection,
)
from .saving import from_data, pattern_from_data, pattern_to_data, to_data
from .sequences import Sequences
from .sets import Sets
from .subgraph import Subgraph
from .taxonomy import Taxonomy, TaxonomySets
from .values import ANY, BOTTOM

__all__ = [
    "ANY",
    "BOTTOM",
    "Atom",
    "Categories",
    "Chain",
    "Column",
    "Dates",
    "Described",
    "Discretize",
    "Fragments",
    "Graphs",
    "HasAtoms",
    "HasConditions",
    "HasEncoding",
    "HasSubsumes",
    "HasSubsumesAll",
    "Interval",
    "Intervals",
    "LabelSet",
    "LabelSets",
    "LawError",
    "MaxSize",
    "MaxWidth",
    "Ordered",
    "PatternError",
    "PatternLimitError",
    "PatternStructure",
    "Product",
    "ProductPattern",
    "Projected",
    "Projection",
    "Repeated",
    "Restrict",
    "Sequences",
    "Sets",
    "Subgraph",
    "Taxonomy",
    "TaxonomySets",
    "check_laws",
    "check_projection",
    "check_structure",
    "from_data",
    "graph_svg",
    "pattern_from_data",
    "pattern_to_data",
    "subsumes",
    "to_data",
]
