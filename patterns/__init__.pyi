from .checks.conformance import check_structure
from .checks.laws import check_laws, check_projection
from .columns.absence import Lacking
from .columns.categories import Categories, LabelSet, LabelSets
from .columns.durations import Durations
from .columns.grades import Graded, Grades
from .columns.groups import LabelGroups
from .columns.intervals import Interval, Intervals
from .columns.ordered import Dates, Ordered
from .columns.partitions import Partitions
from .columns.presence import KNOWN, MISSING, OrMissing
from .columns.product import Product, ProductPattern
from .columns.projections import Discretize, MaxWidth, Projected, Restrict
from .columns.sets import Sets
from .columns.taxonomy import Taxonomy, TaxonomySets
from .core.described import Column, Described
from .core.hooks import subsumes
from .core.protocols import (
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
from .core.saving import from_data, pattern_from_data, pattern_to_data, to_data
from .core.sketch import HasSketch, Sketch
from .core.values import ANY, BOTTOM
from .errors import LawError, PatternError, PatternLimitError
from .structured.fragments import Fragments, MaxSize, Repeated
from .structured.graphs import Graphs
from .structured.pictures import graph_svg
from .structured.sequences import Sequences
from .structured.subgraph import Subgraph

__all__ = [
    "ANY",
    "BOTTOM",
    "KNOWN",
    "MISSING",
    "Atom",
    "Categories",
    "Chain",
    "Column",
    "Dates",
    "Described",
    "Discretize",
    "Durations",
    "Fragments",
    "Graded",
    "Grades",
    "Graphs",
    "HasAtoms",
    "HasConditions",
    "HasEncoding",
    "HasSketch",
    "HasSubsumes",
    "HasSubsumesAll",
    "Interval",
    "Intervals",
    "LabelGroups",
    "LabelSet",
    "LabelSets",
    "Lacking",
    "LawError",
    "MaxSize",
    "MaxWidth",
    "OrMissing",
    "Ordered",
    "Partitions",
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
    "Sketch",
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
