"""Implications, association rules and attribute exploration."""

from fca.implications.association import association_rules
from fca.implications.basis import canonical_basis
from fca.implications.exploration import Exploration, explore
from fca.implications.generators import minimal_generators, proper_premises
from fca.implications.implication import Implication
from fca.implications.implication_set import CounterExample, ImplicationSet
from fca.implications.rules import AssociationRule, AssociationRules

__all__ = [
    "AssociationRule",
    "AssociationRules",
    "CounterExample",
    "Exploration",
    "Implication",
    "ImplicationSet",
    "association_rules",
    "canonical_basis",
    "explore",
    "minimal_generators",
    "proper_premises",
]
