"""Knowing which files have changed since the index last read them."""
