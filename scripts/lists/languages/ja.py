"""The sources of Japanese."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from referee.languages import LANGUAGES
from scripts.lists.languages.base import Sources
from scripts.lists.sources import jmdict, write

NOUNS = "SELECT idseq FROM Sense JOIN pos ON sid = ID WHERE text LIKE 'noun (common)%'"


def readings(sources: Path) -> Iterator[str]:
    japanese, found = LANGUAGES["ja"], defaultdict(dict)
    for kanji, kana in jmdict(sources).execute(
        "SELECT Kanji.text, Kana.text FROM Kanji JOIN Kana USING (idseq)"
        f" WHERE idseq IN ({NOUNS}) AND NOT coalesce(nokanji, 0)"
        " AND (Kana.ID NOT IN (SELECT kid FROM KNR)"
        "  OR (Kana.ID, Kanji.text) IN (SELECT kid, text FROM KNR))"
        " ORDER BY Kanji.ID NOT IN (SELECT kid FROM KJP),"
        " Kana.ID NOT IN (SELECT kid FROM KNP), Kana.ID"
    ):
        if japanese.is_word(key := japanese.key(kana)):
            found[japanese.key(kanji)][key] = None
    for kanji, keys in found.items():
        yield from (f"{kanji}={number}{key}" for number, key in enumerate([*keys][:10]))


class Japanese(Sources):
    code = "ja"
    countries = ("JP",)

    def words(self) -> Iterable[str]:
        rows = jmdict(self.folder).execute(f"SELECT text FROM Kana WHERE idseq IN ({NOUNS})")
        return [text for (text,) in rows]

    def build_first(self) -> None:
        write("ja-readings", readings(self.folder))


SOURCES = Japanese
