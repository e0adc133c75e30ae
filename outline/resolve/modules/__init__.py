"""Module systems: which files an import means. Only these know an ecosystem by name."""
