"""Parser-backed code intelligence for coding agents.

The names in `__all__`, and those of `outline.tools`, are the public interface.
"""

__version__ = "0.1.0"

# Each name is imported on first use, so that a command loads only what it needs.
_HOMES = {
    "OutlineError": "errors",
    "FileOutline": "model",
    "Symbol": "model",
    "Declaration": "results",
    "Excerpt": "results",
    "Results": "results",
    "LanguageInfo": "extract.support",
    "list_languages": "extract.support",
    "outline_file": "extract.api",
    "outline_text": "extract.api",
    "Repo": "repo",
    "Registry": "registry",
}
__all__ = [*_HOMES]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'outline' has no attribute {name!r}")
    import importlib

    return getattr(importlib.import_module(f"outline.{_HOMES[name]}"), name)
