"""From a task to an evidence map, and checking such a map against the repository."""
