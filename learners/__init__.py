"""scikit-learn estimators whose rules are concepts."""

from learners.rules import Rule
from learners.saving import load, save

__all__ = ["Rule", "load", "save"]
