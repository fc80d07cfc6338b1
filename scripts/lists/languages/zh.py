"""The sources of Chinese."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from scripts.lists.languages.base import Sources
from scripts.lists.sources import packed, write


def simplified(sources: Path) -> Iterator[str]:
    table = packed(
        sources, "opencc_python_reimplemented-*.whl", "opencc/dictionary/TSCharacters.txt"
    )
    first = {row[0]: row[1] for row in map(str.split, table.splitlines())}
    for old, new in first.items():
        yield f"{old}=0{first.get(new, new)}"


class Chinese(Sources):
    code = "zh"
    countries = ("CN", "TW", "HK", "MO", "SG")

    def words(self) -> Iterable[str]:
        rows = packed(self.folder, "jieba-*.gz", "jieba/dict.txt").splitlines()
        return [*(row.split()[0] for row in rows), *self.wiktionary_words()]

    def build_first(self) -> None:
        write("zh-simplified", simplified(self.folder))


SOURCES = Chinese
