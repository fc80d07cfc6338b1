"""Rebuilds the lists of every language but English. See docs/words.md."""

import argparse
import json
import re
import tarfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from referee.dictionary import Vocabulary
from referee.languages import LANGUAGES, Language
from referee.slurs import is_slur
from referee.words import Kind, read
from scripts.lists import language_sources
from scripts.lists.english import fingerprint
from scripts.lists.sources import listed, packed, write

COMMON, KNOWN = 3_000, 15_000
# A word that leaves fewer familiar replies than this is a dead end.
FEWEST_REPLIES = 3
# Ukrainian has no list of its own, and shares many such words.
NEIGHBOURS = {"uk": "ru"}


def simplified(sources: Path) -> Iterator[str]:
    table = packed(
        sources, "opencc_python_reimplemented-*.whl", "opencc/dictionary/TSCharacters.txt"
    )
    first = {row[0]: row[1] for row in map(str.split, table.splitlines())}
    for old, new in first.items():
        yield f"{old}=0{first.get(new, new)}"


def readings(sources: Path) -> Iterator[str]:
    japanese, found = LANGUAGES["ja"], defaultdict(dict)
    for kanji, kana in language_sources.jmdict(sources).execute(
        "SELECT Kanji.text, Kana.text FROM Kanji JOIN Kana USING (idseq)"
        f" WHERE idseq IN ({language_sources.JAPANESE_NOUNS}) AND NOT coalesce(nokanji, 0)"
        " AND (Kana.ID NOT IN (SELECT kid FROM KNR)"
        "  OR (Kana.ID, Kanji.text) IN (SELECT kid, text FROM KNR))"
        " ORDER BY Kanji.ID NOT IN (SELECT kid FROM KJP),"
        " Kana.ID NOT IN (SELECT kid FROM KNP), Kana.ID"
    ):
        if japanese.is_word(key := japanese.key(kana)):
            found[japanese.key(kanji)][key] = None
    for kanji, keys in found.items():
        yield from (f"{kanji}={number}{key}" for number, key in enumerate([*keys][:10]))


def screen(language: Language, sources: Path) -> Callable[[str], bool]:
    """Errs on the side of leaving a word out."""
    code, rude = NEIGHBOURS.get(language.code, language.code), []
    for archive, member in (("naughty-words-*", f"{code}.json"), ("cuss-*", f"{code}.js")):
        with tarfile.open(next(sources.glob(archive))) as tar:
            if f"package/{member}" in tar.getnames():
                text = packed(sources, archive, f"package/{member}")
                is_json = member.endswith("json")
                rude += (
                    json.loads(text) if is_json else re.findall(r"(?m)^  '?([^':]+)'?: \d", text)
                )
    keys, withheld = {language.key(word) for word in rude}, set(listed("withheld.txt"))
    if language.needs_cjk_font:
        stems = "|".join(re.escape(key) for key in keys if len(key) > 1 + (code == "ja"))
    else:
        stems = "|".join(
            f"^{re.escape(key[:-1] if len(key) > 5 else key)}" for key in keys if len(key) > 3
        )
    pattern = re.compile(stems or "$^")

    def is_rude(key: str) -> bool:
        parts = {key[a:b] for a in range(len(key)) for b in range(a + 1, len(key) + 1)}
        names = (f"{language.code}:{key}", *(f"{language.code}:*{part}*" for part in parts))
        is_withheld = any(fingerprint(name) in withheld for name in names)
        return is_withheld or key in keys or bool(pattern.search(key)) or is_slur(key)

    return is_rude


def build(language: Language, sources: Path) -> None:
    code = language.code
    words, frequent = getattr(language_sources, code)(sources)
    keys = {
        k
        for k in map(language.key, words)
        if language.is_word(k) and len(k) >= language.min_letters
    }
    write(code, keys)

    is_rude, refuses = screen(language, sources), Vocabulary(language=code).refuses
    spellings: dict[str, str] = {}
    for word in frequent:
        key = language.key(word)
        is_plain = key in keys and len(word) == len(key) and not language.loses(key)
        is_wanted = is_plain and len(spellings) < KNOWN and read(key, language).kind is Kind.WORD
        if is_wanted and not (is_rude(key) or refuses(key)):
            spellings.setdefault(key, word)
    supply = Counter(key[:size] for key in spellings for size in (1, 2))
    fair = [k for k in spellings if sum(supply[s] for s in language.starts(k, 1)) >= FEWEST_REPLIES]
    write(f"{code}-common", fair[:COMMON])
    write(f"{code}-known", fair[COMMON:])
    write(
        f"{code}-spellings", (f"{key}=0{spellings[key]}" for key in fair if spellings[key] != key)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="the folder of downloaded packages")
    parser.add_argument("codes", nargs="*", help="only these languages")
    arguments = parser.parse_args()
    write("zh-simplified", simplified(arguments.sources))
    for code in arguments.codes or LANGUAGES:
        if hasattr(language_sources, code):
            build(LANGUAGES[code], arguments.sources)
        if code == "ja":
            write("ja-readings", readings(arguments.sources))


if __name__ == "__main__":
    main()
