"""The rule that every learner predicts with."""

from learners.rules.rule import Rule

__all__ = ["Rule"]
