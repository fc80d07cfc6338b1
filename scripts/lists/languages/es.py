"""The sources of Spanish."""

import json
from collections.abc import Iterable

from scripts.lists.languages.base import Sources
from scripts.lists.sources import packed


class Spanish(Sources):
    code = "es"
    countries = (
        "ES",
        "MX",
        "AR",
        "CO",
        "CL",
        "PE",
        "VE",
        "EC",
        "GT",
        "CU",
        "BO",
        "DO",
        "HN",
        "PY",
        "SV",
        "NI",
        "CR",
        "PA",
        "UY",
        "PR",
    )

    def words(self) -> Iterable[str]:
        words = json.loads(
            packed(self.folder, "an-array-of-spanish-words-*.tgz", "package/index.json")
        )
        return [*words, *self.wiktionary_words()]


SOURCES = Spanish
