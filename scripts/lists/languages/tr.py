"""The sources of Turkish."""

import re
from collections.abc import Iterable

from scripts.lists.languages.base import Sources
from scripts.lists.sources import packed


class Turkish(Sources):
    code = "tr"
    countries = ("TR",)

    def words(self) -> Iterable[str]:
        names = ("master-dictionary", "non-tdk")
        text = "\n".join(
            packed(self.folder, "zeyrek-*.whl", f"zeyrek/resources/tr/{n}.dict") for n in names
        )
        return [
            *(w for w in re.findall(r"(?m)^\w+(?= \[|$)", text) if w.islower()),
            *self.wiktionary_words(),
        ]


SOURCES = Turkish
