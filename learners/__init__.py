"""scikit-learn estimators whose rules are concepts."""

from learners.base import MODELS as _MODELS
from learners.ender import EnderClassifier, EnderRegressor
from learners.rules.report.page import report
from learners.rules.rule import Rule
from learners.rules.scorecard import Scorecard
from learners.saving import load, save
from learners.transform.discretize import MDLDiscretizer
from learners.transform.features import ConceptFeatures
from learners.transform.trees import TreeConcepts, tree_concepts
from learners.voting.colibri import CoLiBRiClassifier, InexactSearchWarning
from learners.voting.forest import ConceptForestClassifier

__all__ = [
    "CoLiBRiClassifier",
    "ConceptFeatures",
    "ConceptForestClassifier",
    "EnderClassifier",
    "EnderRegressor",
    "InexactSearchWarning",
    "MDLDiscretizer",
    "Rule",
    "Scorecard",
    "TreeConcepts",
    "load",
    "report",
    "save",
    "tree_concepts",
]

for _name in _MODELS.keys() & __all__:
    _MODELS[_name].__module__ = __name__  # so that a pickle names it by its public path
