"""The searches that learners use: for the best concepts under a score, or for good ones."""
