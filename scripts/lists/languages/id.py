"""The sources of Indonesian."""

from collections.abc import Iterable

from wordfreq import top_n_list

from scripts.lists.languages.base import Sources
from scripts.lists.sources import lemmas


class Indonesian(Sources):
    code = "id"
    countries = ("ID",)

    def words(self) -> Iterable[str]:
        forms = lemmas(self.folder, "id_lemma_lookup")
        return [*forms, *forms.values(), *top_n_list("id", 60_000), *self.wiktionary_words()]


SOURCES = Indonesian
