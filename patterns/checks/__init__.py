"""Checks that a user's structure or projection keeps the laws."""
