"""scikit-learn estimators whose rules are concepts."""

from learners.colibri import CoLiBRiClassifier, InexactSearchWarning
from learners.discretize import MDLDiscretizer
from learners.ender import EnderClassifier, EnderRegressor
from learners.features import ConceptFeatures
from learners.forest import ConceptForestClassifier
from learners.rules import Rule
from learners.saving import load, save
from learners.trees import TreeConcepts, tree_concepts

__all__ = [
    "CoLiBRiClassifier",
    "ConceptFeatures",
    "ConceptForestClassifier",
    "EnderClassifier",
    "EnderRegressor",
    "InexactSearchWarning",
    "MDLDiscretizer",
    "Rule",
    "TreeConcepts",
    "load",
    "save",
    "tree_concepts",
]
