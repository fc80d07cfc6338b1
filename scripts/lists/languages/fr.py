"""The sources of French."""

import json
from collections.abc import Iterable

from scripts.lists.languages.base import Sources
from scripts.lists.sources import packed


class French(Sources):
    code = "fr"
    countries = ("FR", "BE", "CH", "LU", "MC")

    def words(self) -> Iterable[str]:
        words = json.loads(
            packed(self.folder, "an-array-of-french-words-*.tgz", "package/index.json")
        )
        return [*words, *self.wiktionary_words()]


SOURCES = French
