"""Reference repositories: shallow clones that an agent can explore."""

from outline.registry.api import Registry
from outline.registry.results import Addition, Answers, Reference, ReferencePage, Removal

__all__ = ["Addition", "Answers", "Reference", "ReferencePage", "Registry", "Removal"]
