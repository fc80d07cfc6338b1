"""The sources of Portuguese."""

from collections.abc import Iterable
from pathlib import Path

from scripts.lists.languages.base import Sources


class Portuguese(Sources):
    code = "pt"
    countries = ("BR", "PT", "AO", "MZ")

    def words(self) -> Iterable[str]:
        words = Path("/usr/share/dict/portuguese").read_text("utf-8").split()
        return [*(word for word in words if word.islower()), *self.wiktionary_words()]


SOURCES = Portuguese
