"""Choosing the tests that run some declarations."""
