"""Reference repositories: shallow clones that an agent can explore."""

from outline.registry.api import Registry
from outline.registry.results import Addition, Answers, ReferencePage, ReferenceRepo, Removal

__all__ = ["Addition", "Answers", "ReferencePage", "ReferenceRepo", "Registry", "Removal"]
