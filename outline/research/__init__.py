"""Delegated research: the GitHub librarian, and the scout with a model."""
