"""The sources of Vietnamese."""

from collections.abc import Iterable

from scripts.lists.languages.base import Sources


class Vietnamese(Sources):
    code = "vi"
    countries = ("VN",)

    def words(self) -> Iterable[str]:
        return self.wiktionary_words()


SOURCES = Vietnamese
