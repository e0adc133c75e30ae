"""`map`: a repository's packages, its public surface and its core."""
