"""The sources of Russian."""

from collections.abc import Iterable

import pymorphy3

from scripts.lists.languages.base import Sources


class Russian(Sources):
    code = "ru"
    countries = ("RU", "BY", "KZ")

    def words(self) -> Iterable[str]:
        names = {"Name", "Surn", "Patr", "Orgn", "Trad", "Abbr"}
        known = pymorphy3.MorphAnalyzer().dictionary.iter_known_words()
        return [word for word, tag, base, *_ in known if word == base and not names & tag.grammemes]


SOURCES = Russian
