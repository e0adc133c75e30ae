"""Ranking files and declarations for a query or a task."""
