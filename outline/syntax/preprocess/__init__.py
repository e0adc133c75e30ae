"""Hiding from a grammar what it would misread, without moving a byte."""
