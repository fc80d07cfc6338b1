"""The labelled lines that a quick correction can apply, and what may be wrong with one."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from referee.languages import LANGUAGES, Language
from referee.words.dictionary import Vocabulary
from referee.words.slurs import is_slur
from scripts.lists import keys
from scripts.lists.sources import HERE, ROOT, THEMES, WORD_FILES, entries_in, numbered_lines

DEFINITIONS = HERE / "definitions.txt"
PARTS = ("noun", "verb", "adj", "adv", "-")
_LANGUAGE_ROW = re.compile(rf"({'|'.join(LANGUAGES)}): (.*)")


class Label(NamedTuple):
    """One entry of a labelled file."""

    file: str
    """One of `WORD_FILES`, or `meanings` for a meaning or an English definition."""
    text: str

    @property
    def mark(self) -> str:
        return self.text[0] if self.text[0] in "+-" and self.file != "meanings" else ""

    @property
    def word(self) -> str:
        if self.file == "meanings":
            return self.text.partition("=")[0].strip()
        return self.text.removeprefix(self.mark).strip()

    @property
    def meaning(self) -> str:
        return self.text.partition("=")[2].strip()

    def key(self, language: Language) -> str:
        """Its word's key. A name that could not be a move has none."""
        key = keys.word_key(language, self.word)
        if self.file in THEMES:
            return keys.name_key(language, self.word)
        # People also look up words that are too short to play.
        if self.file == "meanings" and len(key) >= language.min_letters:
            return keys.name_key(language, self.word) or key
        return key


def _meaning_lines(code: str) -> Iterator[tuple[Path, int, str]]:
    for number, line in numbered_lines(DEFINITIONS):
        row = _LANGUAGE_ROW.fullmatch(line)
        if not row and code == "en":
            yield DEFINITIONS, number, line
        elif row and row[1] == code:
            yield from ((DEFINITIONS, number, entry) for entry in row[2].split(", "))
    if code != "en":
        path = HERE / code / "meanings.txt"
        yield from ((path, *line) for line in numbered_lines(path))


def other_files(code: str) -> dict[str, str]:
    """The text of each file that only a whole build applies, less other languages' rows."""
    quick = {HERE / code / f"{name}.txt" for name in (*WORD_FILES, "meanings")} | {DEFINITIONS}
    found = {}
    for path in sorted({*HERE.glob("*.txt"), *(HERE / code).glob("*.txt")} - quick):
        rows = ((line, _LANGUAGE_ROW.match(line)) for _, line in numbered_lines(path))
        own = (line for line, row in rows if not row or row[1] == code)
        found[path.relative_to(ROOT).as_posix()] = "\n".join(own)
    return found


class Labels:
    """A language's labels, as its files have them now."""

    def __init__(self, code: str) -> None:
        self.language = LANGUAGES[code]
        self.places: dict[Label, str] = {}
        """The file and line of each label, in the order of the files."""
        for name in WORD_FILES:
            path = HERE / code / f"{name}.txt"
            shown = path.relative_to(ROOT)
            self.places |= {Label(name, text): f"{shown}:{n}" for n, text in entries_in(path)}
        for path, number, text in _meaning_lines(code):
            self.places[Label("meanings", text)] = f"{path.relative_to(ROOT)}:{number}"

    @cached_property
    def by_key(self) -> dict[str, list[Label]]:
        found: dict[str, list[Label]] = {}
        for label in self.places:
            found.setdefault(label.key(self.language), []).append(label)
        return found

    def about(self, key: str, *files: str, marks: tuple[str, ...] = ("", "+")) -> list[Label]:
        """The labels of these files that name a key. Without `marks`, those that add it."""
        found = self.by_key.get(key, ())
        return [label for label in found if label.file in files and label.mark in marks]

    def faults(self, known: set[Label]) -> list[str]:
        """What is wrong with the labels that are new, each with its file and line."""
        new = (label for label in self.places if label not in known)
        found = ((label, self._fault(label) or self._clash(label)) for label in new)
        return [f"{self.places[label]}: “{label.text}” {why}." for label, why in found if why]

    def _fault(self, label: Label) -> str:
        language = self.language
        if label.file == "meanings":
            return _meaning_fault(label, language)
        if label.mark == "+" and label.file not in THEMES:
            return "has a +, which is only for a theme's words"
        if label.mark != label.text[: len(label.text) - len(label.word)]:
            return f"has a space after its {label.mark}"
        key = label.key(language) or language.name_key(label.word)
        if label.mark != "-" and Vocabulary(language=language.code).refuses(key):
            return "is refused as a slur"
        if len(key) < language.min_letters:
            return f"has fewer than {language.min_letters} letters"
        is_name = label.file in THEMES
        if not (language.is_name(key) if is_name else language.is_word(key)):
            return f"is no move in {language.name}, which takes {language.shape_in_words}"
        if not (is_name or language.spelling(key)):
            return f"breaks the spelling rules of {language.name}"
        return ""

    def _clash(self, label: Label) -> str:
        """A line that would have no effect, because another one overrules it."""
        key = label.key(self.language)
        if label.file == "meanings":
            others = [other for other in self.about(key, "meanings") if other != label]
        elif label.mark == "-":
            others = self.about(key, label.file, *(["everyday"] if label.file == "words" else []))
        else:
            others = []
        if others:
            return f"clashes with “{others[0].text}” at {self.places[others[0]]}. Change that line"
        return ""


def _meaning_fault(label: Label, language: Language) -> str:
    if not (label.word and label.meaning):
        return "is not of the form “word = meaning”"
    if any(map(is_slur, re.findall("[a-z]+", label.meaning.lower()))):
        return "has a slur in it"
    if not label.key(language) or re.search("[|:]", label.word):
        return "does not start with a word"
    if language.code != "en":
        return "has a |, where a ; should part two meanings" if "|" in label.meaning else ""
    if not language.is_word(label.key(language)):
        return f"is no move in {language.name}, which takes {language.shape_in_words}"
    sense = rf"({'|'.join(PARTS)})( ({'|'.join(THEMES)}))*: [^|]+"
    if not re.fullmatch(rf"{sense}( \| {sense})*", label.meaning):
        return f"is not of the form “word = part: gloss”, where a part is one of {' '.join(PARTS)}"
    return ""
