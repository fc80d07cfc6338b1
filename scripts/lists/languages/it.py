"""The sources of Italian."""

from collections.abc import Iterable

from scripts.lists.languages.base import Sources
from scripts.lists.sources import lemmas


class Italian(Sources):
    code = "it"
    countries = ("IT", "SM")

    def words(self) -> Iterable[str]:
        parts = ("adj", "adp", "adv", "aux", "det", "noun", "num", "other", "pron", "verb")
        tables = [lemmas(self.folder, f"it_lemma_lookup_{part}") for part in parts]
        return [
            *(word for table in tables for word in table if word.islower()),
            *self.wiktionary_words(),
        ]


SOURCES = Italian
