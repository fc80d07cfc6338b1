"""The sources of German."""

import csv
import io
from collections.abc import Iterable

from wordfreq import top_n_list

from scripts.lists.languages.base import Sources
from scripts.lists.sources import packed


class German(Sources):
    code = "de"
    countries = ("DE", "AT", "CH", "LI")

    def words(self) -> Iterable[str]:
        text = packed(self.folder, "german_nouns-*.whl", "german_nouns/nouns.csv")
        rows = [row for row in csv.DictReader(io.StringIO(text)) if row["pos"] == "Substantiv"]
        cases = ("lemma", "nominativ", "genitiv", "dativ", "akkusativ")
        forms = [form for row in rows for name, form in row.items() if name.startswith(cases)]
        return [*forms, *top_n_list("de", 50_000), *self.wiktionary_words()]


SOURCES = German
