"""The look-ups over a repository."""
