"""The sources of Ukrainian."""

from collections.abc import Iterable

from wordfreq import top_n_list

from scripts.lists.languages.base import Sources


class Ukrainian(Sources):
    code = "uk"
    countries = ("UA",)

    def words(self) -> Iterable[str]:
        return [*top_n_list("uk", 100_000), *self.wiktionary_words()]


SOURCES = Ukrainian
