"""Contexts and their concepts."""
