"""What the look-ups ask of the installed packages, once the project itself has no answer."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from outline.resolve.graph import CallGraph
    from outline.resolve.resolver import Resolver
    from outline.results import Declaration, Results


class Dependencies(Protocol):
    """Serves one query. `own` resolves the project alone."""

    def declarations(self, own: "Resolver", written: str) -> "Results[Declaration]":
        """What a name means in them. Without results, the notes say what stood in the way."""

    def target(self, own: "Resolver", written: str) -> "tuple[Resolver, Any] | None":
        """The same as a `Sought`, with a resolver that sees it."""

    def target_in(self, own: "Resolver", path: str, selector: str) -> "tuple[Resolver, Any] | None":
        """As `target`, for `PATH:Name`. None unless the file is an installed package's."""

    def graph(self, own: "Resolver", resolver: "Resolver") -> "CallGraph":
        """The project's calls, with those that end in them. `resolver` has found the targets."""

    def unreadable(self) -> tuple[str, ...]:
        """A note for each package that an import led to, but that is missing or has no source."""

    def origins(self, paths: Iterable[str]) -> tuple[str, ...]:
        """A note that names the packages of these files."""


def is_in_vendor(path: str) -> bool:
    """Packages that are checked in there are in the project's file set too."""
    return "/vendor/" in f"/{path}"


def shown_label(root: str, label: str) -> str:
    """`PATH` or `PATH:Name`, with a path that leaves the root made absolute."""
    if not label.startswith("../"):
        return label
    path, colon, name = label.partition(":")
    return os.path.normpath(os.path.join(root, path)).replace(os.sep, "/") + colon + name
