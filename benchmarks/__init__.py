"""Measurements of accuracy, speed and ranking. Not part of the installed package."""
