"""Each language's sources, in a module that is named by its code."""

from importlib import import_module
from pathlib import Path

from scripts.lists.languages.base import Sources

__all__ = ["Sources", "sources_of"]


def sources_of(code: str, folder: Path) -> Sources:
    kind: type[Sources] = import_module(f"{__name__}.{code}").SOURCES
    return kind(folder)
