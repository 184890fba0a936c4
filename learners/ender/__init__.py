"""ENDER: boosted ensembles of rules.

Reference: Dembczyński, Kotłowski and Słowiński, "A General Framework for Learning an Ensemble of
Decision Rules".
"""

from learners.ender.classifier import EnderClassifier
from learners.ender.regressor import EnderRegressor

__all__ = ["EnderClassifier", "EnderRegressor"]
