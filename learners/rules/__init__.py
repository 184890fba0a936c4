"""The rule that every learner predicts with."""
