"""Finding the module system that a language's folder names."""

import importlib
from functools import cache

from outline.resolve.modules.base import ModuleSystem


@cache
def system_class(name: str) -> type[ModuleSystem]:
    """`System` of the file `name` in this folder, imported on first use."""
    module = f"{__package__}.{name}"
    try:
        found: type[ModuleSystem] = importlib.import_module(module).System if name else ModuleSystem
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        return ModuleSystem
    return found
