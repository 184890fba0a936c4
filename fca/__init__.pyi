from .contexts.arrows import Arrows
from .contexts.base import BaseContext, Concept
from .contexts.constructions import (
    direct_product,
    direct_sum,
    from_function,
    from_order,
    semiproduct,
)
from .contexts.context import Context
from .contexts.pattern_context import PatternContext
from .contexts.standard_scales import (
    biordinal_scale,
    contranominal_scale,
    dichotomic_scale,
    interordinal_scale,
    nominal_scale,
    ordinal_scale,
)
from .drawing.diagram import Diagram, draw
from .drawing.layouts import layout
from .drawing.positions import load_positions, save_positions
from .engine.best.atoms import AtomTable
from .engine.best.descent import Descent, descend
from .engine.best.least_squares import LeastSquaresTable
from .engine.best.scores import Score
from .engine.best.search import BestConcepts, best_concepts, best_concepts_for
from .engine.best.seeded_descents import SeededDescent, seeded_descents
from .engine.listing.mining import count_concepts, find_concepts, iter_concepts
from .engine.listing.results import Concepts
from .errors import FcaError, InputError, LimitError
from .formats.reading import read, read_table
from .formats.spmf import read_spmf
from .formats.tu import read_tu
from .formats.writing import write
from .implications.association import association_rules
from .implications.basis import canonical_basis
from .implications.dependencies.result import Dependencies
from .implications.dependencies.search import functional_dependencies
from .implications.exploration import Exploration, explore
from .implications.generators import minimal_generators, proper_premises
from .implications.implication import Implication
from .implications.implication_set import CounterExample, ImplicationSet
from .implications.rules import AssociationRule, AssociationRules
from .lattices.congruences import compatible_subcontexts
from .lattices.indices import concept_index, top_concepts
from .lattices.lattice import Lattice
from .lattices.order import ConceptOrder, aoc_poset
from .lattices.summary import Summary
from .many_valued.fuzzy import FuzzyContext
from .many_valued.rounding import rounded
from .many_valued.scales import Bins
from .many_valued.scaling import scale
from .many_valued.tables import column_kinds, from_table, table_structure
from .runtime.arguments import support_count
from .runtime.files import replacing
from .runtime.progress import Progress
from .summaries.factoring.boolean import Factors, factors
from .summaries.factoring.ordinal import OrdinalFactors, ordinal_factors
from .summaries.overview import overview
from .summaries.segments.discovery import subgroups
from .summaries.segments.results import Subgroup, Subgroups
from .summaries.stable import stable_concepts

__all__ = [
    "Arrows",
    "AssociationRule",
    "AssociationRules",
    "AtomTable",
    "BaseContext",
    "BestConcepts",
    "Bins",
    "Concept",
    "ConceptOrder",
    "Concepts",
    "Context",
    "CounterExample",
    "Dependencies",
    "Descent",
    "Diagram",
    "Exploration",
    "Factors",
    "FcaError",
    "FuzzyContext",
    "Implication",
    "ImplicationSet",
    "InputError",
    "Lattice",
    "LeastSquaresTable",
    "LimitError",
    "OrdinalFactors",
    "PatternContext",
    "Progress",
    "Score",
    "SeededDescent",
    "Subgroup",
    "Subgroups",
    "Summary",
    "aoc_poset",
    "association_rules",
    "best_concepts",
    "best_concepts_for",
    "biordinal_scale",
    "canonical_basis",
    "column_kinds",
    "compatible_subcontexts",
    "concept_index",
    "contranominal_scale",
    "count_concepts",
    "descend",
    "dichotomic_scale",
    "direct_product",
    "direct_sum",
    "draw",
    "explore",
    "factors",
    "find_concepts",
    "from_function",
    "from_order",
    "from_table",
    "functional_dependencies",
    "interordinal_scale",
    "iter_concepts",
    "layout",
    "load_positions",
    "minimal_generators",
    "nominal_scale",
    "ordinal_factors",
    "ordinal_scale",
    "overview",
    "proper_premises",
    "read",
    "read_spmf",
    "read_table",
    "read_tu",
    "replacing",
    "rounded",
    "save_positions",
    "scale",
    "seeded_descents",
    "semiproduct",
    "stable_concepts",
    "subgroups",
    "support_count",
    "table_structure",
    "top_concepts",
    "write",
]
