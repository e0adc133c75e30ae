"""`affected` against the tests that really run each function."""
