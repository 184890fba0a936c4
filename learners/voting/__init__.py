"""Learners whose rules vote: CoLiBRi and the concept forest."""
