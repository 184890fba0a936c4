"""scikit-learn estimators whose rules are concepts."""

from learners.ender import EnderClassifier, EnderRegressor
from learners.rules import Rule
from learners.saving import load, save

__all__ = ["EnderClassifier", "EnderRegressor", "Rule", "load", "save"]
