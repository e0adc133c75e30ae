"""Following names into installed packages, and look-ups over many references."""
