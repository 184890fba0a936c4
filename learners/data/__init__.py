"""From what an estimator is given to a context and targets."""
