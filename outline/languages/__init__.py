"""Finding, validating and loading the language folders."""
