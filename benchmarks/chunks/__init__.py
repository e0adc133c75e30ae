"""`outline chunks` beside other chunkers of code."""
