"""Scikit-learn estimators whose rules are lattice intents."""
